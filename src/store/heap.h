#pragma once

#include <array>

#include "store/table.h"

namespace tickwork::store {

/// Blocks of any size that can be rewound. A block is named by its offset, which means the same in every copy of the
/// heap, and the same requests give the same offsets. The heap moves as it grows, so keep offsets and not pointers.
class Heap {
public:
    /// In granules; 0 is no block.
    using Offset = std::uint32_t;
    /// Bytes. Blocks are aligned to this, and writes are tracked in units of it.
    static constexpr std::size_t kGranule = 16;
    static constexpr std::size_t kLargestBlock = std::size_t{1} << 30U;

    /// The first free block of each size class, which leads to the next.
    using FreeLists = std::array<Offset, 104>;

    struct Version {
        store::Version granules;
        FreeLists free{};
    };

    /// A block of zeros. Throws std::bad_alloc past kLargestBlock, or past 32 GiB in all.
    [[nodiscard]] Offset Allocate(std::size_t size);
    /// `size` is what it was allocated with.
    void Free(Offset block, std::size_t size);

    [[nodiscard]] const std::byte* Read(Offset block) const { return granules_[block].bytes.data(); }
    /// For writing `size` bytes, from `at` bytes into the block.
    [[nodiscard]] std::byte* Edit(Offset block, std::size_t at, std::size_t size);

    /// Free blocks included.
    [[nodiscard]] std::size_t bytes_in_use() const { return granules_.size() * kGranule; }

    void Commit(Version& into);
    void Restore(const Version& version);
    /// A granule that was changed without a mark since the last commit or restore.
    [[nodiscard]] std::optional<Offset> FindUnmarked() { return granules_.FindUnmarked(); }

private:
    struct alignas(kGranule) Granule {
        std::array<std::byte, kGranule> bytes;
    };

    Table<Granule> granules_;
    FreeLists free_{};
};

}  // namespace tickwork::store
