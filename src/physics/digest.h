#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include "base/hash.h"

namespace tickwork::physics {

/// Stands for a set of field values: when it is the same, so are they. Saves hold these.
using Digest = std::uint64_t;

/// Of values that have no padding.
template <class... Values>
Digest DigestOf(const Values&... values) {
    static_assert((std::is_trivially_copyable_v<Values> && ...));
    std::array<char, (sizeof(Values) + ...)> bytes;
    char* next = bytes.data();
    ((std::memcpy(next, &values, sizeof(Values)), next += sizeof(Values)), ...);
    return Hash({bytes.data(), bytes.size()});
}

}  // namespace tickwork::physics
