// Vectors, quat and mat4. What is written out in the intermediate form rounds in the order in which glm does, so
// scripts and C++ get the same bits.

#include <algorithm>
#include <numbers>

#include <fmt/core.h>
#include <glm/gtc/type_ptr.hpp>

#include "script/ir/builder.h"
#include "script/library/binder.h"
#include "script/library/library.h"

namespace tickwork::script {

/// glm's vec4 and mat4, as their floats in a row.
template <class Floats>
    requires std::is_same_v<Floats, glm::vec4> || std::is_same_v<Floats, glm::mat4>
struct Codec<Floats> {
    static constexpr std::size_t kSlots = sizeof(Floats) / sizeof(float);
    static Floats Read(Machine& /*machine*/, const Slot* slots) {
        Floats value;
        std::transform(slots, slots + kSlots, glm::value_ptr(value), FromSlot<float>);
        return value;
    }
    static void Write(Machine& /*machine*/, Slot* slots, const Floats& value) {
        std::transform(glm::value_ptr(value), glm::value_ptr(value) + kSlots, slots, ToSlot<float>);
    }
};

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

/// A row of floats in the code being built.
struct Vector {
    std::vector<Float> parts;

    [[nodiscard]] Vector With(Operation operation, const Vector& other) const {
        Vector result = *this;
        for (std::size_t i = 0; i < parts.size(); ++i) result.parts[i] = parts[i].With(operation, other.parts[i]);
        return result;
    }
    [[nodiscard]] Vector Filled(Float part) const { return {std::vector(parts.size(), part)}; }
    Vector operator+(const Vector& other) const { return With(Operation::AddF32, other); }
    Vector operator-(const Vector& other) const { return With(Operation::SubF32, other); }
    Vector operator*(const Vector& other) const { return With(Operation::MulF32, other); }
    Vector operator*(Float factor) const { return *this * Filled(factor); }
    Vector operator/(Float divisor) const { return With(Operation::DivF32, Filled(divisor)); }
};

struct Rotation {
    Vector axis;
    Float w;
};

Float Sum(std::span<const Float> terms) {
    if (terms.size() == 1) return terms.front();
    const std::size_t half = (terms.size() + 1) / 2;
    const Float first = Sum(terms.first(half));
    return first + Sum(terms.subspan(half));
}
Float Dot(const Vector& a, const Vector& b) { return Sum((a * b).parts); }
Float Length(const Vector& v) { return Dot(v, v).With(Operation::SqrtF32); }
Vector Cross(const Vector& a, const Vector& b) {
    const auto yzx = [](const Vector& v) { return Vector{{v.parts[1], v.parts[2], v.parts[0]}}; };
    const Vector first = yzx(a) * yzx(yzx(b));
    return first - (yzx(b) * yzx(yzx(a)));
}

Vector Normalized(const Vector& v) {
    const Float length = Length(v);
    const Float zero = length.Literal(0);
    Vector unit = v / length;
    const Float has_length = zero.With(Operation::LtF32, length);
    for (Float& part : unit.parts) part.value = part.builder->Select(has_length.value, part.value, zero.value);
    return unit;
}

Vector Rotate(const Rotation& q, const Vector& v) {
    const Vector uv = Cross(q.axis, v);
    const Vector uuv = Cross(q.axis, uv);
    return v + (((uv * q.w) + uuv) * q.w.Literal(2));
}

/// Takes Floats, Vectors and Rotations from a call's arguments.
class Reader {
public:
    Reader(ir::Builder& builder, const ir::Register* first, std::size_t vector_length)
        : builder_(builder), next_(first), vector_length_(vector_length) {}

    template <class T>
    T Take() {
        if constexpr (std::is_same_v<T, Float>) {
            return {&builder_, *next_++};
        } else if constexpr (std::is_same_v<T, Vector>) {
            Vector vector;
            while (vector.parts.size() < vector_length_) vector.parts.push_back(Take<Float>());
            return vector;
        } else {
            return {Take<Vector>(), Take<Float>()};
        }
    }

private:
    ir::Builder& builder_;
    const ir::Register* next_;
    std::size_t vector_length_;
};

ir::Registers RegistersOf(Float number) { return {number.value}; }
ir::Registers RegistersOf(const Vector& v) {
    ir::Registers registers;
    for (const Float part : v.parts) registers.push_back(part.value);
    return registers;
}

/// The lambda takes the receiver and then the arguments.
template <class Lambda, class Result, class Self, class... Args>
Intrinsic IntrinsicOf(Result (Lambda::* /*call*/)(Self, Args...) const, std::size_t vector_length) {
    return [vector_length](ir::Builder& builder, std::span<const ir::Register> registers) {
        Reader reader(builder, registers.data(), vector_length);
        const std::tuple<std::decay_t<Args>...> arguments{reader.Take<std::decay_t<Args>>()...};
        return RegistersOf(
            std::apply(Lambda{}, std::tuple_cat(std::tuple(reader.Take<std::decay_t<Self>>()), arguments)));
    };
}

/// With its members, a constructor from them, and `==`.
DataType& DeclareParts(Api& api, std::string_view name, const DataType& part, std::size_t length) {
    DataType& type = api.AddType(TypeKind::Struct, name);
    type.is_tuple = true;
    std::string parameters;
    for (const char member : std::string_view("xyzw", length)) {
        Program::AddMember(type, {{{member}}, &part});
        parameters += fmt::format("{}{} {}", parameters.empty() ? "" : ", ", part.name, member);
    }
    api.AddConstructor(type, "(" + parameters + ")").intrinsic = [](ir::Builder& /*builder*/,
                                                                    std::span<const ir::Register> arguments) {
        return ir::Registers(arguments.begin(), arguments.end());
    };
    const Operation equals = part.kind == TypeKind::Integer ? Operation::EqI32 : Operation::EqF32;
    api.AddMethod(type, "bool opEquals(const This &in other) const").intrinsic =
        [equals](ir::Builder& builder, std::span<const ir::Register> both) {
            const std::size_t count = both.size() / 2;
            ir::Register equal = builder.Compute(equals, both[0], both[count]);
            for (std::size_t i = 1; i < count; ++i)
                equal = builder.Compute(Operation::AndI32, equal, builder.Compute(equals, both[i], both[count + i]));
            return ir::Registers{equal};
        };
    return type;
}

/// Gives a vector of floats a method that is written out in the intermediate form.
template <class Lambda>
void AddInline(Api& api, const DataType& type, std::string_view declaration, Lambda /*lambda*/) {
    api.AddMethod(type, declaration).intrinsic = IntrinsicOf(&Lambda::operator(), type.members.size());
}

void AddFloatArithmetic(Api& api, const DataType& type) {
    using V = const Vector&;
    const auto add = [&](std::string_view declaration, auto lambda) { AddInline(api, type, declaration, lambda); };
    const auto scaled = [](V v, Float factor) { return v * factor; };
    add("This opAdd(const This &in other) const", [](V a, V b) { return a + b; });
    add("This opSub(const This &in other) const", [](V a, V b) { return a - b; });
    add("This opMul(const This &in other) const", [](V a, V b) { return a * b; });
    add("This opMul(float factor) const", scaled);
    add("This opMul_r(float factor) const", scaled);
    add("This opDiv(float divisor) const", [](V v, Float divisor) { return v / divisor; });
    add("This opNeg() const", [](Vector v) {
        for (Float& part : v.parts) part = part.With(Operation::NegF32);
        return v;
    });
    add("float Length() const", [](V v) { return Length(v); });
    add("float LengthSquared() const", [](V v) { return Dot(v, v); });
    add("float Distance(const This &in other) const", [](V a, V b) { return Length(b - a); });
    add("float Dot(const This &in other) const", [](V a, V b) { return Dot(a, b); });
    add("This Normalized() const", [](V v) { return Normalized(v); });
    add("This Lerp(const This &in target, float t) const", [](V a, V b, Float t) { return a + ((b - a) * t); });
}

/// It wraps, as that of integers does.
void AddIntegerArithmetic(Api& api, const DataType& type) {
    // The operand is another vector or one number, and comes before the receiver.
    const auto add = [&](const std::string& declaration, Operation operation) {
        api.AddMethod(type, declaration).intrinsic = [operation, length = type.members.size()](
                                                         ir::Builder& builder, std::span<const ir::Register> both) {
            const std::size_t given = both.size() - length;
            ir::Registers result;
            for (std::size_t i = 0; i < length; ++i)
                result.push_back(builder.Compute(operation, both[given + i], both[i % given]));
            return result;
        };
    };
    add("This opAdd(const This &in other) const", Operation::AddI32);
    add("This opSub(const This &in other) const", Operation::SubI32);
    add("This opMul(const This &in other) const", Operation::MulI32);
    for (const char* name : {"opMul", "opMul_r"})
        add(fmt::format("This {}({} factor) const", name, type.members[0].type->name), Operation::MulI32);
}

void AddMatrixArithmetic(Api& api, const DataType& type) {
    Binder(api, &type, true)
        .Constructor("()", [] { return glm::mat4(1); })
        .Method("This opMul(const This &in other) const", [](glm::mat4 a, glm::mat4 b) { return a * b; })
        .Method("vec4 opMul(const vec4 &in vector) const", [](glm::mat4 m, glm::vec4 v) { return m * v; })
        .Method("This Inverse() const", [](glm::mat4 m) { return glm::inverse(m); })
        .Method("This Transposed() const", [](glm::mat4 m) { return glm::transpose(m); });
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
    const DataType& type = DeclareTuple(api, "vec3", *api.program().core.float32, 3);
    AddInline(api, type, "vec3 Cross(const vec3 &in other) const",
              [](const Vector& a, const Vector& b) { return Cross(a, b); });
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
    const DataType& type = DeclareParts(api, "quat", *api.program().core.float32, 4);
    const auto rotate = [](const Rotation& q, const Vector& v) { return Rotate(q, v); };
    api.AddMethod(type, "vec3 opMul(const vec3 &in vector) const").intrinsic =
        IntrinsicOf(&decltype(rotate)::operator(), 3);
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

DataType& DeclareTuple(Api& api, std::string_view name, const DataType& part, std::size_t length) {
    DataType& type = DeclareParts(api, name, part, length);
    if (part.kind == TypeKind::Float) AddFloatArithmetic(api, type);
    if (part.kind == TypeKind::Integer) AddIntegerArithmetic(api, type);
    if (part.is_tuple) AddMatrixArithmetic(api, type);
    return type;
}

void DeclareVectors(Api& api) {
    DeclareVec3(api);
    DeclareQuat(api);
}

}  // namespace tickwork::script
