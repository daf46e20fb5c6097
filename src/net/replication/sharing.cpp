#include "net/replication/sharing.h"

#include <array>

#include "base/fail.h"
#include "base/text.h"
#include "net/replication/values.h"
#include "tickwork/model/model.h"
#include "tickwork/physics/components.h"

namespace tickwork::net {
namespace {

constexpr auto kAnimatorFields = std::to_array<std::string_view>({"clip", "loop", "speed", "layers", "moving", "over"});
constexpr auto kBodyFields = std::to_array<std::string_view>({"velocity", "angular_velocity"});
constexpr auto kCharacterFields = std::to_array<std::string_view>(
    {"wanted_velocity", "velocity", "on_ground", "ground_normal", "drift", "jump_speed"});
constexpr auto kMoverFields = std::to_array<std::string_view>(
    {"max_speed", "acceleration", "turn_rate", "gait", "moving", "turning", "stuck", "goal", "beyond", "within",
     "velocity", "facing_point", "detour", "look_in", "nearest", "stalled"});
constexpr auto kFinderFields =
    std::to_array<std::string_view>({"moving", "patrolling", "goal", "ahead", "beyond", "least_remaining", "stalled",
                                     "reconsider_in", "setbacks", "stop", "backwards", "wait"});
constexpr auto kMachineFields = std::to_array<std::string_view>(
    {"state_name", "sub_state_name", "previous_state_name", "previous_sub_state_name", "next_state_name",
     "next_sub_state_name", "sub_state_requested", "entered_at", "timers"});

/// An Animator walks from such a time to its clip, lap by lap.
void CheckLayers(const Value::List& layers) {
    constexpr std::size_t kMostLayers = 8;
    constexpr double kLongestClip = 86'400;  // seconds
    const auto is_impossible = [](const Value& layer) {
        const double seconds = ToSeconds(Duration(layer["time"].AsInteger()));
        return seconds < 0 || seconds > kLongestClip;
    };
    if (layers.size() > kMostLayers || std::ranges::any_of(layers, is_impossible)) Fail("an animation is impossible");
}

}  // namespace

TypeAndField ListedField(const detail::ProjectData& project, std::string_view listed) {
    const std::size_t dot = listed.find('.');
    if (dot == std::string_view::npos) Fail("expected a type and a field, such as Model.color, not '{}'", listed);
    const std::string_view name = listed.substr(0, dot);
    const ComponentType* type = project.FindType(name);
    if (type == nullptr) Fail("unknown component type '{}'{}", name, SuggestKey(name, project.types_by_name));
    const Field& field = type->RequireField(listed.substr(dot + 1));
    if (field.access == Access::Private) Fail("{} is private", listed);
    if (const Type* culprit = Untravelled(*field.type))
        Fail("{} cannot be sent, since it holds a {}", listed, culprit->name);
    return {type, &field};
}

std::optional<Sharing> BuiltInSharing(const detail::ProjectData& project, const ComponentType& type,
                                      const Field& field) {
    const auto is = [&](const ComponentType& base, const auto& names) {
        return IsA(type, base) && std::ranges::count(names, field.name) > 0;
    };
    if (is(TypeFor<Animator>(project), kAnimatorFields)) return Sharing::Cue;
    if (is(TypeFor<RigidBody>(project), kBodyFields) || is(TypeFor<Character>(project), kCharacterFields))
        return Sharing::Motion;
    // By name, since a project may lack these types.
    const auto is_named = [&](std::string_view name, const auto& names) {
        const ComponentType* base = project.FindType(name);
        return base != nullptr && !base->backend && is(*base, names);
    };
    if (is_named("CharMover", kMoverFields) || is_named("PathFinder", kFinderFields) ||
        is_named("StateMachine", kMachineFields))
        return Sharing::Motion;
    return std::nullopt;
}

void VetPart(World& world, const ComponentType& type, const Description::Part& part) {
    if (part.field >= type.fields.size()) Fail("{} has no field {}", type.name, part.field);
    const Field& field = type.fields[part.field];
    if (field.access == Access::Private && !field.attributes.replicated &&
        !BuiltInSharing(world.project().data(), type, field))
        Fail("{}.{} is private", type.name, field.name);
    DecodePart(world, type, part.field, part.bytes);
}

Value DecodePart(World& world, const ComponentType& type, std::uint32_t field, std::string_view bytes) {
    Value value = DecodeField(world, *type.fields[field].type, bytes);
    if (type.fields[field].name == "layers" && IsA(type, TypeFor<Animator>(world.project().data())))
        CheckLayers(value.As<Value::List>());
    return value;
}

}  // namespace tickwork::net
