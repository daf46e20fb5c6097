#pragma once

// What later modules need of physics beyond its public API. It brings in nothing of Jolt.

#include <cstdint>
#include <vector>

#include "tickwork/physics/physics.h"

namespace tickwork::physics {

/// The triangles of the active static bodies in world space: three corners each, anticlockwise from outside, bodies in
/// entity order. Spheres and capsules are approximated.
std::vector<vec3> StaticTriangles(World& world);

/// Changes whenever StaticTriangles would, and is cheap while it does not. It is a hash of the bodies' shapes and
/// poses, so it survives a save and can name a cache.
std::uint64_t StaticRevision(World& world);

/// Runs one tick of one active character, and of nothing else; no event comes of it until the world's next tick.
/// It starts from the entity's pose and the Character's fields, so restoring those two is enough to run it again.
void StepCharacterAlone(Entity entity);

}  // namespace tickwork::physics
