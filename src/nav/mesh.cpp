#include "nav/mesh.h"

#include <algorithm>
#include <array>
#include <cstring>

#include "base/fail.h"
#include "nav/corridor.h"
#include "nav/terrain.h"

namespace tickwork::nav {
namespace {

constexpr int kMostSearchNodes = 65'535;  // Detour's limit
constexpr float kStrayDistance = 2;       // metres from the mesh at which a walker still finds its way back

/// Every buffer has room for the longest answer, so any of this is a fault of the mesh, and not the lack of a way.
void RequireWhole(dtStatus status) {
    if (dtStatusFailed(status) || dtStatusDetail(status, DT_BUFFER_TOO_SMALL))
        Fail("Detour cannot search the navigation mesh (status {:#x}); try another `cell_size`", status);
}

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
        const std::span<const dtPolyRef> corridor = FindCorridor(*start, *end);
        if (corridor.empty()) return {};
        RequireWhole(query_.findStraightPath(&start->position.x, &end->position.x, corridor.data(),
                                             static_cast<int>(corridor.size()), &corners_[0].x, nullptr, nullptr,
                                             &corners, static_cast<int>(corners_.size())));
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
    RequireWhole(query_.findNearestPoly(&point.x, &extent.x, &filter_, &spot.polygon, &spot.position.x));
    const vec3 offset = spot.position - point;
    if (spot.polygon == 0 || glm::length(Flat(offset)) > reach || std::abs(offset.y) > recipe_.height)
        return std::nullopt;
    return spot;
}

std::span<const dtPolyRef> Mesh::FindCorridor(const Spot& from, const Spot& to) {
    int length = 0;
    const dtStatus status = query_.findPath(from.polygon, to.polygon, &from.position.x, &to.position.x, &filter_,
                                            corridor_.data(), &length, static_cast<int>(corridor_.size()));
    RequireWhole(status);
    if (dtStatusDetail(status, DT_OUT_OF_NODES)) {
        const std::vector<dtPolyRef> whole =
            FindLongCorridor(mesh_, from.polygon, from.position, to.polygon, to.position);
        std::ranges::copy(whole, corridor_.begin());
        return std::span(corridor_).first(whole.size());
    }
    return std::span(corridor_).first(dtStatusDetail(status, DT_PARTIAL_RESULT) ? 0 : static_cast<std::size_t>(length));
}

bool Mesh::IsStraight(const Spot& from, const Spot& to) {
    if (from.polygon == to.polygon || RayReaches(from, to.position)) return true;
    // A ray along an edge or through a corner can lose its way between the polygons. One just beside it does not.
    const vec3 way = Flat(to.position - from.position);
    if (way == vec3(0)) return false;
    const vec3 ahead = glm::normalize(way) * std::min(recipe_.cell_size / 16, glm::length(way) / 4);
    const vec3 aside = glm::cross(ahead, kUp);
    return std::ranges::any_of(std::array{aside, -aside}, [&](vec3 shift) {
        const std::optional<Spot> start = SpotNear(from.position + ahead + shift, recipe_.cell_size);
        return start && RayReaches(*start, to.position - ahead + shift);
    });
}

bool Mesh::RayReaches(const Spot& from, vec3 to) {
    dtRaycastHit hit{.path = corridor_.data(), .maxPath = static_cast<int>(corridor_.size())};
    RequireWhole(query_.raycast(from.polygon, &from.position.x, &to.x, &filter_, 0, &hit));
    if (hit.t < 1 || hit.pathCount == 0) return false;
    // The ray knows no height, so it may end on a storey above or below the goal's.
    vec3 end(0);
    RequireWhole(query_.closestPointOnPoly(hit.path[hit.pathCount - 1], &to.x, &end.x, nullptr));
    return std::abs(end.y - to.y) <= recipe_.height / 2;
}

}  // namespace tickwork::nav
