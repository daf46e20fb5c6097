#pragma once

#include <span>
#include <vector>

#include "script/run/heap.h"

namespace tickwork::script {

/// Finds all blocks that the globals and some roots lead to. It keeps a list of blocks to look into, since a chain of
/// handles can be longer than any stack.
class Tracer {
public:
    explicit Tracer(const Heap& heap);

    /// Adds a root, which may be null.
    void Reach(Offset block) {
        assert(block % kBlockAlignment == 0 && block < heap_.bytes_in_use());
        if (Reached(block)) return;
        StopAt(block);
        pending_.push_back(block);
    }
    /// The block counts as reached, but what it leads to does not.
    void StopAt(Offset block) { live_[block / kBytesPerWord] |= BitOf(block); }
    /// Follows the roots. The result has a bit for each granule of all that was reached.
    std::span<const std::uint64_t> Finish();

    /// False for a block that has been added to the heap's end since.
    [[nodiscard]] bool Reached(Offset block) const {
        return block / kBytesPerWord < live_.size() && (live_[block / kBytesPerWord] & BitOf(block)) != 0;
    }

private:
    static constexpr std::uint32_t kBytesPerWord = 64 * kBlockAlignment;
    static std::uint64_t BitOf(Offset block) { return std::uint64_t{1} << (block / kBlockAlignment % 64); }

    void Scan(Offset block);
    void Keep(Offset block, std::size_t bytes);

    const Heap& heap_;
    std::vector<std::uint64_t> live_;
    std::vector<Offset> pending_;
};

/// Frees every block that neither the globals nor the roots lead to, and writes to none. A root may be null.
void CollectGarbage(Heap& heap, std::span<const Offset> roots);

}  // namespace tickwork::script
