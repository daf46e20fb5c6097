#pragma once

#include <optional>

#include "tickwork/nav/nav.h"
#include "tickwork/physics/physics.h"

namespace tickwork::nav {

inline constexpr vec3 kUp{0, 1, 0};

/// Without its height.
inline vec3 Flat(vec3 vector) { return {vector.x, 0, vector.z}; }

/// The static bodies as a walker meets them.
class Terrain {
public:
    /// Of `walker`, the link limits are not used.
    Terrain(World& world, const NavSettings& walker);

    /// The point put down on its floor, or as it is where there is none.
    [[nodiscard]] vec3 Grounded(vec3 point) const;
    /// Where neither end has a floor, only walls count.
    [[nodiscard]] bool CanWalk(vec3 from, vec3 to) const;
    /// The same, to whatever height the ground has at the end of a level `way`.
    [[nodiscard]] bool CanWalkAlong(vec3 from, vec3 way) const;
    /// From eye height above one point to the same above the other.
    [[nodiscard]] bool CanSee(vec3 from, vec3 to) const;

    /// The walker above its step height, and a little slimmer, so that it may brush a wall.
    [[nodiscard]] Collider BodyAt(vec3 feet) const;

private:
    [[nodiscard]] Hit FloorUnder(vec3 point) const;
    /// The ground at each pace along a level `way`, from `start` on; empty if a pace cannot be taken.
    [[nodiscard]] std::vector<vec3> Footsteps(vec3 start, vec3 way) const;
    [[nodiscard]] bool HasRoomAlong(std::vector<vec3> steps) const;
    [[nodiscard]] bool HasRoom(vec3 from, vec3 to) const;

    Physics& physics_;
    NavSettings walker_;
    QueryFilter statics_{.only_static = true};
};

}  // namespace tickwork::nav
