// The physics tick, a line a step.

#include "physics/step.h"

#include <algorithm>

#include "physics/bodies.h"
#include "physics/characters.h"
#include "physics/joints.h"
#include "physics/limits.h"
#include "physics/meetings.h"
#include "physics/platforms.h"
#include "physics/waiting.h"

namespace tickwork::physics {
namespace {

void NoteMove(Simulation& simulation, const Body& body) {
    if (simulation.moves_are_heard) simulation.moves.push_back({OrderOf(body.entity), body.entity});
}

bool HasLoads(const detail::BodyState& state) {
    return PackedBytes(state.force, state.torque, state.angular_impulse, state.pivot, state.force_at_pivot,
                       state.impulse_at_pivot) != std::array<char, 6 * sizeof(vec3)>();
}

void ApplyForces(Simulation& simulation) {
    Drain(simulation.accessed, [&](Slot slot) {
        Body& body = simulation.bodies[slot];
        if (!std::exchange(body.accessed, false) || body.source != Source::RigidBody) return;
        const Self self = SelfOf(body.owner);
        if (HasLoads(Peek<RigidBody>(self)) && SpendLoads(Edit<RigidBody>(self), *body.jolt))
            simulation.solver.bodies().ActivateBody(body.jolt->GetID());
    });
}

std::vector<Slot> AwakeKinematics(Simulation& simulation) {
    std::vector<Slot> slots;
    for (const JPH::BodyID id : simulation.solver.AwakeBodies()) {
        if (simulation.BodyOf(id).role == Role::Kinematic) slots.push_back(id.GetIndex());
    }
    std::ranges::sort(slots);
    return slots;
}

void Sweep(JPH::Body& body, const Pose& to, float dt) {
    constexpr float kSmallTurn = 0.02F;  // The sine of half of it.
    const JPH::Quat rotation = ToJolt(to.rotation).Normalized();
    body.MoveKinematic(ToJolt(to.position), rotation, dt);
    // Jolt finds the angle by an arc cosine, which rounds a slow turn to none.
    const JPH::Vec3 half_turn = (rotation * body.GetRotation().Conjugated()).EnsureWPositive().GetXYZ();
    if (half_turn.Length() < kSmallTurn) body.SetAngularVelocityClamped(half_turn * (2 / dt));
}

/// A kinematic body's velocity moves its entity as a script would, and the body then follows as it always does.
void MoveKinematics(Simulation& simulation) {
    for (const Slot slot : AwakeKinematics(simulation)) {
        const Body& body = simulation.bodies[slot];
        const vec3 offset = glm::clamp(body.seen.velocity, -kFastest, kFastest) * simulation.dt;
        const vec3 turn = glm::clamp(body.seen.angular_velocity, -kFarthest, kFarthest) * simulation.dt;
        const float degrees = glm::length(turn);
        if (offset != vec3(0)) body.entity.Translate(offset);
        if (degrees > 0) body.entity.Rotate(AngleAxis(degrees, turn / degrees));
        if (offset != vec3(0) || degrees > 0) NoteMove(simulation, body);
    }
    Sync(simulation);
    for (const Slot slot : AwakeKinematics(simulation)) {
        Body& body = simulation.bodies[slot];
        body.jolt->ResetMotion();
        const bool coasts = body.seen.velocity != vec3(0) || body.seen.angular_velocity != vec3(0);
        if (body.driven || coasts) body.jolt->ResetSleepTimer();
        if (std::exchange(body.driven, false)) Sweep(*body.jolt, body.seen.pose, simulation.dt);
    }
}

void MoveCharacters(Simulation& simulation) {
    ForEachCharacter(simulation, [&](Slot slot) {
        Body& body = simulation.bodies[slot];
        try {
            StepCharacter(simulation, body);
        } catch (const Error& error) {
            Report(body.owner, error.what());
        }
    });
}

/// Returns those that have just woken or changed, for which Jolt has no contacts to report as lost.
std::vector<Slot> NoteAwakeBodies(Simulation& simulation) {
    const std::int64_t tick = simulation.world.tick();
    std::vector<Slot> unchecked;
    for (const Slot slot : simulation.disturbed) {
        if (simulation.bodies[slot].awake_tick != tick - 1) unchecked.push_back(slot);
    }
    for (const JPH::BodyID id : simulation.solver.AwakeBodies()) {
        Body& body = simulation.BodyOf(id);
        if (std::exchange(body.awake_tick, tick) != tick - 1) unchecked.push_back(id.GetIndex());
        simulation.Disturb(body);
    }
    return unchecked;
}

void WriteBack(Simulation& simulation, Body& body) {
    const Self self = SelfOf(body.owner);
    const JPH::Body& jolt = *body.jolt;
    body.seen.awake = jolt.IsActive();
    if (body.role != Role::Dynamic) {
        const RigidBody& known = Peek<RigidBody>(self);
        if (known.awake == body.seen.awake && known.told_awake == body.seen.awake) return;
    }
    RigidBody& fields = Edit<RigidBody>(self);
    fields.awake = body.seen.awake;
    if (std::exchange(fields.told_awake, fields.awake) != fields.awake)
        simulation.wakings.push_back({OrderOf(body.entity), body.entity, {}, fields.awake});
    if (body.role != Role::Dynamic) return;
    fields.velocity = body.seen.velocity = FromJolt(jolt.GetLinearVelocity());
    fields.angular_velocity = body.seen.angular_velocity = glm::degrees(FromJolt(jolt.GetAngularVelocity()));
    const Pose pose{FromJolt(jolt.GetPosition()), FromJolt(jolt.GetRotation())};
    if (pose == body.seen.pose || (!fields.awake && body.awake_tick != simulation.world.tick())) return;
    WritePose(simulation, body, self, pose);
    NoteMove(simulation, body);
}

void WriteBack(Simulation& simulation) {
    for (const JPH::BodyID id : simulation.solver.AwakeBodies()) simulation.Disturb(simulation.BodyOf(id));
    Tidy(simulation, simulation.disturbed);
    for (const Slot slot : simulation.disturbed) {
        Body& body = simulation.bodies[slot];
        if (body.role == Role::Dynamic || body.role == Role::Kinematic) WriteBack(simulation, body);
    }
    LeaveCarried(simulation);
}

void RecordPaths(Simulation& simulation) {
    const std::int64_t tick = simulation.world.tick();
    Tidy(simulation, simulation.disturbed);
    for (const Slot slot : simulation.disturbed) {
        Body& body = simulation.bodies[slot];
        body.earlier = std::exchange(body.settled, body.seen.pose);
        body.moved_tick = tick;
    }
}

void Settle(Simulation& simulation) {
    for (const Slot slot : simulation.disturbed) {
        Body& body = simulation.bodies[slot];
        simulation.Mark(body);
        body.disturbed = body.placed = false;
    }
    simulation.disturbed.clear();
    simulation.added_since_step = 0;
}

template <class Tell>
void TellEach(std::vector<Notice>& notices, Tell tell) {
    std::ranges::stable_sort(notices, {}, &Notice::order);
    std::ranges::for_each(notices, tell);
    notices.clear();
}

}  // namespace

bool SpendLoads(detail::BodyState& state, JPH::Body& jolt) {
    const detail::BodyState loads = std::exchange(state, {.told_awake = state.told_awake});
    const vec3 lever = loads.pivot - FromJolt(jolt.GetCenterOfMassPosition());
    const vec3 force = loads.force + loads.force_at_pivot;
    const vec3 torque = loads.torque + glm::cross(lever, loads.force_at_pivot);
    const vec3 twist = loads.angular_impulse + glm::cross(lever, loads.impulse_at_pivot);
    if (!jolt.IsDynamic() || (force == vec3(0) && torque == vec3(0) && twist == vec3(0))) return false;
    const auto bounded = [](vec3 load) { return ToJolt(glm::clamp(load, -kStrongest, kStrongest)); };
    jolt.AddForce(bounded(force));
    jolt.AddTorque(bounded(torque));
    jolt.AddAngularImpulse(bounded(twist));
    return true;
}

void Step(Simulation& simulation) {
    Flush(simulation);
    simulation.stale_joints.clear();
    ApplyForces(simulation);
    MoveKinematics(simulation);
    MeasureStrides(simulation);
    MoveCharacters(simulation);
    const std::vector<HeldBody> held = HoldWaitingBodies(simulation, simulation.solver.AwakeBodies());
    const std::vector<Slot> unchecked = NoteAwakeBodies(simulation);
    const bool had_room = simulation.solver.Step(simulation.dt);
    ReleaseHeldBodies(simulation, held);
    WriteBack(simulation);
    FindContacts(simulation, unchecked);
    MeasureJoints(simulation);
    Sync(simulation);  // Triggers and other bodies follow the entities that moved.
    RecordPaths(simulation);
    FindTouches(simulation);
    Settle(simulation);
    if (had_room) return;
    Fail(
        "there is no room for more than {} contacts, so bodies may fall through each other; raise "
        "physics.max_contacts in tickwork.yaml",
        simulation.world.project().Settings<PhysicsSettings>().max_contacts);
}

void Announce(Simulation& simulation) {
    simulation.contacts.Announce();
    simulation.touches.Announce();
    TellEach(simulation.breaks,
             [](const Notice& notice) { Notify<Callback::JointBreak>(notice.entity, Audience::Active, notice.other); });
    TellEach(simulation.wakings, [](const Notice& notice) {
        Notify<Callback::PhysicsActive>(notice.entity, Audience::Active, notice.awake);
    });
    TellEach(simulation.moves,
             [](const Notice& notice) { Notify<Callback::PhysicsMove>(notice.entity, Audience::Active); });
}

}  // namespace tickwork::physics
