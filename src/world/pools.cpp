#include "world/pools.h"

namespace tickwork::detail {
namespace {

bool EndsQuietly(const ComponentType& type) {
    return type.role == Role::Component && !type.backend && type.native.destroy == nullptr &&
           type.thunks[Index(Callback::Deactivate)] == nullptr && type.thunks[Index(Callback::Destroy)] == nullptr;
}

}  // namespace

void Pools::Provide(const ComponentType& type, std::uint32_t nth) {
    Pool& pool = by_type[type.id];
    if (nth == pool.pages.size()) {
        pool.pages.push_back(static_cast<std::uint32_t>(pages.size()));
        pages.push_back({.type = &type,
                         .stride = static_cast<std::uint32_t>(IsBoxed(type) ? sizeof(void*) : type.size),
                         .ends_quietly = EndsQuietly(type),
                         .lane = static_cast<std::uint8_t>(type.backend ? 0 : type.id)});
    }
    Page& page = pages[pool.pages[nth]];
    if (page.headers) return;

    constexpr std::size_t kCacheLine = 64;
    void* block = std::aligned_alloc(std::max(kCacheLine, type.alignment), (sizeof(Header) + page.stride) * kPageSize);
    if (block == nullptr) throw std::bad_alloc();
    page.headers.reset(static_cast<Header*>(block));
    page.cells = static_cast<std::byte*>(block) + (sizeof(Header) * kPageSize);
    if (type.backend) std::memset(page.cells, 0, std::size_t{page.stride} * kPageSize);  // See CellsAfter.
}

void Pools::Trim() {
    for (const Pool& pool : by_type) {
        for (std::size_t nth = pool.pages_in_use(); nth < pool.pages.size(); ++nth)
            pages[pool.pages[nth]].headers.reset();
    }
}

}  // namespace tickwork::detail
