#pragma once

// A pose in whole numbers, so that a move is a few small differences.

#include <array>
#include <cstdint>

#include "tickwork/base/math.h"

namespace tickwork::net {

using Triple = std::array<std::int32_t, 3>;

struct CoarsePose {
    Triple position{};  ///< In 1/512 m.
    /// Modified Rodrigues parameters in 1/4096, which is under 0.06 degrees. Any three are a rotation.
    Triple rotation{};
};

/// What a difference is counted from.
struct Baseline {
    std::int64_t update = 0;
    CoarsePose pose;
    vec3 scale{1};
    bool in_range = true;  ///< Whether it is near enough to the origin for a CoarsePose.
};

/// Whether it can be sent: finite, with a real rotation, and small enough to interpolate.
bool IsSound(const Transform& pose);

Baseline Coarsen(const Transform& pose, std::int64_t update);
Transform Refine(const Baseline& coarse);

CoarsePose Subtract(const CoarsePose& to, const CoarsePose& from);
/// Throws Error if the sum is out of range.
CoarsePose Add(const CoarsePose& from, const CoarsePose& difference);

}  // namespace tickwork::net
