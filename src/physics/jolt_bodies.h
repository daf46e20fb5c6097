#pragma once

// The Jolt half of a Body. What these read of its fields and of `seen` has been checked.

#include "physics/simulation.h"

namespace tickwork::physics {

/// Bodies that are made alike share their shape. Throws Error if it cannot be built.
ShapeRef ShapeFor(Simulation& simulation, const Component& owner, Source source, Digest form);

/// Insert must follow.
void MakeJoltBody(Simulation& simulation, Body& body, const ShapeRef& shape);
/// Adds new Jolt bodies to the broad phase, asleep. It shuffles `ids`.
void Insert(Simulation& simulation, std::vector<JPH::BodyID>& ids);
void DropJoltBody(Simulation& simulation, Body& body);

/// Applies the fields that can change in place.
void Tune(const Simulation& simulation, Body& body);
void SetVelocities(Body& body);
void PutAtPose(Simulation& simulation, const Body& body);

/// Does nothing to a body that cannot sleep or wake.
void Wake(Simulation& simulation, const Body& body);
void KeepAwake(const Body& body);
/// Wakes what may rest on a body or lie in its way.
void WakeNear(Simulation& simulation, const Body& body);

}  // namespace tickwork::physics
