#include "physics/joints.h"

#include <algorithm>

#include "base/fail.h"
#include "physics/constraints.h"
#include "physics/group_filter.h"
#include "physics/jolt_bodies.h"

namespace tickwork::physics {
namespace {

template <class Visit>
void ForEachEnd(Simulation& simulation, const ActiveJoint& active, Visit visit) {
    visit(simulation.bodies[active.slot], active.other_slot);
    if (active.other_slot != kNoSlot) visit(simulation.bodies[active.other_slot], active.slot);
}

JPH::Body& JoltBodyAt(const Simulation& simulation, Slot slot) {
    return slot == kNoSlot ? JPH::Body::sFixedToWorld : *simulation.bodies[slot].jolt;
}

void WakeEnds(Simulation& simulation, const ActiveJoint& active) {
    ForEachEnd(simulation, active, [&](const Body& body, Slot /*other*/) { Wake(simulation, body); });
}

/// A slow motor would otherwise be taken for rest.
bool IsDriving(const Joint& joint) {
    constexpr float kAtLimit = 0.001F;
    const float left = joint.motor_speed > 0 ? joint.max_limit - joint.position : joint.position - joint.min_limit;
    return joint.motor_force > 0 && joint.motor_speed != 0 && left > kAtLimit;
}

void Release(Simulation& simulation, JointId id, ActiveJoint& active) {
    if (active.constraint == nullptr) return;
    WakeEnds(simulation, active);
    Disengage(simulation, id, active);
}

bool IsFitted(const Joint& joint) { return joint.fitted && joint.fitted_to == joint.other; }

void FollowFields(Simulation& simulation, JointId id, ActiveJoint& active) {
    simulation.Mark(active);
    const Joint& joint = Peek<Joint>(active.owner);
    const Entity entity = active.owner.entity();
    if (joint.broken || !active.owner.alive()) return Release(simulation, id, active);
    if (joint.other == entity) Fail("a joint's `other` cannot be its own entity");
    if (!IsFitted(joint)) Fit(Edit<Joint>(active.owner), entity);
    const Slot slot = simulation.NodeOf(entity).solid;
    const Slot other_slot = joint.other.alive() ? simulation.NodeOf(joint.other).solid : kNoSlot;
    if (slot == kNoSlot || (other_slot == kNoSlot && !joint.fitted_to_world)) {
        if (joint.other.alive() || joint.fitted_to_world) simulation.waiting_joints.insert(id);
        return Release(simulation, id, active);
    }

    const Digest form = DigestOf(joint.kind, joint.anchor, joint.other_anchor, joint.axis, joint.collide,
                                 joint.rest_position, joint.rest_rotation, slot, other_slot);
    const Digest tuning = DigestOf(joint.min_limit, joint.max_limit, joint.motor_speed, joint.motor_force,
                                   joint.break_force, joint.break_torque);
    if (active.constraint != nullptr && form == active.form && tuning == active.tuning) return;
    Vet(active.owner);
    const bool reformed = active.constraint == nullptr || form != active.form;
    if (reformed) Release(simulation, id, active);
    active.form = form;
    active.tuning = tuning;
    active.slot = slot;
    active.other_slot = other_slot;
    active.exempts = !joint.collide && other_slot != kNoSlot;
    active.settings = SettingsOf(joint, entity, JoltBodyAt(simulation, slot), JoltBodyAt(simulation, other_slot));
    if (reformed) Engage(simulation, id, active);
    Tune(*active.constraint, active.settings);
    WakeEnds(simulation, active);
}

}  // namespace

void Fit(Joint& joint, Entity entity) {
    if (IsFitted(joint)) return;
    joint.fitted = true;
    joint.fitted_to = joint.other;
    joint.fitted_to_world = joint.other == Entity();
    Transform frame;
    if (joint.other.alive()) frame = {joint.other.position(), joint.other.rotation()};
    const Transform rest = frame.ToLocal(entity.world_transform());
    joint.rest_position = rest.position;
    joint.rest_rotation = rest.rotation;
}

void AddJoint(Simulation& simulation, const Component& owner, JointId id) {
    if (simulation.free_joint_indices.empty()) {
        simulation.free_joint_indices.insert(static_cast<std::uint32_t>(simulation.joint_ids.size()));
        simulation.joint_ids.push_back(kNoJoint);
    }
    RegisterJoint(simulation, owner, id, *simulation.free_joint_indices.begin());
    simulation.stale_joints.insert(id);
}

void RemoveJoint(Simulation& simulation, const Component& owner) {
    const std::vector<JointId>& joints = simulation.NodeOf(owner.entity()).joints;
    const auto found = std::ranges::find(joints, owner, [&](JointId id) { return simulation.joints.at(id).owner; });
    if (found == joints.end()) return;
    Release(simulation, *found, simulation.joints.at(*found));
    UnregisterJoint(simulation, *found);
}

ActiveJoint& RegisterJoint(Simulation& simulation, const Component& owner, JointId id, std::uint32_t index) {
    assert(simulation.joint_ids[index] == kNoJoint);
    simulation.free_joint_indices.erase(index);
    simulation.joint_ids[index] = id;
    simulation.NodeOf(Entity(owner.owner_handle())).joints.push_back(id);
    ActiveJoint& active = simulation.joints[id] = {owner, index};
    simulation.Mark(active);
    return active;
}

void UnregisterJoint(Simulation& simulation, JointId id) {
    ActiveJoint& active = simulation.joints.at(id);
    Disengage(simulation, id, active);
    simulation.Mark(active);
    simulation.joint_ids[active.index] = kNoJoint;
    simulation.free_joint_indices.insert(active.index);
    std::erase(simulation.NodeOf(Entity(active.owner.owner_handle())).joints, id);
    simulation.joints.erase(id);
    simulation.stale_joints.erase(id);
    simulation.waiting_joints.erase(id);
}

void Engage(Simulation& simulation, JointId id, ActiveJoint& active) {
    assert(active.constraint == nullptr);
    active.constraint =
        MakeConstraint(active.settings, JoltBodyAt(simulation, active.slot), JoltBodyAt(simulation, active.other_slot));
    active.constraint->SetConstraintPriority(id);  // Or the order would be that of Jolt's list, which removal shuffles.
    simulation.solver.system.AddConstraint(active.constraint);
    if (simulation.exemptions == nullptr) {
        // Only joined bodies have the filter, each with its slot as its group.
        simulation.exemptions = MakeGroupFilter([&simulation](Slot slot, Slot other) {
            return std::ranges::count(simulation.bodies[slot].exempt, other) == 0;
        });
    }
    ForEachEnd(simulation, active, [&](Body& body, Slot other) {
        simulation.NodeOf(body.entity).holding.push_back(id);
        if (!active.exempts) return;
        body.exempt.push_back(other);
        body.jolt->SetCollisionGroup({simulation.exemptions, simulation.SlotOf(body), 0});
    });
}

void Disengage(Simulation& simulation, JointId id, ActiveJoint& active) {
    if (active.constraint == nullptr) return;
    simulation.Mark(active);
    simulation.solver.system.RemoveConstraint(active.constraint);
    ForEachEnd(simulation, active, [&](Body& body, Slot other) {
        std::erase(simulation.NodeOf(body.entity).holding, id);
        if (active.exempts) body.exempt.erase(std::ranges::find(body.exempt, other));
    });
    active = {active.owner, active.index};
}

void TouchJoints(Simulation& simulation, Entity entity) {
    const std::vector<JointId>& joints = simulation.NodeOf(entity).joints;
    simulation.stale_joints.insert(joints.begin(), joints.end());
}

void ReleaseJoints(Simulation& simulation, const Body& body) {
    if (body.role == Role::Trigger) return;
    for (const JointId id : std::vector(simulation.NodeOf(body.entity).holding)) {
        Release(simulation, id, simulation.joints.at(id));
        simulation.stale_joints.insert(id);
    }
}

void WakeJoined(Simulation& simulation, const Body& body) {
    if (body.role == Role::Trigger) return;
    for (const JointId id : simulation.NodeOf(body.entity).holding) WakeEnds(simulation, simulation.joints.at(id));
}

void SyncJoints(Simulation& simulation) {
    // They stay listed until the next step, since whoever reached one may still write to it.
    for (const JointId id : simulation.stale_joints) {
        ActiveJoint& active = simulation.joints.at(id);
        try {
            FollowFields(simulation, id, active);
        } catch (const Error& error) {
            Report(active.owner, error.what());
        }
    }
}

void MeasureJoints(Simulation& simulation) {
    for (auto& [id, active] : simulation.joints) {
        if (active.constraint == nullptr) continue;
        // One whose bodies have only just fallen asleep took part in the step too.
        ForEachEnd(simulation, active, [&, &solved = active](const Body& body, Slot /*other*/) {
            if (body.disturbed) simulation.Mark(solved);
        });
        if (!active.constraint->IsActive()) continue;
        Joint& joint = Edit<Joint>(active.owner);
        const Strain strain = StrainOf(*active.constraint);
        joint.position = strain.position;
        joint.force = strain.linear / simulation.dt;
        if (IsDriving(joint)) ForEachEnd(simulation, active, [](const Body& body, Slot /*other*/) { KeepAwake(body); });
        const auto exceeds = [](float load, float limit) { return limit > 0 && load > limit; };
        if (!exceeds(joint.force, joint.break_force) && !exceeds(strain.angular / simulation.dt, joint.break_torque))
            continue;
        joint.broken = true;
        Release(simulation, id, active);
        const Entity entity = active.owner.entity();
        simulation.breaks.push_back({OrderOf(entity), entity, joint.other});
        if (!joint.fitted_to_world) simulation.breaks.push_back({OrderOf(joint.other), joint.other, entity});
    }
}

}  // namespace tickwork::physics
