#include "world/components/pools.h"

namespace tickwork::detail {
namespace {

bool EndsQuietly(const ComponentType& type) {
    return type.role == Role::Component && !type.backend && type.native.destroy == nullptr &&
           type.thunks[Index(Callback::Deactivate)] == nullptr && type.thunks[Index(Callback::Destroy)] == nullptr;
}

template <Callback kCallback>
struct ThroughThunk {
    static void CallCell(const Page& page, std::uint32_t index, Self self, float dt) noexcept {
        const void* argument = &dt;
        page.type->thunks[Index(kCallback)](page.cells + (std::size_t{index} * page.stride), self, &argument);
    }
};

/// For a type without the callback, so that the pass finds out whether the component is still of use in its list.
const Address* Decline(const Address* entry, const Stretch& /*stretch*/, const Page& /*page*/, Address /*address*/,
                       float /*dt*/) noexcept {
    return entry;
}

template <std::size_t... I>
std::array<Relay, kFrameCallbackCount> RelaysOf(const ComponentType& type, std::index_sequence<I...> /*indices*/) {
    return {(type.relays[I] != nullptr ? type.relays[I]
             : type.thunks[I] == nullptr
                 ? Decline
                 : RelayFor<static_cast<Callback>(I), ThroughThunk<static_cast<Callback>(I)>>)...};
}

}  // namespace

SpareCells::SpareCells(const Page& page, std::size_t count)
    : memory_(std::aligned_alloc(std::max(alignof(void*), page.type->alignment),
                                 (count / kPageSize + 1) * kPageSize * page.stride)),
      stride_(page.stride) {
    if (!memory_) throw std::bad_alloc();
}

void Pools::Survey(Page& page) const {
    if (page.running != Page::Running::Unknown) return;
    bool all = true;
    bool none = true;
    // From the end, where a page that keeps changing has those that are yet to start.
    for (std::uint32_t i = by_type[page.pool].CountOn(page.nth); i > 0 && (all || none); --i) {
        const Header& header = page.headers[i - 1];
        all = all && (header.bits & (Header::kRunning | Header::kMuted | Header::kHasFollowers)) == Header::kRunning;
        none = none && !header.Is(Header::kRunning);
    }
    page.running = Page::Running::Some;
    if (all || none) page.running = all ? Page::Running::All : Page::Running::None;
}

void Pools::Provide(const ComponentType& type, std::uint32_t nth) {
    Pool& pool = by_type[type.id];
    if (nth == pool.pages.size()) {
        numbering.reset();
        pool.pages.push_back(static_cast<std::uint32_t>(pages.size()));
        pages.push_back({.type = &type,
                         .stride = static_cast<std::uint32_t>(IsBoxed(type) ? sizeof(void*) : type.size),
                         .nth = nth,
                         .pool = type.id,
                         .ends_quietly = EndsQuietly(type),
                         .relays = RelaysOf(type, std::make_index_sequence<kFrameCallbackCount>())});
    }
    Page& page = pages[pool.pages[nth]];
    if (page.headers) return;

    constexpr std::size_t kCacheLine = 64;
    void* block = std::aligned_alloc(std::max(kCacheLine, type.alignment), (sizeof(Header) + page.stride) * kPageSize);
    if (block == nullptr) throw std::bad_alloc();
    page.headers.reset(static_cast<Header*>(block));
    page.running = Page::Running::Unknown;
    page.cells = static_cast<std::byte*>(block) + (sizeof(Header) * kPageSize);
}

void Pools::Renumber(const std::shared_ptr<const std::vector<ClassId>>& other, const Registry& types) {
    if (other == numbering) return;
    const auto is_of = [](ClassId id, const Page& page) { return id == page.pool; };
    if (std::ranges::mismatch(*other, pages, is_of).in1 == other->end()) return;

    std::vector<std::uint32_t> taken(by_type.size());
    std::vector<std::uint32_t> order;
    for (const ClassId id : *other) {
        if (taken[id] == by_type[id].pages.size()) Provide(*types.component_types()[id], taken[id]);
        order.push_back(by_type[id].pages[taken[id]++]);
    }
    for (ClassId id = 0; id < by_type.size(); ++id)
        order.insert(order.end(), by_type[id].pages.begin() + taken[id], by_type[id].pages.end());
    std::vector<Page> old = std::exchange(pages, {});
    for (const std::uint32_t number : order) {
        by_type[old[number].pool].pages[old[number].nth] = static_cast<std::uint32_t>(pages.size());
        pages.push_back(std::move(old[number]));
    }
    numbering = pages.size() == other->size() ? other : nullptr;
}

void Pools::Trim() {
    for (const Pool& pool : by_type) {
        for (std::size_t nth = pool.pages_in_use(); nth < pool.pages.size(); ++nth)
            pages[pool.pages[nth]].headers.reset();
    }
}

}  // namespace tickwork::detail
