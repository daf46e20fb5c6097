#pragma once

// What Jolt's character does not judge for itself: how high it has climbed, and when it is wedged.

#include <optional>

#include "physics/simulation.h"

namespace tickwork::physics {

/// The ground that a character stands on as a tick begins, as a plane.
class Footing {
public:
    Footing(const Simulation& simulation, const JPH::CharacterVirtual& walker);

    /// If the walker has since got up on an edge that is more than `step_height` above this ground: the level
    /// direction away from that edge. A capsule's round foot rolls over edges that are higher than it was lifted.
    [[nodiscard]] std::optional<vec3> OverstepOf(const JPH::CharacterVirtual& walker, float step_height) const;

private:
    const Simulation& simulation_;
    vec3 feet_;
    vec3 point_;
    vec3 normal_{0, 1, 0};
    vec3 carried_;  ///< Metres that the ground moves in this tick.
};

/// Metres by which a walker must rise to get free of steep slopes that it is sunk between; 0 if it is not. Jolt pushes
/// it off a steep slope only sideways, so it would use up each tick going from one to the other.
float WedgeDepth(const JPH::CharacterVirtual& walker);

}  // namespace tickwork::physics
