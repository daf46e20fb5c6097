#include "tickwork/base/math.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include <sleef.h>

namespace tickwork {
namespace {

vec3 Unscale(vec3 vector, vec3 scale) {
    for (int axis = 0; axis < 3; ++axis) {
        if (scale[axis] != 0) vector[axis] /= scale[axis];
    }
    return vector;
}

float Degrees(double radians) { return static_cast<float>(radians * (180 / std::numbers::pi)); }

}  // namespace

vec3 Transform::ToLocal(vec3 parent_point) const {
    return Unscale(glm::conjugate(rotation) * (parent_point - position), scale);
}

Transform Transform::ToParent(const Transform& local) const {
    return {ToParent(local.position), rotation * local.rotation, scale * local.scale};
}

Transform Transform::ToLocal(const Transform& in_parent) const {
    return {ToLocal(in_parent.position), glm::conjugate(rotation) * in_parent.rotation,
            Unscale(in_parent.scale, scale)};
}

glm::mat4 Transform::ToMatrix() const {
    glm::mat4 matrix = glm::mat4_cast(rotation);
    for (int axis = 0; axis < 3; ++axis) matrix[axis] *= scale[axis];
    matrix[3] = glm::vec4(position, 1);
    return matrix;
}

bool IsFinite(vec3 vector) { return std::isfinite(vector.x) && std::isfinite(vector.y) && std::isfinite(vector.z); }

bool IsFinite(quat rotation) { return IsFinite(vec3(rotation.x, rotation.y, rotation.z)) && std::isfinite(rotation.w); }

quat AngleAxis(float degrees, vec3 axis) {
    const float length = glm::length(axis);
    if (length == 0) return {1, 0, 0, 0};
    // In multiples of pi, so that half turns are exact.
    const double half_angle = degrees / 360.0;
    return {static_cast<float>(Sleef_cinz_cospid1_u05purec(half_angle)),
            axis / length * static_cast<float>(Sleef_cinz_sinpid1_u05purec(half_angle))};
}

quat FromEuler(vec3 degrees) {
    return AngleAxis(degrees.y, {0, 1, 0}) * AngleAxis(degrees.x, {1, 0, 0}) * AngleAxis(degrees.z, {0, 0, 1});
}

vec3 ToEuler(quat rotation) {
    const glm::dmat3 basis = glm::mat3_cast(glm::normalize(glm::dquat(rotation)));
    const double level = std::sqrt((basis[2].x * basis[2].x) + (basis[2].z * basis[2].z));
    const float pitch = Degrees(Atan2(-basis[2].y, level));
    // Facing straight up or down, yaw and roll are the same turn; call it yaw.
    if (level < 1e-6) return {pitch, Degrees(Atan2(-basis[0].z, basis[0].x)), 0};
    return {pitch, Degrees(Atan2(basis[2].x, basis[2].z)), Degrees(Atan2(basis[0].y, basis[1].y))};
}

quat LookRotation(vec3 forward, vec3 up) {
    if (glm::length(forward) == 0) return {1, 0, 0, 0};
    const vec3 z = glm::normalize(forward);
    vec3 x = glm::cross(up, z);
    if (glm::length(x) < 1e-6F)
        x = std::abs(z.x) < 0.9F ? glm::cross(glm::cross(z, vec3(1, 0, 0)), z) : vec3(z.z, 0, -z.x);
    x = glm::normalize(x);
    return glm::normalize(glm::quat_cast(glm::mat3(x, glm::cross(z, x), z)));
}

quat Slerp(quat from, quat to, float fraction) {
    const float cosine = glm::dot(from, to);
    if (cosine < 0) to = -to;
    if (std::abs(cosine) > 0.9995F) return glm::normalize(from * (1 - fraction) + to * fraction);
    const double angle = Acos(std::abs(cosine));
    return glm::normalize(from * static_cast<float>(Sin((1 - fraction) * angle)) +
                          to * static_cast<float>(Sin(fraction * angle)));
}

// "cinz" is SLEEF's mark for functions whose results are consistent across platforms, without FMA.
double Sin(double x) { return Sleef_cinz_sind1_u10purec(x); }
double Cos(double x) { return Sleef_cinz_cosd1_u10purec(x); }
double Tan(double x) { return Sleef_cinz_tand1_u10purec(x); }
double Asin(double x) { return Sleef_cinz_asind1_u10purec(x); }
double Acos(double x) { return Sleef_cinz_acosd1_u10purec(x); }
double Atan(double x) { return Sleef_cinz_atand1_u10purec(x); }
double Atan2(double y, double x) { return Sleef_cinz_atan2d1_u10purec(y, x); }
double Exp(double x) { return Sleef_cinz_expd1_u10purec(x); }
double Log(double x) { return Sleef_cinz_logd1_u10purec(x); }
double Log10(double x) { return Sleef_cinz_log10d1_u10purec(x); }
double Pow(double base, double exponent) { return Sleef_cinz_powd1_u10purec(base, exponent); }

}  // namespace tickwork
