#pragma once

#include <cstdint>

#include "tickwork/base/math.h"

namespace tickwork {

/// How a movement gathers speed. An `In` starts gently, an `Out` ends gently, and an `InOut` does both. `Back` and
/// `Elastic` overshoot.
enum class Ease : std::uint8_t {
    Linear,
    InSine,
    OutSine,
    InOutSine,
    InQuad,
    OutQuad,
    InOutQuad,
    InCubic,
    OutCubic,
    InOutCubic,
    InExpo,
    OutExpo,
    InOutExpo,
    InBack,
    OutBack,
    InOutBack,
    InElastic,
    OutElastic,
    InOutElastic,
    InBounce,
    OutBounce,
    InOutBounce,
};

/// Returns how much of the way a movement has covered when the fraction `progress` of its time has passed. The result
/// is exactly 0 for a progress of 0 or less, and exactly 1 from 1 on. Throws Error if `ease` is not a valid Ease.
float Eased(Ease ease, float progress);

/// Returns the value between `from` and `to` that a movement has reached when the fraction `progress` of its time has
/// passed. It starts exactly at `from` and ends exactly at `to`. A rotation takes the shorter way.
float Tween(float from, float to, float progress, Ease ease = Ease::Linear);
vec3 Tween(vec3 from, vec3 to, float progress, Ease ease = Ease::Linear);
quat Tween(quat from, quat to, float progress, Ease ease = Ease::Linear);

}  // namespace tickwork
