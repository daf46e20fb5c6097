#pragma once

// Below the checker there are only scalars: a vec3 is three, a string is two, and a handle is one.

#include <bit>
#include <cstdint>
#include <type_traits>

namespace tickwork::script {

/// Bytes from the start of a world's script heap. It means the same in every copy of the heap, and 0 is null.
using Offset = std::uint32_t;

/// What a register holds. A bool is an I32 of 0 or 1, and a narrower integer is an I32 that has been extended.
/// A Ref is null or the Offset of the start of a block, which the collector keeps alive.
enum class Scalar : std::uint8_t { I32, I64, F32, F64, Ref };

/// How a scalar lies in the heap.
enum class Storage : std::uint8_t { I8, U8, I16, U16, I32, I64, F32, F64, Ref };

constexpr Scalar ScalarOf(Storage storage) {
    return storage <= Storage::I32 ? Scalar::I32 : static_cast<Scalar>(static_cast<int>(storage) - 4);
}

constexpr std::uint32_t SizeOf(Storage storage) {
    if (storage <= Storage::U16) return storage <= Storage::U8 ? 1 : 2;
    return storage == Storage::I64 || storage == Storage::F64 ? 8 : 4;
}

/// One scalar of a value, `offset` bytes into it.
struct Part {
    Storage storage = Storage::I32;
    std::uint32_t offset = 0;
    bool is_string_length = false;
};

/// Room for any scalar. Above one of 32 bits the slot may hold anything.
using Slot = std::uint64_t;

template <class T>
constexpr Slot ToSlot(T value) {
    if constexpr (std::is_same_v<T, float>) {
        return std::bit_cast<std::uint32_t>(value);
    } else if constexpr (std::is_same_v<T, double>) {
        return std::bit_cast<Slot>(value);
    } else if constexpr (sizeof(T) <= 4) {
        return static_cast<std::uint32_t>(value);
    } else {
        return static_cast<Slot>(value);
    }
}

template <class T>
constexpr T FromSlot(Slot slot) {
    if constexpr (std::is_same_v<T, float>) {
        return std::bit_cast<float>(static_cast<std::uint32_t>(slot));
    } else if constexpr (std::is_same_v<T, double>) {
        return std::bit_cast<double>(slot);
    } else if constexpr (std::is_same_v<T, bool>) {
        return static_cast<std::uint32_t>(slot) != 0;
    } else {
        return static_cast<T>(slot);
    }
}

}  // namespace tickwork::script
