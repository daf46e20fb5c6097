#pragma once

// Snapshots of a simulation, and restoring them in place. Both cost what changed: the bodies that were awake or
// touched, their joints and their contacts.

#include "physics/simulation.h"

namespace tickwork::physics {

/// A simulation as it was between two frames. It fits any simulation of the project, on any thread.
struct SimulationVersion {
    store::Version bodies;
    store::Version joints;
    JointId next_joint = 0;
    Pairs::Version contacts;
    Pairs::Version touches;
    std::vector<Slot> accessed;
    std::vector<std::pair<Slot, Stride>> strides;  ///< By slot.
    std::vector<std::uint8_t> solver;              ///< From Solver::SaveContacts.
};

// With WorldOptions::check_writes, both throw Error for a body or joint that was changed without a mark.
void Commit(Simulation& simulation, SimulationVersion& into);
/// Reads nothing of the world, and wakes and tells nobody.
void Checkout(Simulation& simulation, const SimulationVersion& version);

}  // namespace tickwork::physics
