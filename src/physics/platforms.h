#pragma once

// Kinematic bodies as the ground of characters: how fast they really go, and who rides them as a child.

#include "physics/simulation.h"

namespace tickwork::physics {

/// For when a kinematic body's entity is being moved.
void NotePlatformMoved(Simulation& simulation, const Body& platform);
/// Once the kinematic bodies have their velocities for this tick.
void MeasureStrides(Simulation& simulation);
/// What to add to the velocity that a body has at `point` in this tick, to get the one that it keeps up over time.
vec3 StrideCorrection(const Simulation& simulation, const Body& platform, vec3 point);

/// Notes where a character's parent is now, without counting that as a move.
void RememberParent(Body& character);
/// The same, after adding to `inherited` the way that the parent has taken the character since.
void FollowParent(Body& character);
/// Notes what a character with a parent stands on, if it stands.
void RememberPlatform(Simulation& simulation, Body& character);
/// Whether the platform moves in this tick along with the character's ancestors, so that both would carry it.
bool IsCarriedTwice(const Simulation& simulation, const Body& character);

/// Null if there is nothing to keep.
Value SavePlatforms(const Simulation& simulation);
/// After the bodies.
void LoadPlatforms(Simulation& simulation, const Value& state);

}  // namespace tickwork::physics
