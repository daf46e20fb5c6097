#pragma once

#include "physics/simulation.h"

namespace tickwork::physics {

/// One tick. It runs no callback. Throws Error at its end if the contact table was full.
void Step(Simulation& simulation);
/// Calls the events that the last Step found.
void Announce(Simulation& simulation);

/// Hands the forces that have gathered to a Jolt body. Returns whether any will move it.
bool SpendLoads(detail::BodyState& state, JPH::Body& jolt);

}  // namespace tickwork::physics
