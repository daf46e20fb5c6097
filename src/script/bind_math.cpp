// Math, vec3 and quat. Nothing here calls a C library function whose result differs between systems.

#include <cmath>
#include <numbers>

#include <fmt/core.h>

#include "script/api.h"
#include "script/binder.h"

namespace tickwork::script {
namespace {

constexpr double kPi = std::numbers::pi;
constexpr asDWORD kFloats = asOBJ_VALUE | asOBJ_POD | asOBJ_APP_CLASS | asOBJ_APP_CLASS_ALLFLOATS;

template <class T>
constexpr const char* kNumber = std::is_integral_v<T> ? "int64" : "double";

// For every mix of whole and real arguments, or the compiler would settle on cutting off the fractions.
template <class A, class B, class C>
void BindClamp(Binder& global) {
    using R = std::common_type_t<A, B, C>;
    global.Function(fmt::format("{} clamp({} x, {} low, {} high)", kNumber<R>, kNumber<A>, kNumber<B>, kNumber<C>),
                    [](A x, B low, C high) { return std::min<R>(std::max<R>(x, low), high); });
}

template <class A, class B>
void BindExtremes(Binder& global) {
    using R = std::common_type_t<A, B>;
    const std::string parameters = fmt::format("({} a, {} b)", kNumber<A>, kNumber<B>);
    global.Function(fmt::format("{} min{}", kNumber<R>, parameters), [](A a, B b) { return std::min<R>(a, b); })
        .Function(fmt::format("{} max{}", kNumber<R>, parameters), [](A a, B b) { return std::max<R>(a, b); });
    BindClamp<A, B, std::int64_t>(global);
    BindClamp<A, B, double>(global);
}

template <class T>
void BindComparing(Binder& global) {
    BindExtremes<T, std::int64_t>(global);
    BindExtremes<T, double>(global);
    global
        .Function(fmt::format("{0} sign({0} x)", kNumber<T>),
                  [](T x) { return static_cast<T>((x > 0 ? 1 : 0) - (x < 0 ? 1 : 0)); })
        .Function(fmt::format("{0} abs({0} x)", kNumber<T>), [](T x) {
            if constexpr (std::is_integral_v<T>) {
                return x < 0 ? static_cast<T>(0 - static_cast<std::uint64_t>(x)) : x;
            } else {
                return std::abs(x);
            }
        });
}

void BindScalars(Vm& vm) {
    vm.engine().RegisterGlobalProperty("const double PI", const_cast<double*>(&kPi));
    Binder global(vm);
    BindComparing<std::int64_t>(global);
    BindComparing<double>(global);
    global.Function("double sin(double radians)", [](double x) { return Sin(x); })
        .Function("double cos(double radians)", [](double x) { return Cos(x); })
        .Function("double tan(double radians)", [](double x) { return Tan(x); })
        .Function("double asin(double x)", [](double x) { return Asin(x); })
        .Function("double acos(double x)", [](double x) { return Acos(x); })
        .Function("double atan(double x)", [](double x) { return Atan(x); })
        .Function("double atan2(double y, double x)", [](double y, double x) { return Atan2(y, x); })
        .Function("double exp(double x)", [](double x) { return Exp(x); })
        .Function("double log(double x)", [](double x) { return Log(x); })
        .Function("double log10(double x)", [](double x) { return Log10(x); })
        .Function("double pow(double base, double exponent)", [](double x, double y) { return Pow(x, y); })
        .Function("double sqrt(double x)", [](double x) { return std::sqrt(x); })
        .Function("double floor(double x)", [](double x) { return std::floor(x); })
        .Function("double ceil(double x)", [](double x) { return std::ceil(x); })
        .Function("double round(double x)", [](double x) { return std::round(x); })
        .Function("double fraction(double x)", [](double x) { return x - std::trunc(x); })
        .Function("double radians(double degrees)", [](double x) { return x * (kPi / 180); })
        .Function("double degrees(double radians)", [](double x) { return x * (180 / kPi); })
        .Function("double lerp(double a, double b, double t)",
                  [](double a, double b, double t) { return a + ((b - a) * t); })
        .Function("bool isFinite(double x)", [](double x) { return std::isfinite(x); });
}

void BindVec3(Binder& vector) {
    const auto scaled = [](const vec3& v, float factor) { return v * factor; };
    vector.Field("float x", offsetof(vec3, x))
        .Field("float y", offsetof(vec3, y))
        .Field("float z", offsetof(vec3, z))
        .Constructor("", [] { return vec3(0); })
        .Constructor("const vec3 &in other", [](const vec3& other) { return other; })
        .Constructor("float x, float y, float z", [](float x, float y, float z) { return vec3(x, y, z); })
        .Method("vec3 opAdd(const vec3 &in other) const", [](const vec3& a, const vec3& b) { return a + b; })
        .Method("vec3 opSub(const vec3 &in other) const", [](const vec3& a, const vec3& b) { return a - b; })
        .Method("vec3 opMul(const vec3 &in other) const", [](const vec3& a, const vec3& b) { return a * b; })
        .Method("vec3 opMul(float factor) const", scaled)
        .Method("vec3 opMul_r(float factor) const", scaled)
        .Method("vec3 opDiv(float divisor) const", [](const vec3& v, float divisor) { return v / divisor; })
        .Method("vec3 opNeg() const", [](const vec3& v) { return -v; })
        .Method("vec3 &opAddAssign(const vec3 &in other)", [](vec3& a, const vec3& b) -> vec3& { return a += b; })
        .Method("vec3 &opSubAssign(const vec3 &in other)", [](vec3& a, const vec3& b) -> vec3& { return a -= b; })
        .Method("vec3 &opMulAssign(float factor)", [](vec3& v, float factor) -> vec3& { return v *= factor; })
        .Method("vec3 &opDivAssign(float divisor)", [](vec3& v, float divisor) -> vec3& { return v /= divisor; })
        .Method("bool opEquals(const vec3 &in other) const", [](const vec3& a, const vec3& b) { return a == b; })
        .Method("float Length() const", [](const vec3& v) { return glm::length(v); })
        .Method("float LengthSquared() const", [](const vec3& v) { return glm::dot(v, v); })
        .Method("float Distance(const vec3 &in other) const",
                [](const vec3& a, const vec3& b) { return glm::distance(a, b); })
        .Method("float Dot(const vec3 &in other) const", [](const vec3& a, const vec3& b) { return glm::dot(a, b); })
        .Method("vec3 Cross(const vec3 &in other) const", [](const vec3& a, const vec3& b) { return glm::cross(a, b); })
        .Method("vec3 Normalized() const",
                [](const vec3& v) { return glm::length(v) > 0 ? v / glm::length(v) : vec3(0); })
        .Method("vec3 Lerp(const vec3 &in target, float t) const",
                [](const vec3& a, const vec3& b, float t) { return a + (b - a) * t; });
}

void BindQuat(Vm& vm, Binder& rotation) {
    rotation.Field("float x", offsetof(quat, x))
        .Field("float y", offsetof(quat, y))
        .Field("float z", offsetof(quat, z))
        .Field("float w", offsetof(quat, w))
        .Constructor("", [] { return quat(1, 0, 0, 0); })
        .Constructor("const quat &in other", [](const quat& other) { return other; })
        .Constructor("float x, float y, float z, float w",
                     [](float x, float y, float z, float w) { return quat(w, x, y, z); })
        .Method("quat opMul(const quat &in other) const", [](const quat& a, const quat& b) { return a * b; })
        .Method("vec3 opMul(const vec3 &in vector) const", [](const quat& q, const vec3& v) { return q * v; })
        .Method("quat &opMulAssign(const quat &in other)", [](quat& a, const quat& b) -> quat& { return a = a * b; })
        .Method("bool opEquals(const quat &in other) const", [](const quat& a, const quat& b) { return a == b; })
        .Method("quat Inverse() const", [](const quat& q) { return glm::inverse(q); })
        .Method("quat Normalized() const", [](const quat& q) { return glm::normalize(q); })
        .Method("vec3 ToEuler() const", [](const quat& q) { return ToEuler(q); })
        .Method("quat Slerp(const quat &in target, float t) const",
                [](const quat& a, const quat& b, float t) { return Slerp(a, b, t); });
    vm.engine().SetDefaultNamespace("quat");
    Binder(vm)
        .Function("quat FromEuler(const vec3 &in degrees)", [](const vec3& degrees) { return FromEuler(degrees); })
        .Function("quat AngleAxis(float degrees, const vec3 &in axis)",
                  [](float degrees, const vec3& axis) { return AngleAxis(degrees, axis); })
        .Function("quat LookRotation(const vec3 &in forward, const vec3 &in up = vec3(0, 1, 0))",
                  [](const vec3& forward, const vec3& up) { return LookRotation(forward, up); });
    vm.engine().SetDefaultNamespace("");
}

}  // namespace

void BindMath(Vm& vm) {
    const TypeTable& types = vm.project().types;
    BindScalars(vm);
    BindVec3(Binder(vm, "vec3").Declare(sizeof(vec3), kFloats, types.Find(detail::KeyOf<vec3>())));
    BindQuat(vm, Binder(vm, "quat").Declare(sizeof(quat), kFloats, types.Find(detail::KeyOf<quat>())));
}

}  // namespace tickwork::script
