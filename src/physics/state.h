#pragma once

#include "physics/simulation.h"

namespace tickwork::physics {

// Their parts of a save's bytes.
void SaveBody(const Simulation& simulation, const Body& body, Tape& tape);
void SaveJoint(JointId id, const ActiveJoint& joint, Tape& tape);

/// All that the fields do not hold.
Value Save(Simulation& simulation);
/// Fills a new simulation. What no longer matches its fields, or was saved by another Jolt, is left to Adopt or to the
/// fields alone. Throws Error if the state is damaged.
void Load(Simulation& simulation, const Value& state);
/// Brings in every active component of the world that is not in the simulation yet.
void Adopt(World& world);

}  // namespace tickwork::physics
