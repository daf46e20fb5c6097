#include "physics/joints.h"

#include <algorithm>

#include "base/fail.h"
#include "physics/constraints.h"
#include "physics/group_filter.h"
#include "physics/jolt_bodies.h"

namespace tickwork::physics {
namespace {

template <class Visit>
void ForEachEnd(Simulation& simulation, const Tie& tie, Visit visit) {
    visit(simulation.bodies[tie.slot], tie.other_slot);
    if (tie.other_slot != kNoSlot) visit(simulation.bodies[tie.other_slot], tie.slot);
}

void WakeEnds(Simulation& simulation, const Tie& tie) {
    ForEachEnd(simulation, tie, [&](const Body& body, Slot /*other*/) { Wake(simulation, body); });
}

/// A slow motor would otherwise be taken for rest.
bool IsDriving(const Joint& joint) {
    constexpr float kAtLimit = 0.001F;
    const float left = joint.motor_speed > 0 ? joint.max_limit - joint.position : joint.position - joint.min_limit;
    return joint.motor_force > 0 && joint.motor_speed != 0 && left > kAtLimit;
}

void Engage(Simulation& simulation, TieId id, Tie& tie) {
    tie.constraint->SetConstraintPriority(id);  // Or the order would be that of Jolt's list, which removal shuffles.
    simulation.solver.system.AddConstraint(tie.constraint);
    if (simulation.exemptions == nullptr) {
        // Only joined bodies have the filter, each with its slot as its group.
        simulation.exemptions = MakeGroupFilter([&simulation](Slot slot, Slot other) {
            return std::ranges::count(simulation.bodies[slot].exempt, other) == 0;
        });
    }
    ForEachEnd(simulation, tie, [&](Body& body, Slot other) {
        simulation.NodeOf(body.entity).holding.push_back(id);
        if (!tie.exempts) return;
        body.exempt.push_back(other);
        body.jolt->SetCollisionGroup({simulation.exemptions, simulation.SlotOf(body), 0});
    });
}

void Release(Simulation& simulation, TieId id, Tie& tie) {
    if (tie.constraint == nullptr) return;
    WakeEnds(simulation, tie);
    simulation.solver.system.RemoveConstraint(tie.constraint);
    ForEachEnd(simulation, tie, [&](Body& body, Slot other) {
        std::erase(simulation.NodeOf(body.entity).holding, id);
        if (tie.exempts) body.exempt.erase(std::ranges::find(body.exempt, other));
    });
    tie = {tie.owner};
}

void FollowFields(Simulation& simulation, TieId id, Tie& tie) {
    Joint& joint = Peek<Joint>(tie.owner);
    const Entity entity = tie.owner.entity();
    if (joint.broken || !tie.owner.alive()) return Release(simulation, id, tie);
    if (joint.other == entity) Fail("a joint's `other` cannot be its own entity");
    Fit(joint, entity);
    const Slot slot = simulation.NodeOf(entity).solid;
    const Slot other_slot = joint.other.alive() ? simulation.NodeOf(joint.other).solid : kNoSlot;
    if (slot == kNoSlot || (other_slot == kNoSlot && !joint.fitted_to_world)) {
        if (joint.other.alive() || joint.fitted_to_world) simulation.waiting_ties.insert(id);
        return Release(simulation, id, tie);
    }

    const Digest form = DigestOf(joint.kind, joint.anchor, joint.other_anchor, joint.axis, joint.collide,
                                 joint.rest_position, joint.rest_rotation, slot, other_slot);
    const Digest tuning = DigestOf(joint.min_limit, joint.max_limit, joint.motor_speed, joint.motor_force,
                                   joint.break_force, joint.break_torque);
    if (tie.constraint != nullptr && form == tie.form && tuning == tie.tuning) return;
    Vet(tie.owner);
    JPH::Body& body = *simulation.bodies[slot].jolt;
    JPH::Body& other = other_slot == kNoSlot ? JPH::Body::sFixedToWorld : *simulation.bodies[other_slot].jolt;
    const Frames frames = FramesOf(joint, entity, body, other);
    if (tie.constraint == nullptr || form != tie.form) {
        Release(simulation, id, tie);
        tie = {tie.owner,
               form,
               tuning,
               MakeConstraint(joint, frames, body, other),
               slot,
               other_slot,
               !joint.collide && other_slot != kNoSlot};
        Engage(simulation, id, tie);
    }
    tie.tuning = tuning;
    Tune(*tie.constraint, joint, frames);
    WakeEnds(simulation, tie);
}

}  // namespace

void Fit(Joint& joint, Entity entity) {
    if (joint.fitted && joint.fitted_to == joint.other) return;
    joint.fitted = true;
    joint.fitted_to = joint.other;
    joint.fitted_to_world = joint.other == Entity();
    Transform frame;
    if (joint.other.alive()) frame = {joint.other.position(), joint.other.rotation()};
    const Transform rest = frame.ToLocal(entity.world_transform());
    joint.rest_position = rest.position;
    joint.rest_rotation = rest.rotation;
}

void AddJoint(Simulation& simulation, const Component& owner, TieId id) {
    simulation.ties[id].owner = owner;
    simulation.NodeOf(owner.entity()).joints.push_back(id);
    simulation.stale_ties.insert(id);
}

void RemoveJoint(Simulation& simulation, const Component& owner) {
    std::vector<TieId>& joints = simulation.NodeOf(owner.entity()).joints;
    const auto found = std::ranges::find(joints, owner, [&](TieId id) { return simulation.ties.at(id).owner; });
    if (found == joints.end()) return;
    const TieId id = *found;
    joints.erase(found);
    Release(simulation, id, simulation.ties.at(id));
    simulation.ties.erase(id);
    simulation.stale_ties.erase(id);
    simulation.waiting_ties.erase(id);
}

void TouchJoints(Simulation& simulation, Entity entity) {
    const std::vector<TieId>& joints = simulation.NodeOf(entity).joints;
    simulation.stale_ties.insert(joints.begin(), joints.end());
}

void ReleaseJoints(Simulation& simulation, const Body& body) {
    if (body.role == Role::Trigger) return;
    for (const TieId id : std::vector(simulation.NodeOf(body.entity).holding)) {
        Release(simulation, id, simulation.ties.at(id));
        simulation.stale_ties.insert(id);
    }
}

void WakeJoined(Simulation& simulation, const Body& body) {
    if (body.role == Role::Trigger) return;
    for (const TieId id : simulation.NodeOf(body.entity).holding) WakeEnds(simulation, simulation.ties.at(id));
}

void SyncJoints(Simulation& simulation) {
    // They stay listed until the next step, since whoever reached one may still write to it.
    for (const TieId id : simulation.stale_ties) {
        Tie& tie = simulation.ties.at(id);
        try {
            FollowFields(simulation, id, tie);
        } catch (const Error& error) {
            Report(tie.owner, error.what());
        }
    }
}

void MeasureJoints(Simulation& simulation) {
    for (auto& [id, tie] : simulation.ties) {
        if (tie.constraint == nullptr || !tie.constraint->IsActive()) continue;
        Joint& joint = Peek<Joint>(tie.owner);
        const Strain strain = StrainOf(*tie.constraint);
        joint.position = strain.position;
        joint.force = strain.linear / simulation.dt;
        if (IsDriving(joint)) ForEachEnd(simulation, tie, [](const Body& body, Slot /*other*/) { KeepAwake(body); });
        const auto exceeds = [](float load, float limit) { return limit > 0 && load > limit; };
        if (!exceeds(joint.force, joint.break_force) && !exceeds(strain.angular / simulation.dt, joint.break_torque))
            continue;
        joint.broken = true;
        Release(simulation, id, tie);
        const Entity entity = tie.owner.entity();
        simulation.breaks.push_back({OrderOf(entity), entity, joint.other});
        if (!joint.fitted_to_world) simulation.breaks.push_back({OrderOf(joint.other), joint.other, entity});
    }
}

}  // namespace tickwork::physics
