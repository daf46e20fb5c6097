#pragma once

// Which bodies touch and which are inside triggers. Jolt forgets both when a body falls asleep, so the tables are ours.

#include "physics/simulation.h"

namespace tickwork::physics {

/// Brings the contacts up to date after a step. `unchecked` are the bodies that the step before did not look at.
void FindContacts(Simulation& simulation, const std::vector<Slot>& unchecked);
/// Tests the disturbed bodies and triggers, where they are and along their paths.
void FindTouches(Simulation& simulation);

/// Forgets what the body meets.
void Unlink(Simulation& simulation, Body& body);

bool AreInContact(Simulation& simulation, Entity a, Entity b);
/// Whether either is in a trigger of the other.
bool AreTouching(Simulation& simulation, Entity a, Entity b);

}  // namespace tickwork::physics
