#pragma once

#include <glm/ext/quaternion_float.hpp>
#include <glm/ext/quaternion_geometric.hpp>
#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/vec3.hpp>

namespace tickwork {

// Metres; right-handed, +Y up, +Z forward.
using glm::quat;
using glm::vec3;

/// Scale, then rotation, then position. Nested transforms do not shear.
struct Transform {
    vec3 position{0};
    quat rotation{1, 0, 0, 0};
    vec3 scale{1};

    [[nodiscard]] vec3 ToParent(vec3 local_point) const { return position + rotation * (scale * local_point); }
    /// The inverse of ToParent. An axis scaled to zero counts as unscaled.
    [[nodiscard]] vec3 ToLocal(vec3 parent_point) const;
    [[nodiscard]] Transform ToParent(const Transform& local) const;
    [[nodiscard]] Transform ToLocal(const Transform& in_parent) const;

    bool operator==(const Transform&) const = default;
};

bool IsFinite(vec3 vector);
bool IsFinite(quat rotation);

/// Turns about Y, then X, then Z, each time about the turned axes.
quat FromEuler(vec3 degrees);
vec3 ToEuler(quat rotation);
quat AngleAxis(float degrees, vec3 axis);
/// The rotation that turns +Z to `forward`, with +Y as near `up` as it can be.
quat LookRotation(vec3 forward, vec3 up = {0, 1, 0});
/// Along the shorter arc.
quat Slerp(quat from, quat to, float fraction);

// The C library's versions of these differ from one system to the next; these give the same bits everywhere.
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
