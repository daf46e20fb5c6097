#include "nav/mesh.h"

#include <algorithm>
#include <cstring>

#include "base/fail.h"
#include "nav/terrain.h"

namespace tickwork::nav {
namespace {

constexpr int kMostSearchNodes = 65'535;  // Detour's limit
constexpr float kStrayDistance = 2;       // metres from the mesh at which a walker still finds its way back

int PolygonsIn(const std::string& tile) {
    dtMeshHeader header{};
    std::memcpy(&header, tile.data(), std::min(sizeof(header), tile.size()));
    return header.polyCount;
}

}  // namespace

Mesh::Mesh(const Tiles& tiles, const Recipe& recipe) : recipe_(recipe), rim_(recipe.radius + (3 * recipe.cell_size)) {
    dtNavMeshParams limits{.tileWidth = recipe.tile_size(), .tileHeight = recipe.tile_size(), .maxPolys = 2};
    int polygons = 0;
    for (const auto& [digest, tile] : tiles) {
        limits.maxTiles += tile.empty() ? 0 : 1;
        limits.maxPolys = std::max(limits.maxPolys, PolygonsIn(tile));
        polygons += PolygonsIn(tile);
    }
    limits.maxTiles = std::max(limits.maxTiles, 2);

    bool fits = dtStatusSucceed(mesh_.init(&limits));
    for (const auto& [digest, tile] : tiles) {
        if (tile.empty() || !fits) continue;
        auto* copy = static_cast<unsigned char*>(dtAlloc(tile.size(), DT_ALLOC_PERM));  // Detour writes into it.
        std::ranges::copy(tile, copy);
        fits = dtStatusSucceed(mesh_.addTile(copy, static_cast<int>(tile.size()), DT_TILE_FREE_DATA, 0, nullptr));
        if (!fits) dtFree(copy);
    }
    if (!fits || dtStatusFailed(query_.init(&mesh_, std::clamp(4 * polygons, 64, kMostSearchNodes))))
        Fail("the navigation mesh has too many polygons; give the NavMesh a `size`, or a larger `cell_size`");
    corridor_.resize(static_cast<std::size_t>(polygons) + 1);
    corners_.resize(corridor_.size() + 2);
}

std::vector<vec3> Mesh::FindPath(vec3 from, vec3 to) {
    const std::optional<Spot> start = SpotNear(from, kStrayDistance);
    const std::optional<Spot> end = SpotNear(to, rim_);
    if (!start || !end) return {};

    // The search goes by the middles of edges, so on open ground it can miss the straight line.
    int corners = 2;
    corners_[0] = start->position;
    corners_[1] = end->position;
    if (!IsStraight(*start, *end)) {
        int length = 0;
        query_.findPath(start->polygon, end->polygon, &start->position.x, &end->position.x, &filter_, corridor_.data(),
                        &length, static_cast<int>(corridor_.size()));
        if (length == 0 || corridor_[static_cast<std::size_t>(length) - 1] != end->polygon) return {};
        query_.findStraightPath(&start->position.x, &end->position.x, corridor_.data(), length, &corners_[0].x, nullptr,
                                nullptr, &corners, static_cast<int>(corners_.size()));
    }

    // An end that is beside the mesh, as at the foot of a wall, is a step of its own.
    std::vector<vec3> points;
    points.reserve(static_cast<std::size_t>(corners) + 2);
    if (Flat(from) != Flat(start->position)) points.emplace_back(from.x, start->position.y, from.z);
    points.insert(points.end(), corners_.begin(), corners_.begin() + corners);
    if (Flat(to) != Flat(end->position)) points.emplace_back(to.x, end->position.y, to.z);
    return points;
}

bool Mesh::CanWalk(vec3 from, vec3 to) {
    const std::optional<Spot> start = SpotNear(from, rim_);
    const std::optional<Spot> end = SpotNear(to, rim_);
    return start && end && IsStraight(*start, *end);
}

std::optional<Mesh::Spot> Mesh::SpotNear(vec3 point, float reach) const {
    const vec3 extent(reach, recipe_.height, reach);
    Spot spot;
    query_.findNearestPoly(&point.x, &extent.x, &filter_, &spot.polygon, &spot.position.x);
    const vec3 offset = spot.position - point;
    if (spot.polygon == 0 || glm::length(Flat(offset)) > reach || std::abs(offset.y) > recipe_.height)
        return std::nullopt;
    return spot;
}

bool Mesh::IsStraight(const Spot& from, const Spot& to) {
    if (from.polygon == to.polygon) return true;
    dtRaycastHit hit{.path = corridor_.data(), .maxPath = static_cast<int>(corridor_.size())};
    query_.raycast(from.polygon, &from.position.x, &to.position.x, &filter_, 0, &hit);
    // The ray knows no height, so it may end above or below the goal.
    return hit.t >= 1 && hit.pathCount > 0 && hit.path[hit.pathCount - 1] == to.polygon;
}

}  // namespace tickwork::nav
