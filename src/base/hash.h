#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace tickwork {

/// XXH3, which is the same on every platform. Pass an earlier result as `seed` to chain.
std::uint64_t Hash(std::string_view bytes, std::uint64_t seed = 0);

inline std::uint64_t MixWords(std::uint64_t a, std::uint64_t b, std::uint64_t c = 0) {
    const std::array words{a, b, c};
    return Hash({reinterpret_cast<const char*>(words.data()), sizeof(words)});
}

}  // namespace tickwork
