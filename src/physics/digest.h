#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <span>
#include <type_traits>

#include "base/hash.h"

namespace tickwork::physics {

/// Stands for a set of field values: when it is the same, so are they. Saves hold these.
using Digest = std::uint64_t;

/// Of values that have no padding.
template <class... Values>
auto PackedBytes(const Values&... values) {
    static_assert((std::is_trivially_copyable_v<Values> && ...));
    std::array<char, (sizeof(Values) + ...)> bytes;
    char* next = bytes.data();
    ((std::memcpy(next, &values, sizeof(Values)), next += sizeof(Values)), ...);
    return bytes;
}

/// Of values that have no padding.
template <class... Values>
Digest DigestOf(const Values&... values) {
    const auto bytes = PackedBytes(values...);
    return Hash({bytes.data(), bytes.size()});
}

inline Digest DigestOfBytes(std::span<const std::uint8_t> bytes) {
    return Hash({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

}  // namespace tickwork::physics
