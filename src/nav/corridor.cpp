#include "nav/corridor.h"

#include <algorithm>
#include <limits>
#include <queue>
#include <unordered_map>
#include <utility>

namespace tickwork::nav {
namespace {

/// The middle of the stretch of a polygon's edge that a link leads through.
vec3 MiddleOf(const dtMeshTile& tile, const dtPoly& polygon, const dtLink& link) {
    constexpr unsigned char kWithinTile = 0xFF;
    constexpr float kWholeEdge = 255;
    const auto corner = [&](unsigned index) {
        const float* xyz = &tile.verts[std::size_t{3} * polygon.verts[index % polygon.vertCount]];
        return vec3(xyz[0], xyz[1], xyz[2]);
    };
    const float along = link.side == kWithinTile ? 0.5F : static_cast<float>(link.bmin + link.bmax) / (2 * kWholeEdge);
    return glm::mix(corner(link.edge), corner(link.edge + 1U), along);
}

}  // namespace

std::vector<dtPolyRef> FindLongCorridor(const dtNavMesh& mesh, dtPolyRef first, vec3 from, dtPolyRef last, vec3 to) {
    struct Entry {
        vec3 position{0};  ///< Where the best way so far enters the polygon.
        double cost = std::numeric_limits<double>::infinity();
        dtPolyRef previous = 0;
        bool done = false;
    };
    using Candidate = std::pair<double, dtPolyRef>;
    std::unordered_map<dtPolyRef, Entry> entries{{first, {.position = from, .cost = 0}}};
    std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> open;
    open.emplace(0, first);
    while (!open.empty() && open.top().second != last) {
        const dtPolyRef current = open.top().second;
        open.pop();
        Entry& here = entries[current];
        if (std::exchange(here.done, true)) continue;
        const dtMeshTile* tile = nullptr;
        const dtPoly* polygon = nullptr;
        mesh.getTileAndPolyByRefUnsafe(current, &tile, &polygon);
        for (unsigned index = polygon->firstLink; index != DT_NULL_LINK; index = tile->links[index].next) {
            const dtLink& link = tile->links[index];
            const vec3 position = MiddleOf(*tile, *polygon, link);
            const double cost = here.cost + glm::distance(here.position, position);
            Entry& next = entries[link.ref];
            if (next.done || cost >= next.cost) continue;
            next = {position, cost, current};
            open.emplace(cost + glm::distance(position, to), link.ref);
        }
    }

    std::vector<dtPolyRef> corridor;
    if (open.empty()) return corridor;
    for (dtPolyRef polygon = last; polygon != 0; polygon = entries[polygon].previous) corridor.push_back(polygon);
    std::ranges::reverse(corridor);
    return corridor;
}

}  // namespace tickwork::nav
