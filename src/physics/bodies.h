#pragma once

// Bodies come, go and follow their fields.

#include "physics/simulation.h"

namespace tickwork::physics {

/// The fields and pose as they are now. Throws Error for an unknown layer or model.
BodyProperties Observe(const Simulation& simulation, const Component& owner, Source source);

/// Fills a free slot from the fields, with a Jolt body that Insert must then add. Throws Error if they are bad.
void Create(Simulation& simulation, Slot slot, const Component& owner, Source source, const BodyProperties& now);
/// Takes the body out and forgets what it met. The entities are not told.
void Remove(Simulation& simulation, Body& body);

/// Enters a new body in the lists by which it is found.
void Register(Simulation& simulation, const Body& body);
/// Takes a body that has no Jolt body any more off those lists, and frees its slot.
void Unregister(Simulation& simulation, Body& body);

/// Makes Jolt follow whatever was activated, moved or changed since the last call.
void Sync(Simulation& simulation);
/// Sync, and what only a step or a save must see: destroyed entities leave, and joints follow their fields.
void Flush(Simulation& simulation);

/// Moves the body's entity to where physics put it. LeaveCarried must follow.
void WritePose(Simulation& simulation, Body& body, Self self, const Pose& pose);
/// Puts back the dynamic bodies and characters that WritePose took along with their ancestors.
void LeaveCarried(Simulation& simulation);

}  // namespace tickwork::physics
