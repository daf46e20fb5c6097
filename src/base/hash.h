#pragma once

#include <cstdint>
#include <string_view>

namespace tickwork {

/// XXH3, which is the same on every platform. Pass an earlier result as `seed` to chain.
std::uint64_t Hash(std::string_view bytes, std::uint64_t seed = 0);

}  // namespace tickwork
