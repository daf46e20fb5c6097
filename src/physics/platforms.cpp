#include "physics/platforms.h"

#include "physics/limits.h"
#include "world/modules.h"

namespace tickwork::physics {
namespace {

/// A platform that rests for longer starts afresh.
constexpr Duration kLongestStride = std::chrono::milliseconds(500);

Duration TickDuration(const Simulation& simulation) {
    return Duration(Duration::period::den / simulation.world.project().settings().tick_rate);
}

Entity RootOf(Entity entity) {
    while (entity.parent() != Entity()) entity = entity.parent();
    return entity;
}

/// Null unless the saved slot holds a body of that role.
Body* SavedBody(Simulation& simulation, const Value& slot, Role role) {
    if (slot.AsInteger() < 0 || slot.AsInteger() >= std::ssize(simulation.bodies)) return nullptr;
    Body& body = simulation.bodies[static_cast<Slot>(slot.AsInteger())];
    return body.jolt != nullptr && body.role == role ? &body : nullptr;
}

}  // namespace

void NotePlatformMoved(Simulation& simulation, const Body& platform) {
    if (detail::InTick(simulation.world)) {
        simulation.strides.erase(simulation.SlotOf(platform));
        return;
    }
    const Duration now = detail::ExactTime(simulation.world);
    const Stride first{.swept = now - TickDuration(simulation)};
    simulation.strides.try_emplace(simulation.SlotOf(platform), first).first->second.moved = now;
}

void MeasureStrides(Simulation& simulation) {
    const Duration tick = TickDuration(simulation);
    for (auto& [slot, stride] : simulation.strides) {
        stride.left -= tick;
        if (stride.moved <= stride.swept) continue;
        const JPH::Body& jolt = *simulation.bodies[slot].jolt;
        stride.left = stride.moved - std::exchange(stride.swept, stride.moved);
        const auto share = static_cast<float>(ToSeconds(tick) / ToSeconds(stride.left));
        stride.velocity = FromJolt(jolt.GetLinearVelocity()) * share;
        stride.spin = FromJolt(jolt.GetAngularVelocity()) * share;
    }
    std::erase_if(simulation.strides, [](const auto& entry) { return entry.second.left < -kLongestStride; });
}

vec3 StrideCorrection(const Simulation& simulation, const Body& platform, vec3 point) {
    const auto found = simulation.strides.find(simulation.SlotOf(platform));
    if (found == simulation.strides.end() || found->second.left <= Duration()) return vec3(0);
    const Stride& stride = found->second;
    const JPH::Body& jolt = *platform.jolt;
    const vec3 lever = point - FromJolt(jolt.GetCenterOfMassPosition());
    return stride.velocity - FromJolt(jolt.GetLinearVelocity()) +
           glm::cross(stride.spin - FromJolt(jolt.GetAngularVelocity()), lever);
}

void RememberParent(Body& character) {
    Rider& rider = character.rider;
    rider.parent = character.entity.parent();
    if (rider.parent != Entity()) rider.parent_transform = rider.parent.world_transform();
}

void FollowParent(Body& character) {
    Rider& rider = character.rider;
    const Rider before = rider;
    RememberParent(character);
    if (rider.parent != before.parent || rider.parent_transform == before.parent_transform) return;
    const vec3 position = character.seen.pose.position;
    const vec3 way = rider.parent_transform.ToParent(before.parent_transform.ToLocal(position)) - position;
    if (IsWithin(way, kFarthest)) rider.inherited += way;
}

void RememberPlatform(Simulation& simulation, Body& character) {
    Rider& rider = character.rider;
    const JPH::BodyID ground = character.walker->GetGroundBodyID();
    if (character.entity.parent() == Entity()) {
        rider.platform = kNoSlot;
    } else if (character.walker->IsSupported() && !ground.IsInvalid()) {
        rider.platform = simulation.BodyOf(ground).role == Role::Kinematic ? ground.GetIndex() : kNoSlot;
    }
}

bool IsCarriedTwice(const Simulation& simulation, const Body& character) {
    if (character.rider.platform == kNoSlot) return false;
    const Body& platform = simulation.bodies[character.rider.platform];
    if (platform.role != Role::Kinematic || RootOf(platform.entity) != RootOf(character.entity)) return false;
    return !platform.jolt->GetLinearVelocity().IsNearZero() || !platform.jolt->GetAngularVelocity().IsNearZero();
}

Value SavePlatforms(const Simulation& simulation) {
    Value::List strides;
    for (const auto& [slot, stride] : simulation.strides) {
        strides.emplace_back(Fields{{"body", slot},
                                    {"moved", stride.moved.count()},
                                    {"swept", stride.swept.count()},
                                    {"left", stride.left.count()},
                                    {"velocity", stride.velocity},
                                    {"spin", stride.spin}});
    }
    Value::List riders;
    for (const Slot slot : simulation.characters) {
        const Rider& rider = simulation.bodies[slot].rider;
        if (rider.platform == kNoSlot && rider.inherited == vec3(0)) continue;
        riders.emplace_back(Fields{{"body", slot}, {"platform", rider.platform}, {"inherited", rider.inherited}});
    }
    if (strides.empty() && riders.empty()) return {};
    return Fields{{"strides", std::move(strides)}, {"riders", std::move(riders)}};
}

void LoadPlatforms(Simulation& simulation, const Value& state) {
    const auto time = [](const Value& saved) {
        constexpr std::int64_t kLatest = std::int64_t{1} << 61U;
        if (saved.AsInteger() < -kLatest || saved.AsInteger() > kLatest) Fail("a platform's time is impossible");
        return Duration(saved.AsInteger());
    };
    for (const Value& saved : state["strides"].As<Value::List>()) {
        const Body* body = SavedBody(simulation, saved["body"], Role::Kinematic);
        if (body == nullptr) continue;
        simulation.strides[simulation.SlotOf(*body)] = {
            time(saved["moved"]), time(saved["swept"]), time(saved["left"]),
            Checked(saved["velocity"].As<vec3>(), kStrongest, "a platform's velocity"),
            Checked(saved["spin"].As<vec3>(), kStrongest, "a platform's spin")};
    }
    for (const Value& saved : state["riders"].As<Value::List>()) {
        Body* body = SavedBody(simulation, saved["body"], Role::Character);
        if (body == nullptr) continue;
        const std::int64_t platform = saved["platform"].AsInteger();
        if (platform >= 0 && platform < std::ssize(simulation.bodies))
            body->rider.platform = static_cast<Slot>(platform);
        body->rider.inherited = Checked(saved["inherited"].As<vec3>(), kStrongest, "a rider's way");
    }
}

}  // namespace tickwork::physics
