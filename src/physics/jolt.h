#pragma once

#include <Jolt/Jolt.h>

#include "tickwork/base/math.h"

namespace tickwork::physics {

inline JPH::Vec3 ToJolt(vec3 v) { return {v.x, v.y, v.z}; }
inline JPH::Quat ToJolt(quat q) { return {q.x, q.y, q.z, q.w}; }
inline vec3 FromJolt(JPH::Vec3Arg v) { return {v.GetX(), v.GetY(), v.GetZ()}; }
inline quat FromJolt(JPH::QuatArg q) { return {q.GetW(), q.GetX(), q.GetY(), q.GetZ()}; }

/// Fills Jolt's process-wide tables, which never change afterwards. Call it before making any Jolt object.
/// Throws Error if the library was built with other options than its headers were given.
void StartJolt();

}  // namespace tickwork::physics
