#pragma once

// What later modules need of physics beyond its public API. It brings in nothing of Jolt.

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "physics/access.h"
#include "tickwork/physics/physics.h"

namespace tickwork::physics {

/// Describes QueryFilter and Hit, unless they are already, for a module that is added before physics.
void DescribeQueries(Registry& types);

/// The triangles of the active static bodies in world space: three corners each, anticlockwise from outside, bodies in
/// entity order. Spheres and capsules are approximated.
std::vector<vec3> StaticTriangles(World& world);

/// Those of StaticTriangles that enclose a convex solid at least `height` metres tall, solid by solid. A triangle mesh
/// is hollow.
std::vector<std::vector<vec3>> StaticSolids(World& world, float height);

/// Changes whenever StaticTriangles would, and is cheap while it does not. It is a hash of the bodies' shapes and
/// poses, so it survives a save and can name a cache.
std::uint64_t StaticRevision(World& world);

/// The entity's Character if it is in the simulation.
const Character* PeekCharacter(Entity entity);
/// The same, for writing `wanted_velocity` and no other field: it does not ask physics to look for changes.
Character* EditCharacter(Entity entity);

/// How the entity's RigidBody moves, if it has one in the simulation.
std::optional<Motion> MotionOf(Entity entity);

/// Whether the entity's active Character stands still for ground that has yet to be streamed in.
bool IsWaitingForGround(Entity character);

/// A body or character that another character would run into.
struct Obstacle {
    Entity entity;
    bool is_static = false;
    bool is_character = false;
    // Of a character.
    vec3 position{0};
    vec3 velocity{0};
    vec3 wanted_velocity{0};
    float radius = 0;
};

/// Those that collide with an active character's layer and whose bounds meet a box, apart from itself.
void FindObstacles(Entity character, vec3 min, vec3 max, std::vector<Obstacle>& found);

/// An entity's body or character, to be tested at another pose in the world than it has.
struct Displaced {
    Entity entity;
    vec3 position{0};
    quat rotation{1, 0, 0, 0};
};

/// Physics::RaycastAll, with some bodies displaced. It moves nothing, so the simulation goes on as it would have.
std::vector<Hit> RaycastAmong(World& world, std::span<const Displaced> displaced, vec3 origin, vec3 direction,
                              float distance, const QueryFilter& filter);

/// Runs one tick of one active character, and of nothing else; no event comes of it until the world's next tick.
/// It starts from the entity's pose and the Character's fields, so restoring those two is enough to run it again.
void StepCharacterAlone(Entity entity);

/// The same for an active dynamic RigidBody. What it pushes gives way but stays where it is, and its joints do not
/// hold.
void StepBodyAlone(Entity entity);

}  // namespace tickwork::physics
