#pragma once

#include "physics/simulation.h"

namespace tickwork::physics {

/// Records how the two ends stand, unless the joint has been fitted to this `other` already.
void Fit(Joint& joint, Entity entity);

void AddJoint(Simulation& simulation, const Component& owner, JointId id);
void RemoveJoint(Simulation& simulation, const Component& owner);
/// Has the entity's joints compared with their fields at the next SyncJoints.
void TouchJoints(Simulation& simulation, Entity entity);
/// Takes every constraint off a Jolt body that is about to go.
void ReleaseJoints(Simulation& simulation, const Body& body);
/// For a body that was put somewhere, which Jolt would let its sleeping partners ignore.
void WakeJoined(Simulation& simulation, const Body& body);

// These wake no body and read no field, as a restore needs it.
/// `index` must be free.
ActiveJoint& RegisterJoint(Simulation& simulation, const Component& owner, JointId id, std::uint32_t index);
void UnregisterJoint(Simulation& simulation, JointId id);
/// Makes the constraint that the joint's slots and settings describe. Tune must follow.
void Engage(Simulation& simulation, JointId id, ActiveJoint& active);
/// Drops the joint's constraint, if it has one.
void Disengage(Simulation& simulation, JointId id, ActiveJoint& active);

void SyncJoints(Simulation& simulation);
/// After a step: fills in the joints' fields, and breaks those that bore too much.
void MeasureJoints(Simulation& simulation);

}  // namespace tickwork::physics
