#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <vector>

#include "store/runs.h"

namespace tickwork::store {

/// Who asks what was written. Each is told of a write once.
enum class Reader : std::uint8_t { Snapshots, Checksum };

/// Which items of an array were written. Whatever a reader has never seen counts as written, so adding an item needs no
/// mark, and an array that nobody reads pays one comparison for a write.
class Marks {
public:
    /// Several threads may mark at once.
    void Mark(std::uint32_t index) {
        if (index >= limit_) return;
        Raise(items_[index]);
        Raise(groups_[index / kGroupSize]);
    }
    /// Several threads may mark different runs at once.
    void Mark(Run run);
    /// Marks every item from `first` on. An array must call it with its new size when it shrinks.
    void MarkFrom(std::uint32_t first) {
        if (first >= limit_) return;
        limit_ = first;
        for (std::uint32_t& seen : seen_) seen = std::min(seen, first);
    }

    /// Lists what was written since the reader last took its marks, in an array that now has `size` items.
    void Peek(Reader reader, std::uint32_t size, Runs& written) const;
    /// The same, and starts afresh.
    void Take(Reader reader, std::uint32_t size, Runs& written);

    /// For a reader that has itself written `runs`, which include all that is marked for it: starts it afresh, and
    /// marks them for the others.
    void MarkForOthers(Reader reader, std::uint32_t size, const Runs& runs);

    /// For generated code, which marks item `i` by setting `items[i]` and `groups[i / kGroupSize]` to 0xFF.
    struct Bytes {
        std::uint8_t* items = nullptr;
        std::uint8_t* groups = nullptr;
    };
    static constexpr std::uint32_t kGroupSize = 64;
    /// With room for `capacity` items, or null while there is no reader. They hold until a reader is next served.
    [[nodiscard]] Bytes Expose(std::uint32_t capacity);

    /// Whether any reader would be told of a Mark.
    [[nodiscard]] bool is_read() const { return limit_ > 0; }

private:
    /// A bit for each reader. A byte for each item lets threads mark without a lock, and without reading first.
    enum class Flags : std::uint8_t { None = 0, All = 0xFF };

    static void Raise(Flags& flags) { std::atomic_ref(flags).store(Flags::All, std::memory_order_relaxed); }
    void Reserve(std::size_t capacity);
    /// Starts the reader afresh on the items that it has not seen.
    void See(Reader reader, std::uint32_t size);
    template <bool kClears>
    void Scan(Reader reader, std::uint32_t size, Runs& written) const;

    std::uint32_t limit_ = 0;              ///< The greatest of `seen_`.
    std::array<std::uint32_t, 2> seen_{};  ///< By reader: the items below this have flags that count.
    // Both in whole groups of 64, so that they can be scanned a word at a time. Only Take clears them.
    mutable std::vector<Flags> items_;
    mutable std::vector<Flags> groups_;  ///< Raised if any of a group's items may be.
};

}  // namespace tickwork::store
