#pragma once

// Vectors, rotations and transforms. Lengths are metres. The axes are right-handed, with +Y up and +Z forward.
//
// These functions compute in the caller's floating-point mode, as the caller's own arithmetic does. In a callback, that
// is always the standard one; elsewhere, see StandardFloatMode.

#include <glm/ext/quaternion_float.hpp>
#include <glm/ext/quaternion_geometric.hpp>
#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/vec3.hpp>

namespace tickwork {

using glm::quat;
using glm::vec3;

/// Places something in a parent's space: it scales, then rotates, then moves. Nested transforms do not shear.
struct Transform {
    vec3 position{0};
    quat rotation{1, 0, 0, 0};
    vec3 scale{1};

    /// Returns where a point of the local space lies in the parent's.
    [[nodiscard]] vec3 ToParent(vec3 local_point) const { return position + rotation * (scale * local_point); }
    /// Returns where a point of the parent's space lies in the local one. An axis scaled to zero counts as unscaled.
    [[nodiscard]] vec3 ToLocal(vec3 parent_point) const;
    /// Takes a whole transform from the local space to the parent's.
    [[nodiscard]] Transform ToParent(const Transform& local) const;
    /// Takes a whole transform from the parent's space to the local one.
    [[nodiscard]] Transform ToLocal(const Transform& in_parent) const;
    /// Returns the matrix that does to a column vector what ToParent does to a point.
    [[nodiscard]] glm::mat4 ToMatrix() const;

    bool operator==(const Transform&) const = default;
};

// These return whether no component is infinite or NaN.
bool IsFinite(vec3 vector);
bool IsFinite(quat rotation);

/// Returns the rotation that turns about Y, then X, then Z, each time about the turned axes.
quat FromEuler(vec3 degrees);
/// Returns the angles in degrees from which FromEuler makes the rotation. The one about X is from -90 to 90.
vec3 ToEuler(quat rotation);
/// Returns a turn about the axis, which may have any length. An axis of length 0 gives no turn.
quat AngleAxis(float degrees, vec3 axis);
/// Returns the rotation that turns +Z to `forward`, with +Y as near `up` as it can be.
quat LookRotation(vec3 forward, vec3 up = {0, 1, 0});
/// Returns the rotation that is `fraction` of the way from one to the other, along the shorter arc.
quat Slerp(quat from, quat to, float fraction);

// The C library's versions of these differ from one system to the next, but these give the same bits everywhere.
// Angles are radians.
double Sin(double x);
double Cos(double x);
double Tan(double x);
double Asin(double x);
double Acos(double x);
double Atan(double x);
double Atan2(double y, double x);
double Exp(double x);
double Log(double x);
double Log10(double x);
double Pow(double base, double exponent);

}  // namespace tickwork
