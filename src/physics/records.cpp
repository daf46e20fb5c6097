#include "physics/records.h"

#include "physics/bodies.h"
#include "physics/joints.h"
#include "physics/jolt_bodies.h"

namespace tickwork::physics {
namespace {

void WriteOwner(const Component& owner, Tape& tape) {
    tape.Write(Store(Entity(owner.owner_handle())));
    tape.Write(owner.key_symbol());
}

Component ReadOwner(const Simulation& simulation, Tape& tape) {
    const Entity entity = EntityIn(simulation.world, tape.Next<StoredEntity>());
    return {entity, tape.Next<std::uint32_t>()};
}

void WriteRider(const Rider& rider, Tape& tape) {
    tape.Write(Store(rider.parent));
    tape.Write(PackedBytes(rider.parent_transform, rider.inherited, rider.platform));
}

Rider ReadRider(const Simulation& simulation, Tape& tape) {
    return {EntityIn(simulation.world, tape.Next<StoredEntity>()), tape.Next<Transform>(), tape.Next<vec3>(),
            tape.Next<Slot>()};
}

void WriteProperties(const BodyProperties& seen, Tape& tape) {
    tape.Write(PackedBytes(seen.form, seen.tuning, seen.pose, seen.velocity, seen.angular_velocity, seen.awake));
}

BodyProperties ReadProperties(Tape& tape) {
    return {tape.Next<Digest>(), tape.Next<Digest>(), tape.Next<Pose>(),
            tape.Next<vec3>(),   tape.Next<vec3>(),   tape.Next<bool>()};
}

/// Calls `visit` on each member of ConstraintSettings, whose padding a record must not hold.
template <class Settings, class Visit>
void ForEachSetting(Settings& settings, Visit visit) {
    auto& [other, own, far_point] = settings.frames;
    std::apply(
        [&](auto&... member) { (visit(member), ...); },
        std::tie(other.point, other.axis, other.normal, own.point, own.axis, own.normal, far_point, settings.kind,
                 settings.min_limit, settings.max_limit, settings.motor_speed, settings.motor_force));
}

void ReadConstraint(Simulation& simulation, JointId id, ActiveJoint& joint, Tape& tape) {
    const auto form = tape.Next<Digest>();
    if (form != joint.form) Disengage(simulation, id, joint);
    joint.form = form;
    tape.Read(joint.tuning);
    tape.Read(joint.slot);
    tape.Read(joint.other_slot);
    tape.Read(joint.exempts);
    ForEachSetting(joint.settings, [&](auto& member) { tape.Read(member); });
    if (joint.constraint == nullptr) Engage(simulation, id, joint);
    Tune(*joint.constraint, joint.settings);
    joint.constraint->RestoreState(tape);
}

}  // namespace

void SaveJoltState(const Simulation& simulation, const Body& body, Tape& tape) {
    tape.WriteSection([&] {
        simulation.solver.system.SaveBodyState(*body.jolt, tape);
        if (body.walker != nullptr) body.walker->SaveState(tape);
    });
}

void RestoreJoltState(Simulation& simulation, Body& body, std::span<const std::uint8_t> section) {
    Tape tape(section);
    simulation.solver.system.RestoreBodyState(*body.jolt, tape);
    if (body.walker != nullptr) body.walker->RestoreState(tape);
}

void WriteBodyRecord(const Simulation& simulation, Slot slot, Tape& tape) {
    const Body& body = simulation.bodies[slot];
    assert((body.jolt == nullptr) == (body.form == nullptr));
    tape.Write(body.sequence);
    if (body.jolt == nullptr) return;
    WriteOwner(body.owner, tape);
    WriteProperties(body.seen, tape);
    tape.Write(body.source);
    tape.Write(body.tuning);
    ForEachMember(body, [&](const auto& member) { tape.Write(member); });
    tape.WriteList(body.contacts);
    tape.WriteList(body.overlaps);
    if (body.source == Source::Character) WriteRider(body.rider, tape);
    SaveJoltState(simulation, body, tape);
}

bool ReadBodyRecord(Simulation& simulation, Slot slot, std::shared_ptr<const BodyForm> form, Tape& tape) {
    Body& body = simulation.bodies[slot];
    const auto sequence = tape.Next<std::uint8_t>();
    if (form == nullptr) {
        DiscardBody(simulation, body);
        simulation.free_slots.insert(slot);
        body.sequence = sequence;
        return false;
    }

    const Component owner = ReadOwner(simulation, tape);
    const BodyProperties seen = ReadProperties(tape);
    const bool stays =
        body.jolt != nullptr && body.sequence == sequence && body.owner == owner && body.seen.form == seen.form;
    if (!stays) DiscardBody(simulation, body);
    if (body.role == Role::Static && body.seen.pose != seen.pose) simulation.static_digest.reset();
    const bool was_disturbed = body.disturbed;
    body.seen = seen;
    tape.Read(body.source);
    tape.Read(body.tuning);
    ForEachMember(body, [&](auto& member) { tape.Read(member); });
    if (body.disturbed && !was_disturbed) simulation.disturbed.push_back(slot);
    tape.ReadList(body.contacts);
    tape.ReadList(body.overlaps);
    if (body.source == Source::Character) body.rider = ReadRider(simulation, tape);
    if (stays) {
        ApplyTuning(body);
        return false;
    }

    body.owner = owner;
    body.entity = Entity(owner.owner_handle());
    body.sequence = sequence;
    body.form = std::move(form);
    CreateJoltBody(simulation, body);
    Register(simulation, body);
    return true;
}

void DiscardBody(Simulation& simulation, Body& body) {
    if (body.jolt == nullptr) return;
    if (body.role != Role::Trigger) {
        const std::vector<JointId>& holding = simulation.NodeOf(body.entity).holding;
        while (!holding.empty()) Disengage(simulation, holding.back(), simulation.joints.at(holding.back()));
    }
    DestroyJoltBody(simulation, body);
    Unregister(simulation, body);
}

void WriteJointRecord(const Simulation& simulation, std::uint32_t index, Tape& tape) {
    const JointId id = simulation.joint_ids[index];
    tape.Write(id);
    if (id == kNoJoint) return;
    const ActiveJoint& joint = simulation.joints.at(id);
    WriteOwner(joint.owner, tape);
    tape.Write(simulation.waiting_joints.contains(id));
    tape.Write(joint.constraint != nullptr);
    if (joint.constraint == nullptr) return;
    tape.Write(PackedBytes(joint.form, joint.tuning, joint.slot, joint.other_slot, joint.exempts));
    ForEachSetting(joint.settings, [&](const auto& member) { tape.Write(member); });
    joint.constraint->SaveState(tape);
}

void ReadJointRecord(Simulation& simulation, std::uint32_t index, Tape& tape) {
    const auto id = tape.Next<JointId>();
    const Component owner = id == kNoJoint ? Component() : ReadOwner(simulation, tape);
    const JointId former = simulation.joint_ids[index];
    if (former != kNoJoint && (former != id || simulation.joints.at(former).owner != owner))
        UnregisterJoint(simulation, former);
    if (id == kNoJoint) {
        simulation.free_joint_indices.insert(index);
        return;
    }

    if (simulation.joint_ids[index] == kNoJoint) {
        // In the future that is being undone, the id may have gone to a joint whose record is yet to be read.
        if (simulation.joints.contains(id)) UnregisterJoint(simulation, id);
        RegisterJoint(simulation, owner, id, index);
    }
    if (tape.Next<bool>()) {
        simulation.waiting_joints.insert(id);
    } else {
        simulation.waiting_joints.erase(id);
    }
    ActiveJoint& joint = simulation.joints.at(id);
    if (tape.Next<bool>()) {
        ReadConstraint(simulation, id, joint, tape);
    } else {
        Disengage(simulation, id, joint);
    }
}

}  // namespace tickwork::physics
