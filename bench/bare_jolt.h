#pragma once

// The physics rows' scenes in Jolt alone: the same shapes, settings and table sizes, and no listener.

#include <cstdint>
#include <vector>

#include "harness.h"
#include "tickwork/base/math.h"

namespace tickwork::bench {

inline constexpr float kFloorSize = 400;

/// To and fro, a second each way.
inline vec3 PaceAt(std::int64_t tick) { return {tick / 60 % 2 == 0 ? 2 : -2, 0, 0}; }

/// Metre cubes that never sleep.
Step BareJoltPile(const std::vector<vec3>& positions, int threads);
/// Each has an inner body, so that rays and the others see it.
Step BareJoltWalkers(const std::vector<vec3>& positions);

}  // namespace tickwork::bench
