#include "script/bind/spawn_options.h"

namespace tickwork::script {
namespace {

using Options = ScriptSpawnOptions;

template <class T>
std::optional<T> IfSet(const Value& value) {
    return value.is_null() ? std::nullopt : std::optional(value.As<T>());
}

template <class T, Value Options::* kMember>
void DescribeOptional(TypeBuilder<Options>& options, const std::string& name, const std::string& description) {
    options.Field(name, kMember, Access::Private)
        .Property(
            name,
            [](const Options& self) {
                if constexpr (std::is_same_v<T, quat>) {
                    return IfSet<quat>(self.*kMember).value_or(quat(1, 0, 0, 0));
                } else {
                    return IfSet<vec3>(self.*kMember).value_or(vec3(0));
                }
            },
            [](Options& self, const T& value) { self.*kMember = value; })
        .Description(description);
}

void Set(Options& self, const std::string& field, const Value& value) {
    if (Value* earlier = self.overrides.Find(field)) {
        *earlier = value;
    } else {
        self.overrides.As<Fields>().emplace_back(field, value);
    }
}

}  // namespace

SpawnOptions ScriptSpawnOptions::ToNative() const {
    return {.name = name,
            .position = IfSet<vec3>(position),
            .rotation = IfSet<quat>(rotation),
            .local_position = IfSet<vec3>(local_position),
            .local_rotation = IfSet<quat>(local_rotation),
            .parent = parent,
            .chunk = chunk,
            .id = id,
            .silent = silent,
            .overrides = overrides.As<Fields>()};
}

void DescribeSpawnOptions(Registry& types) {
    TypeBuilder<Options> options = types.Struct<Options>("SpawnOptions");
    options.Field("name", &Options::name)
        .Description("In place of the prefab's")
        .Field("parent", &Options::parent)
        .Description("What to spawn it under")
        .Field("chunk", &Options::chunk)
        .Description("By default the parent's")
        .Field("id", &Options::id)
        .Description("0 for an automatic one")
        .Field("silent", &Options::silent)
        .Description("No OnEntityCreated until BroadcastCreated")
        .Field("overrides", &Options::overrides, Access::Private)
        .Method("Set", Set, {"field", "value"})
        .Description("Overrides a field, given as key.field or Child/key.field");
    DescribeOptional<vec3, &Options::position>(options, "position",
                                               "In the world, also under a parent. By default the prefab's");
    DescribeOptional<quat, &Options::rotation>(options, "rotation",
                                               "In the world, also under a parent. By default the prefab's");
    DescribeOptional<vec3, &Options::local_position>(options, "local_position",
                                                     "Relative to the parent, in place of position");
    DescribeOptional<quat, &Options::local_rotation>(options, "local_rotation",
                                                     "Relative to the parent, in place of rotation");
}

}  // namespace tickwork::script
