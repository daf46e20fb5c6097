#pragma once

#include <optional>
#include <span>
#include <vector>

#include <DetourNavMeshQuery.h>

#include "nav/bake.h"

namespace tickwork::nav {

/// Baked tiles, joined up, and the searches of them. Its answers depend on the tiles alone.
class Mesh {
public:
    Mesh(const Tiles& tiles, const Recipe& recipe);

    /// Both ends included; empty if there is no whole way.
    std::vector<vec3> FindPath(vec3 from, vec3 to);
    [[nodiscard]] bool CanWalk(vec3 from, vec3 to);

    [[nodiscard]] const dtNavMesh& detour() const { return mesh_; }

private:
    struct Spot {
        dtPolyRef polygon = 0;
        vec3 position{0};
    };

    /// The nearest, if it is within `reach` along the ground.
    [[nodiscard]] std::optional<Spot> SpotNear(vec3 point, float reach) const;
    [[nodiscard]] bool IsStraight(const Spot& from, const Spot& to);
    [[nodiscard]] bool RayReaches(const Spot& from, vec3 to);
    /// The polygons from one to the other; empty if there is no whole way. Valid until the next search.
    std::span<const dtPolyRef> FindCorridor(const Spot& from, const Spot& to);

    Recipe recipe_;
    float rim_;  ///< Metres from a wall to the edge of the mesh, at most.
    dtNavMesh mesh_;
    dtNavMeshQuery query_;
    dtQueryFilter filter_;
    // Room for the longest answer.
    std::vector<dtPolyRef> corridor_;
    std::vector<vec3> corners_;
};

}  // namespace tickwork::nav
