#pragma once

#include "physics/simulation.h"

namespace tickwork::physics {

/// Records how the two ends stand, unless the joint has been fitted to this `other` already.
void Fit(Joint& joint, Entity entity);

void AddJoint(Simulation& simulation, const Component& owner, TieId id);
void RemoveJoint(Simulation& simulation, const Component& owner);
/// Has the entity's joints compared with their fields at the next SyncJoints.
void TouchJoints(Simulation& simulation, Entity entity);
/// Takes every constraint off a Jolt body that is about to go.
void ReleaseJoints(Simulation& simulation, const Body& body);
/// For a body that was put somewhere, which Jolt would let its sleeping partners ignore.
void WakeJoined(Simulation& simulation, const Body& body);

void SyncJoints(Simulation& simulation);
/// After a step: fills in the joints' fields, and breaks those that bore too much.
void MeasureJoints(Simulation& simulation);

}  // namespace tickwork::physics
