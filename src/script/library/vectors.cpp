// vec3 and quat. What is written out in the intermediate form rounds in the order in which glm does, so scripts and C++
// get the same bits.

#include <numbers>

#include <fmt/core.h>

#include "script/ir/builder.h"
#include "script/library/binder.h"
#include "script/library/library.h"

namespace tickwork::script {
namespace {

/// A float in the code being built.
struct Float {
    ir::Builder* builder;
    ir::Register value;

    [[nodiscard]] Float With(Operation operation, Float other) const {
        return {builder, builder->Compute(operation, value, other.value)};
    }
    [[nodiscard]] Float With(Operation operation) const { return {builder, builder->Compute(operation, value)}; }
    [[nodiscard]] Float Literal(float number) const {
        return {builder, builder->Constant(Scalar::F32, ToSlot(number))};
    }
    Float operator+(Float other) const { return With(Operation::AddF32, other); }
    Float operator-(Float other) const { return With(Operation::SubF32, other); }
    Float operator*(Float other) const { return With(Operation::MulF32, other); }
};

struct Vector {
    Float x, y, z;

    [[nodiscard]] Vector With(Operation operation, const Vector& other) const {
        return {x.With(operation, other.x), y.With(operation, other.y), z.With(operation, other.z)};
    }
    Vector operator+(const Vector& other) const { return With(Operation::AddF32, other); }
    Vector operator-(const Vector& other) const { return With(Operation::SubF32, other); }
    Vector operator*(const Vector& other) const { return With(Operation::MulF32, other); }
    Vector operator*(Float factor) const { return *this * Vector{factor, factor, factor}; }
    Vector operator/(Float divisor) const { return With(Operation::DivF32, {divisor, divisor, divisor}); }
};

struct Rotation {
    Vector axis;
    Float w;
};

Float Dot(const Vector& a, const Vector& b) {
    const Vector products = a * b;
    return products.x + products.y + products.z;
}
Float Length(const Vector& v) { return Dot(v, v).With(Operation::SqrtF32); }
Vector Cross(const Vector& a, const Vector& b) {
    const Vector first = Vector{a.y, a.z, a.x} * Vector{b.z, b.x, b.y};
    return first - (Vector{b.y, b.z, b.x} * Vector{a.z, a.x, a.y});
}

Vector Normalized(const Vector& v) {
    const Float length = Length(v);
    const Float zero = length.Literal(0);
    const Vector unit = v / length;
    const Float has_length = zero.With(Operation::LtF32, length);
    const auto or_zero = [&](Float part) {
        return Float{part.builder, part.builder->Select(has_length.value, part.value, zero.value)};
    };
    return {or_zero(unit.x), or_zero(unit.y), or_zero(unit.z)};
}

Vector Rotate(const Rotation& q, const Vector& v) {
    const Vector uv = Cross(q.axis, v);
    const Vector uuv = Cross(q.axis, uv);
    return v + (((uv * q.w) + uuv) * q.w.Literal(2));
}

/// Takes Floats, Vectors and Rotations from a call's arguments.
class Reader {
public:
    Reader(ir::Builder& builder, const ir::Register* first) : builder_(builder), next_(first) {}

    template <class T>
    T Take() {
        if constexpr (std::is_same_v<T, Float>) {
            return {&builder_, *next_++};
        } else if constexpr (std::is_same_v<T, Vector>) {
            return {Take<Float>(), Take<Float>(), Take<Float>()};
        } else {
            return {Take<Vector>(), Take<Float>()};
        }
    }

private:
    ir::Builder& builder_;
    const ir::Register* next_;
};

ir::Registers RegistersOf(Float number) { return {number.value}; }
ir::Registers RegistersOf(const Vector& v) { return {v.x.value, v.y.value, v.z.value}; }

/// The lambda takes the receiver and then the arguments.
template <class Lambda, class Result, class Self, class... Args>
Intrinsic IntrinsicOf(Result (Lambda::* /*call*/)(Self, Args...) const) {
    return [](ir::Builder& builder, std::span<const ir::Register> registers) {
        Reader reader(builder, registers.data());
        const std::tuple<Args...> arguments{reader.Take<Args>()...};
        return RegistersOf(std::apply(Lambda{}, std::tuple_cat(std::tuple(reader.Take<Self>()), arguments)));
    };
}

DataType& DeclareFloats(Api& api, std::string_view name, std::string_view parts) {
    DataType& type = api.AddType(TypeKind::Struct, name);
    std::string parameters;
    for (const char part : parts) {
        Program::AddMember(type, {{{part}}, api.program().core.float32});
        parameters += fmt::format("{}float {}", parameters.empty() ? "" : ", ", part);
    }
    api.AddConstructor(type, "(" + parameters + ")").intrinsic = [](ir::Builder& /*builder*/,
                                                                    std::span<const ir::Register> arguments) {
        return ir::Registers(arguments.begin(), arguments.end());
    };
    api.AddMethod(type, "bool opEquals(const This &in other) const").intrinsic =
        [](ir::Builder& builder, std::span<const ir::Register> both) {
            const std::size_t count = both.size() / 2;
            ir::Register equal = builder.Compute(Operation::EqF32, both[0], both[count]);
            for (std::size_t i = 1; i < count; ++i)
                equal = builder.Compute(Operation::AndI32, equal,
                                        builder.Compute(Operation::EqF32, both[i], both[count + i]));
            return ir::Registers{equal};
        };
    return type;
}

/// In degrees, from 0 to 180.
float AngleBetween(vec3 a, vec3 b) {
    return static_cast<float>(Atan2(glm::length(glm::cross(a, b)), glm::dot(a, b) + 0.0F) * (180 / std::numbers::pi));
}

vec3 MovedTowards(vec3 from, vec3 target, float step) {
    const float distance = glm::distance(from, target);
    return distance <= step || distance == 0 ? target : from + ((target - from) * (step / distance));
}

void DeclareVec3(Api& api) {
    const DataType& type = DeclareFloats(api, "vec3", "xyz");
    const auto add = [&]<class Lambda>(std::string_view declaration, Lambda /*lambda*/) {
        api.AddMethod(type, declaration).intrinsic = IntrinsicOf(&Lambda::operator());
    };
    const auto scaled = [](Vector v, Float factor) { return v * factor; };
    add("vec3 opAdd(const vec3 &in other) const", [](Vector a, Vector b) { return a + b; });
    add("vec3 opSub(const vec3 &in other) const", [](Vector a, Vector b) { return a - b; });
    add("vec3 opMul(const vec3 &in other) const", [](Vector a, Vector b) { return a * b; });
    add("vec3 opMul(float factor) const", scaled);
    add("vec3 opMul_r(float factor) const", scaled);
    add("vec3 opDiv(float divisor) const", [](Vector v, Float divisor) { return v / divisor; });
    add("vec3 opNeg() const", [](Vector v) {
        return Vector{v.x.With(Operation::NegF32), v.y.With(Operation::NegF32), v.z.With(Operation::NegF32)};
    });
    add("float Length() const", [](Vector v) { return Length(v); });
    add("float LengthSquared() const", [](Vector v) { return Dot(v, v); });
    add("float Distance(const vec3 &in other) const", [](Vector a, Vector b) { return Length(b - a); });
    add("float Dot(const vec3 &in other) const", [](Vector a, Vector b) { return Dot(a, b); });
    add("vec3 Cross(const vec3 &in other) const", [](Vector a, Vector b) { return Cross(a, b); });
    add("vec3 Normalized() const", [](Vector v) { return Normalized(v); });
    add("vec3 Lerp(const vec3 &in target, float t) const",
        [](Vector a, Vector b, Float t) { return a + ((b - a) * t); });

    const auto angle = [](vec3 a, vec3 b) { return AngleBetween(a, b); };
    const auto move = [](vec3 from, vec3 target, float step) { return MovedTowards(from, target, step); };
    Binder(api, &type, true)
        .Method("float Angle(const vec3 &in other) const", angle)
        .Global("float Angle(const vec3 &in a, const vec3 &in b)", angle)
        .Method("vec3 MoveTowards(const vec3 &in target, float step) const", move)
        .Global("vec3 MoveTowards(const vec3 &in from, const vec3 &in target, float step)", move);
    // The axes are right-handed, so to whoever faces forward, +X is on the left.
    const std::initializer_list<std::pair<const char*, vec3>> constants{
        {"Zero", {0, 0, 0}},    {"One", {1, 1, 1}},   {"Up", {0, 1, 0}},   {"Down", {0, -1, 0}},
        {"Forward", {0, 0, 1}}, {"Back", {0, 0, -1}}, {"Left", {1, 0, 0}}, {"Right", {-1, 0, 0}}};
    for (const auto& [name, v] : constants) api.AddConstant(type, name, {ToSlot(v.x), ToSlot(v.y), ToSlot(v.z)}, &type);
}

void DeclareQuat(Api& api) {
    const DataType& type = DeclareFloats(api, "quat", "xyzw");
    const auto rotate = [](Rotation q, Vector v) { return Rotate(q, v); };
    api.AddMethod(type, "vec3 opMul(const vec3 &in vector) const").intrinsic =
        IntrinsicOf(&decltype(rotate)::operator());
    api.AddConstant(type, "Identity", {0, 0, 0, ToSlot(1.0F)}, &type);
    Binder(api, &type, true)
        .Constructor("()", [] { return quat(1, 0, 0, 0); })
        .Method("quat opMul(const quat &in other) const", [](quat a, quat b) { return a * b; })
        .Method("quat Inverse() const", [](quat q) { return glm::inverse(q); })
        .Method("quat Normalized() const", [](quat q) { return glm::normalize(q); })
        .Method("vec3 ToEuler() const", [](quat q) { return ToEuler(q); })
        .Method("quat Slerp(const quat &in target, float t) const",
                [](quat a, quat b, float t) { return Slerp(a, b, t); })
        .Static("quat FromEuler(const vec3 &in degrees)", [](vec3 degrees) { return FromEuler(degrees); })
        .Static("quat AngleAxis(float degrees, const vec3 &in axis)",
                [](float degrees, vec3 axis) { return AngleAxis(degrees, axis); })
        .Static("quat LookRotation(const vec3 &in forward, const vec3 &in up = vec3(0, 1, 0))",
                [](vec3 forward, vec3 up) { return LookRotation(forward, up); });
}

}  // namespace

void DeclareVectors(Api& api) {
    DeclareVec3(api);
    DeclareQuat(api);
}

}  // namespace tickwork::script
