#pragma once

// The Jolt half of a Body. What these read of its fields and of `seen` has been checked.

#include "physics/simulation.h"

namespace tickwork::physics {

/// Of the fields as they are, whose digest is `digest`. Throws Error if the shape cannot be built.
std::shared_ptr<const BodyForm> FormFor(Simulation& simulation, const Component& owner, Source source, Digest digest);

/// Gives the body its next Jolt body, which follows the fields. Insert must follow.
void MakeJoltBody(Simulation& simulation, Body& body, std::shared_ptr<const BodyForm> form);
/// Makes the Jolt body that `form`, `tuning` and `sequence` describe, without a look at the world. Insert must follow.
void CreateJoltBody(Simulation& simulation, Body& body);
/// Adds new Jolt bodies to the broad phase, asleep. It shuffles `ids`.
void Insert(Simulation& simulation, std::vector<JPH::BodyID>& ids);
/// Releases the body's joints and wakes its neighbours, and then destroys it.
void DropJoltBody(Simulation& simulation, Body& body);
void DestroyJoltBody(Simulation& simulation, Body& body);

/// Applies the fields that can change in place.
void Tune(const Simulation& simulation, Body& body);
/// Makes Jolt follow `tuning`.
void ApplyTuning(Body& body);
void SetVelocities(Body& body);
void PutAtPose(Simulation& simulation, const Body& body);

/// Does nothing to a body that cannot sleep or wake.
void Wake(Simulation& simulation, const Body& body);
void KeepAwake(const Body& body);
/// Wakes what may rest on a body or lie in its way.
void WakeNear(Simulation& simulation, const Body& body);

}  // namespace tickwork::physics
