#include "world/schedule/call_lists.h"

#include <bit>

namespace tickwork::detail {
namespace {

constexpr std::uint64_t ListedBit(std::size_t list_index) { return 1ULL << (32 + list_index); }
static_assert(ListedBit(kListCount - 1) < Header::kAwaitsTick, "the header has no room for another call list");

/// Running order, but for the order within an entity. It holds for released components too.
std::uint64_t CoarseRank(const Runtime& runtime, Address address) {
    const ComponentType& type = runtime.pools.TypeOf(address);
    const std::uint64_t tier = type.role == Role::Component ? ~0U : runtime.LinksOf(type).service_rank;
    return (tier << 32U) | runtime.pools[address].row;
}

bool IsReleased(const Runtime& runtime, Address address) { return !runtime.pools[address].Is(Header::kPresent); }

bool Wants(const Header& header, std::size_t list_index) {
    return header.Is(Header::kActive) && !header.Is(list_index == kStartList ? Header::kStarted : 1ULL << list_index);
}

/// A bit for each list that it belongs on while it is active and not muted.
std::uint32_t ListsOf(const Runtime& runtime, Address address) {
    const bool has_followers = (runtime.pools[address].bits & Header::kHasFollowers) != 0;
    return runtime.LinksOf(runtime.pools.TypeOf(address)).lists | (has_followers ? 1U << Index(Callback::Tick) : 0);
}

template <class Visit>
void ForEachBit(std::uint32_t bits, Visit visit) {
    for (; bits != 0; bits &= bits - 1) visit(static_cast<std::size_t>(std::countr_zero(bits)));
}

}  // namespace

bool RunsBefore(const Runtime& runtime, Address a, Address b) {
    const std::uint64_t rank_a = CoarseRank(runtime, a);
    const std::uint64_t rank_b = CoarseRank(runtime, b);
    if (rank_a != rank_b) return rank_a < rank_b;
    const Row row = runtime.pools[a].row;
    return runtime.entities.PositionOf(row, a) < runtime.entities.PositionOf(row, b);
}

void EnlistNew(Runtime& runtime, Address address, bool is_last) {
    const std::uint32_t lists = runtime.LinksOf(runtime.pools.TypeOf(address)).lists;
    assert((runtime.pools[address].bits & (std::uint64_t{lists} << 32U)) == 0 && "it would be called twice");
    runtime.pools.Edit(address).bits |= std::uint64_t{lists} << 32U;
    ForEachBit(lists, [&](std::size_t index) {
        runtime.lists[index].stretch.SetEnd(nullptr);
        if (is_last) {
            runtime.lists[index].entries.Add(address);
        } else {
            runtime.lists[index].latecomers.Add({address, true});
        }
    });
}

void Reenlist(Runtime& runtime, Address address) {
    Header& header = runtime.pools.Edit(address);
    ForEachBit(ListsOf(runtime, address), [&](std::size_t index) {
        if (header.Is(ListedBit(index)) || !Wants(header, index)) return;
        header.Set(ListedBit(index), true);
        runtime.lists[index].stretch.SetEnd(nullptr);
        runtime.lists[index].latecomers.Add({address, false});
    });
}

void Settle(Runtime& runtime, CallList& list) {
    assert(list.walkers == 0 && "a pass holds pointers into the list");
    std::span<CallList::Latecomer> late = list.latecomers.EditFrom(0);
    const auto released = [&](const CallList::Latecomer& latecomer) { return IsReleased(runtime, latecomer.address); };
    late = {late.begin(), std::ranges::remove_if(late, released).begin()};
    std::ranges::sort(
        late, [&](Address a, Address b) { return RunsBefore(runtime, a, b); }, &CallList::Latecomer::address);

    // From the back, so that each entry moves once.
    const auto count = static_cast<std::uint32_t>(late.size());
    list.entries.Resize(list.entries.size() + count);
    const Address* const first = list.entries.begin();
    const Address* unmoved_end = list.entries.end() - count;
    for (std::uint32_t remaining = count; remaining > 0; --remaining) {
        const Address address = late[remaining - 1].address;
        const std::uint64_t rank = CoarseRank(runtime, address);
        const auto rank_of = [&](Address entry) { return CoarseRank(runtime, entry); };
        const Address* place = std::ranges::upper_bound(first, unmoved_end, rank, {}, rank_of);
        while (place != first && rank_of(place[-1]) == rank &&
               (IsReleased(runtime, place[-1]) || RunsBefore(runtime, address, place[-1]))) {
            --place;
        }
        Address* const moved = list.entries.EditFrom(static_cast<std::uint32_t>(place - first)).data();
        std::move_backward(place, unmoved_end, moved + (unmoved_end - place) + remaining);
        moved[remaining - 1] = address;
        unmoved_end = place;
    }
    list.latecomers.Resize(0);
    assert(std::ranges::is_sorted(list.entries, {}, [&](Address entry) { return CoarseRank(runtime, entry); }));
}

bool IsMixed(const Runtime& runtime, const CallList& list) {
    constexpr std::uint32_t kSample = 24;
    if (list.entries.size() < 2 * kSample) return false;
    const auto type_at = [&](std::uint32_t index) {
        return runtime.pools.pages[list.entries[index] >> kPageBits].pool;
    };
    std::array<std::uint32_t, 32> followers{};  // By type, roughly. Each is a type plus 1.
    const std::uint32_t first = (list.entries.size() - kSample) / 2;
    for (std::uint32_t index = first; index < first + kSample; ++index) {
        const std::uint32_t follower = type_at(index + 1) + 1;
        const std::uint32_t before = std::exchange(followers[type_at(index) % followers.size()], follower);
        if (before != 0 && before != follower) return true;
    }
    return false;
}

void Purge(Runtime& runtime, std::size_t list_index) {
    assert(runtime.lists[list_index].walkers == 0 && "a pass holds pointers into the list");
    const std::span<Address> entries = runtime.lists[list_index].entries.EditFrom(0);
    std::uint32_t kept = 0;
    for (const Address address : entries) {
        if (Wants(runtime.pools[address], list_index) && (ListsOf(runtime, address) >> list_index & 1U) != 0) {
            entries[kept++] = address;
        } else {
            runtime.pools.Edit(address).Set(ListedBit(list_index), false);
            if (runtime.lists[list_index].owes_marks) runtime.pools.MarkCell(address);
        }
    }
    runtime.lists[list_index].entries.Resize(kept);
}

void Stragglers::Gather(std::optional<Address> current) {
    for (; seen_ < list_->latecomers.size(); ++seen_) {
        const auto [address, is_new] = list_->latecomers[seen_];
        if (IsReleased(*runtime_, address)) continue;
        if (current && (is_new || !RunsBefore(*runtime_, *current, address))) continue;
        heap_.push_back(address);
        std::ranges::push_heap(heap_, [&](Address a, Address b) { return RunsBefore(*runtime_, b, a); });
    }
}

std::optional<Address> Stragglers::TakeBefore(std::optional<Address> entry) {
    if (entry && (IsReleased(*runtime_, *entry) || RunsBefore(*runtime_, *entry, heap_.front()))) return std::nullopt;
    std::ranges::pop_heap(heap_, [&](Address a, Address b) { return RunsBefore(*runtime_, b, a); });
    const Address first = heap_.back();
    heap_.pop_back();
    return first;
}

}  // namespace tickwork::detail
