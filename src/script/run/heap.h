#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <span>
#include <string_view>

#include "script/model/program.h"
#include "store/table.h"

namespace tickwork::script {

/// All objects of one world's scripts, in the store. It moves as it grows, so a pointer or a view into it holds only
/// until the next allocation. An Offset that C++ holds is good until the next collection: see Machine.
///
/// Blocks never move. A collection lists the holes between those that live, and allocation bumps through the holes, so
/// neither writes to memory that a snapshot would then have to copy.
class Heap {
public:
    /// What compiled code needs to reach the heap. Any allocation, snapshot or checksum may change it.
    struct View {
        std::byte* bytes = nullptr;
        /// Null while nobody asks what was written. Otherwise, whoever writes at `offset` sets both
        /// `granule_marks[offset / 16]` and `group_marks[offset / 1024]` to 0xFF.
        std::uint8_t* granule_marks = nullptr;
        std::uint8_t* group_marks = nullptr;
    };

    /// Where the next blocks go, in granules of kBlockAlignment bytes. Small blocks use up the holes from the least on,
    /// and large ones from the greatest.
    struct FreeSpace {
        std::shared_ptr<const store::Runs> holes;  ///< The greatest first.
        store::Run untouched;                      ///< The indices of the holes that nothing has been taken from.
        store::Run small;                          ///< What is left of the hole that small blocks go to.
        store::Run large;
        std::uint32_t survivors = 0;  ///< The granules that the last collection kept.
        std::uint64_t allocated = 0;  ///< Granules since then.
    };

    /// The heap as it was. It fits any heap of the same program.
    struct Version {
        store::Version granules;
        FreeSpace free;
    };

    /// It starts as the program's image, and keeps `view` up to date.
    Heap(const Program& program, View& view);
    Heap(const Heap&) = delete;
    Heap& operator=(const Heap&) = delete;

    // Blocks of zeros with their header. These charge nothing, and throw std::bad_alloc past 4 GiB in all.
    [[nodiscard]] Offset NewObject(const DataType& type);
    [[nodiscard]] Offset NewBuffer(const DataType& item, std::uint32_t capacity);

    [[nodiscard]] const std::byte* Read(Offset at) const { return view_.bytes + at; }
    /// For writing that many bytes.
    [[nodiscard]] std::byte* Edit(Offset at, std::size_t size) {
        assert(at + size <= bytes_in_use());
        if (view_.granule_marks != nullptr && size > 0) Mark(at, size);
        return view_.bytes + at;
    }

    template <class T>
    [[nodiscard]] T Load(Offset at) const {
        T value;
        std::memcpy(&value, Read(at), sizeof(T));
        return value;
    }
    template <class T>
    void Store(Offset at, T value) {
        std::memcpy(Edit(at, sizeof(T)), &value, sizeof(T));
    }
    /// Between the heap and one slot for each of the type's parts.
    void LoadValue(const DataType& type, Offset at, Slot* slots) const;
    void StoreValue(const DataType& type, Offset at, const Slot* slots);

    /// Of an object, and not of a buffer.
    [[nodiscard]] const DataType& TypeOf(Offset object) const { return program_.types[Load<std::uint32_t>(object)]; }
    [[nodiscard]] std::string_view TextOf(String text) const {
        return {reinterpret_cast<const char*>(Read(text.buffer + kStringText)), text.length};
    }

    /// Of any block, with its header.
    [[nodiscard]] std::size_t BytesOf(Offset block) const;
    [[nodiscard]] const Program& program() const { return program_; }

    /// Holes and garbage included.
    [[nodiscard]] std::size_t bytes_in_use() const { return std::size_t{granules_.size()} * kBlockAlignment; }
    /// Whether the next blocks may go there. Garbage is not free until it has been collected.
    [[nodiscard]] bool IsFree(Offset at) const;
    /// How much more may be allocated before a collection is worth its time.
    [[nodiscard]] std::size_t bytes_until_collection() const;
    /// For the collector: everything is free but the granules whose bit is set.
    void KeepOnly(std::span<const std::uint64_t> live);

    void Commit(Version& into);
    void Restore(const Version& version);
    /// The granules that were written, or restored, since the last call.
    void TakeWritten(store::Runs& written);
    /// A place that was changed without a mark since the last commit or restore.
    [[nodiscard]] std::optional<Offset> FindUnmarked();

private:
    struct alignas(kBlockAlignment) Granule {
        std::array<std::byte, kBlockAlignment> bytes;
    };

    Offset Allocate(std::size_t bytes);
    /// The first granule of a block that does not fit in the hole that it was tried in.
    std::uint32_t AllocateElsewhere(std::uint32_t count);
    void Mark(Offset at, std::size_t size);
    void UpdateView();

    const Program& program_;
    View& view_;
    store::Table<Granule> granules_;
    FreeSpace free_;
};

}  // namespace tickwork::script
