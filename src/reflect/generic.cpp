#include "tickwork/reflect/generic.h"

#include "base/fail.h"
#include "reflect/typed_values.h"
#include "tickwork/reflect/describe.h"

namespace tickwork::detail {

void RequireKeyType(const Type& key) {
    const Kind kind = key.StandIn().kind;
    if (kind != Kind::String && kind != Kind::Int && kind != Kind::UInt && kind != Kind::Enum)
        Fail("the key of a map must be a string, an integer or an enum, and cannot be {}", key.name);
}

std::string ReadKey(const Type& key, const void* object) { return TextOfKey(Read(key, object)); }

void WriteKey(const Type& key, void* object, std::string_view text) {
    Write(key, object, Conform(key.StandIn(), KeyOfText(key, text)));
}

void RequireNeverNull(const Type& element) {
    if (element.StandIn().kind == Kind::Optional || element.StandIn().kind == Kind::Any)
        Fail("{} can be empty by itself, so it cannot be optional", element.name);
}

Type Generic<Duration>::Make(TypeTable& table) {
    Type type = NativeType<Duration>(Kind::Time, "Duration");
    type.element = &table.Of<Duration::rep>();
    type.native.read = [](const void* object) { return DurationValue(*static_cast<const Duration*>(object)); };
    type.native.write = [](void* object, const Value& from) { *static_cast<Duration*>(object) = DurationOf(from); };
    return type;
}

// clang-format off
Type Generic<Transform>::Make(TypeTable& table) {
    Type type = NativeType<Transform>(Kind::Struct, "Transform");
    TypeBuilder<Transform>(table, type).Description("A scale, then a rotation, then a position")
        .Field("position", &Transform::position).Description("In metres")
        .Field("rotation", &Transform::rotation).Description("Which way it is turned")
        .Field("scale", &Transform::scale).Description("The factor along each of its own axes")
        .Method("ToParent", [](const Transform& own, vec3 point) { return own.ToParent(point); }, {"point"})
            .Description("Where a point inside it lies in the space around it")
        .Method("ToLocal", [](const Transform& own, vec3 point) { return own.ToLocal(point); }, {"point"})
            .Description("Where a point of the space around it lies inside it");
    return type;
}

Type Generic<RandomGenerator>::Make(TypeTable& table) {
    Type type = NativeType<RandomGenerator>(Kind::Struct, "RandomGenerator");
    TypeBuilder<RandomGenerator>(table, type).Description("A stream of random numbers, apart from the world's")
        .Field("state", &RandomGenerator::state).Description("Any number will do as a seed")
        .Method("Fraction", &RandomGenerator::Fraction).Description("From 0 up to, but not including, 1")
        .Method("Between", &RandomGenerator::Between, {"low", "high"}).Description("Both ends are included");
    return type;
}
// clang-format on

}  // namespace tickwork::detail
