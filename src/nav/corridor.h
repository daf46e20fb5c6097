#pragma once

#include <vector>

#include <DetourNavMesh.h>

#include "tickwork/base/math.h"

namespace tickwork::nav {

/// A* over the polygons, for a search that needs more than the 65,535 nodes that Detour's own can count. Gives each
/// polygon on the way once, both ends included, or nothing if there is no way.
std::vector<dtPolyRef> FindLongCorridor(const dtNavMesh& mesh, dtPolyRef first, vec3 from, dtPolyRef last, vec3 to);

}  // namespace tickwork::nav
