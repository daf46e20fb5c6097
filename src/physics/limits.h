#pragma once

// Bounds on what reaches the solver. Within them, none of its products overflows a float.

#include <string_view>

#include <glm/common.hpp>

#include "base/fail.h"
#include "tickwork/reflect/value.h"

namespace tickwork::physics {

inline constexpr float kSmallest = 0.001F;  ///< Metres or kilograms.
inline constexpr float kLargest = 100'000;  ///< Metres across a shape.
inline constexpr float kFarthest = 1e9F;    ///< Metres from the origin.
inline constexpr float kFastest = 10'000;   ///< Metres per second.
inline constexpr float kStrongest = 1e12F;  ///< Newtons, and so on.

/// False for a NaN too.
inline bool IsWithin(vec3 vector, float bound) {
    return std::abs(vector.x) <= bound && std::abs(vector.y) <= bound && std::abs(vector.z) <= bound;
}

inline vec3 Checked(vec3 vector, float bound, std::string_view what) {
    if (!IsWithin(vector, bound))
        Fail("{} must be finite and within {:g} on each axis, not {}", what, bound, Value(vector).ToString());
    return vector;
}

inline float Checked(float number, float low, float high, std::string_view what) {
    if (!(number >= low && number <= high)) Fail("{} must be from {:g} to {:g}, not {}", what, low, high, number);
    return number;
}

}  // namespace tickwork::physics
