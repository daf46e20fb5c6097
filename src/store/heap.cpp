#include "store/heap.h"

#include <new>

namespace tickwork::store {
namespace {

struct BlockClass {
    std::size_t index = 0;
    std::uint32_t granules = 0;
};

/// Up to 8 granules each size is a class. Above that there are four to each doubling, which wastes at most a fifth.
constexpr BlockClass ClassOf(std::size_t size) {
    const auto last = static_cast<std::uint32_t>((std::max<std::size_t>(size, 1) - 1) / Heap::kGranule);
    const unsigned shift = std::max(static_cast<unsigned>(std::bit_width(last)), 3U) - 3;
    return {(4 * shift) + (last >> shift), ((last >> shift) + 1) << shift};
}

static_assert(ClassOf(Heap::kLargestBlock).index < Heap::FreeLists().size());

}  // namespace

Heap::Offset Heap::Allocate(std::size_t size) {
    constexpr std::uint32_t kMostGranules = 1U << 31U;
    if (size > kLargestBlock) throw std::bad_alloc();
    const auto [index, granules] = ClassOf(size);
    Offset block = free_[index];
    if (block != 0) {
        std::memcpy(&free_[index], Read(block), sizeof(Offset));
    } else {
        if (granules_.empty()) granules_.Add({});
        block = granules_.size();
        if (granules > kMostGranules - block) throw std::bad_alloc();
        granules_.Resize(block + granules);
    }
    std::ranges::fill(granules_.Edit(Run{block, block + granules}), Granule{});
    return block;
}

void Heap::Free(Offset block, std::size_t size) {
    assert(block != 0 && block + ClassOf(size).granules <= granules_.size());
    Offset& first = free_[ClassOf(size).index];
    std::memcpy(Edit(block, 0, sizeof(Offset)), &first, sizeof(Offset));
    first = block;
}

std::byte* Heap::Edit(Offset block, std::size_t at, std::size_t size) {
    const auto first = static_cast<Offset>(block + (at / kGranule));
    const auto end = static_cast<Offset>(block + ((at + size + kGranule - 1) / kGranule));
    return reinterpret_cast<std::byte*>(granules_.Edit(Run{first, end}).data()) + (at % kGranule);
}

void Heap::Commit(Version& into) {
    into.granules = granules_.Commit();
    into.free = free_;
}

void Heap::Restore(const Version& version) {
    granules_.Restore(version.granules);
    free_ = version.free;
}

}  // namespace tickwork::store
