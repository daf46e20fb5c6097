#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>

#include "script/model/program.h"

namespace tickwork::script {

/// All objects of one world's scripts, in the store. It moves as it grows, so a pointer or a view into it holds only
/// until the next allocation. An Offset that C++ holds is good until the next collection: see Machine.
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

    /// It starts as the program's image, and keeps `view` up to date.
    Heap(const Program& program, View& view);

    // Blocks of zeros with their header. These charge nothing, and throw std::bad_alloc past 4 GiB in all.
    [[nodiscard]] Offset NewObject(const DataType& type);
    [[nodiscard]] Offset NewBuffer(const DataType& item, std::uint32_t capacity);

    [[nodiscard]] const std::byte* Read(Offset at) const { return view_.bytes + at; }
    /// For writing that many bytes.
    [[nodiscard]] std::byte* Edit(Offset at, std::size_t size);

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

private:
    const Program& program_;
    View& view_;
};

}  // namespace tickwork::script
