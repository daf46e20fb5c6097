#pragma once

#include <cstdint>

namespace tickwork::detail {

/// An entity's place in entity order. Rows are only appended; holes close between frames.
using Row = std::uint32_t;

/// Row 0 holds the world's services. It is nobody's parent, child or sibling, so it also stands for none.
inline constexpr Row kWorldRow = 0;
inline constexpr Row kNoRow = 0;
inline constexpr Row kMostRows = 50'000'000;

}  // namespace tickwork::detail
