#pragma once

// Bodies and characters wait in place for ground that streaming has yet to bring. Whether one waits follows from the
// world as it is, so there is nothing to save.

#include <span>

#include "physics/simulation.h"

namespace tickwork::physics {

/// Whether a dynamic body or a character must not move in this tick.
bool WaitsForGround(const Simulation& simulation, const Body& body);

/// A dynamic body that sits out a step, as it was before.
struct HeldBody {
    Slot slot = kNoSlot;
    JPH::RVec3 position;
    JPH::Quat rotation;
    JPH::Vec3 velocity;
    JPH::Vec3 angular_velocity;
};

/// Takes those of the awake bodies that wait out of the coming step.
std::vector<HeldBody> HoldWaitingBodies(Simulation& simulation, std::span<const JPH::BodyID> awake);
/// After the step: leaves them awake and as they were, even if something ran into them.
void ReleaseHeldBodies(Simulation& simulation, std::span<const HeldBody> held);

}  // namespace tickwork::physics
