#pragma once

// Which NaN an operation gives depends on the processor, so whatever is saved or hashed has only the positive quiet
// one.

#include <cmath>
#include <concepts>
#include <limits>

#include "tickwork/base/math.h"

namespace tickwork {

template <std::floating_point T>
T Canonical(T number) {
    return std::isnan(number) ? std::numeric_limits<T>::quiet_NaN() : number;
}
inline vec3 Canonical(vec3 v) { return {Canonical(v.x), Canonical(v.y), Canonical(v.z)}; }
inline quat Canonical(quat q) { return {Canonical(q.w), Canonical(q.x), Canonical(q.y), Canonical(q.z)}; }
inline Transform Canonical(const Transform& pose) {
    return {Canonical(pose.position), Canonical(pose.rotation), Canonical(pose.scale)};
}

template <class T>
concept MayHoldNan = requires(T value) {
    { Canonical(value) } -> std::same_as<T>;
};

}  // namespace tickwork
