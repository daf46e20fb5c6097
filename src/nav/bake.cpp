#include "nav/bake.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <optional>
#include <utility>

#include <DetourNavMeshBuilder.h>
#include <Recast.h>

#include "base/fail.h"
#include "base/hash.h"
#include "nav/solids.h"
#include "nav/storeys.h"

namespace tickwork::nav {
namespace {

constexpr std::uint64_t kBakeVersion = 2;  // Raise it when the same source would give another tile.
constexpr int kMostTiles = 16'384;
constexpr int kCornersOfPolygon = 6;

// The margins keep a quotient such as 0.3 / 0.15 from being rounded the wrong way.
int CellsAtLeast(float metres, float cell) { return static_cast<int>(std::ceil((metres / cell) - 0.001F)); }
int CellsAtMost(float metres, float cell) { return static_cast<int>(std::floor((metres / cell) + 0.001F)); }

/// Cells round a tile that are baked with it, so that it meets its neighbours.
int BorderOf(const Recipe& recipe) { return CellsAtLeast(recipe.radius, recipe.cell_size) + 3; }

template <class T>
std::uint64_t HashBytes(std::span<const T> values, std::uint64_t seed) {
    return Hash({reinterpret_cast<const char*>(values.data()), values.size_bytes()}, seed);
}

[[noreturn]] void FailTooWide(const Recipe& recipe) {
    Fail(
        "the navigation mesh would need more than {} tiles of {:g} m; give the NavMesh a `size`, or a larger "
        "`cell_size`",
        kMostTiles, recipe.tile_size());
}

[[noreturn]] void FailToBake(const TileSource& source, const Recipe& recipe) {
    Fail("Recast cannot bake the ground near x = {:g}, z = {:g}; try another `cell_size`",
         (source.x + 0.5) * recipe.tile_size(), (source.z + 0.5) * recipe.tile_size());
}

template <class T>
using Owner = std::unique_ptr<T, void (*)(T*)>;

template <class T>
Owner<T> Owned(T* object, void (*release)(T*)) {
    return {object, release};
}

/// Recast tells of some failures only in its log, and goes on with a part of the ground missing.
class Context final : public rcContext {
public:
    Context() { enableTimer(false); }

    /// Whether an error was logged since the last call.
    bool TakeError() { return std::exchange(failed_, false); }

private:
    void doLog(rcLogCategory category, const char* /*message*/, int /*length*/) override {
        failed_ = failed_ || category == RC_LOG_ERROR;
    }

    bool failed_ = false;
};

/// The walker in cells.
int HeightOf(const Recipe& recipe) { return std::max(CellsAtLeast(recipe.height, recipe.cell_height), 3); }
int ClimbOf(const Recipe& recipe) { return CellsAtMost(recipe.step_height, recipe.cell_height); }

/// Fills `solid` with the tile's bodies, and marks the tops where the walker has room to stand.
bool Rasterize(rcContext& context, const TileSource& source, const Recipe& recipe, rcHeightfield& solid) {
    const int border = BorderOf(recipe);
    const int cells = Recipe::kTileCells + (2 * border);
    const int height = HeightOf(recipe);
    const int climb = ClimbOf(recipe);
    // Recast counts these in single bytes.
    if (height > 255)
        Fail("a walker is {} cells high, and the limit is 255; give the NavMesh a larger `cell_height`", height);
    if (CellsAtLeast(recipe.radius, recipe.cell_size) > 127)
        Fail("a walker's radius is more than the limit of 127 cells; give the NavMesh a larger `cell_size`");
    const auto [lowest, highest] = std::ranges::minmax(source.corners, {}, [](vec3 corner) { return corner.y; });
    const float bottom = (std::floor(std::max(lowest.y, recipe.min.y) / recipe.cell_height) - 1) * recipe.cell_height;
    const float top = std::min(highest.y, recipe.max.y) + recipe.cell_height;
    if (top - bottom > RC_SPAN_MAX_HEIGHT * recipe.cell_height) {
        Fail(
            "static bodies reach from y = {:g} to {:g}, which is more than {} cells; give the NavMesh a `size`, or a "
            "larger `cell_height`",
            bottom, top, RC_SPAN_MAX_HEIGHT);
    }
    const vec3 margin = vec3(border, 0, border) * recipe.cell_size;
    const vec3 min = vec3(source.x, 0, source.z) * recipe.tile_size() - margin + vec3(0, bottom, 0);
    const vec3 max = vec3(source.x + 1, 0, source.z + 1) * recipe.tile_size() + margin + vec3(0, top, 0);

    // Recast's own test of slopes uses the C library's cosine, which differs between systems.
    const auto flattest = static_cast<float>(Cos(glm::radians(recipe.max_slope)));
    std::vector<unsigned char> areas;
    for (std::size_t i = 0; i < source.corners.size(); i += 3) {
        const vec3* corner = &source.corners[i];
        const vec3 normal = glm::cross(corner[1] - corner[0], corner[2] - corner[0]);
        areas.push_back(normal.y > flattest * glm::length(normal) ? RC_WALKABLE_AREA : RC_NULL_AREA);
    }

    if (!rcCreateHeightfield(&context, solid, cells, cells, &min.x, &max.x, recipe.cell_size, recipe.cell_height) ||
        !rcRasterizeTriangles(&context, &source.corners[0].x, areas.data(), static_cast<int>(areas.size()), solid,
                              climb)) {
        return false;
    }
    rcFilterLowHangingWalkableObstacles(&context, climb, solid);
    rcFilterLedgeSpans(&context, height, climb, solid);
    rcFilterWalkableLowHeightSpans(&context, height, solid);
    for (const Solid& each : source.solids) ClearInside(each, recipe.height, solid);
    return true;
}

/// Watershed regions give the better polygons, but can wind over themselves, as on a spiral stair. Monotone ones
/// cannot.
enum class Partition : std::uint8_t { Watershed, Monotone };

struct Surface {
    Owner<rcPolyMesh> polygons = Owned(rcAllocPolyMesh(), rcFreePolyMesh);
    Owner<rcPolyMeshDetail> detail = Owned(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
};

/// The polygons of one band, of which there may be none. Nothing if Recast fails.
std::optional<Surface> Polygonize(rcHeightfield& solid, const Band& band, const Recipe& recipe, Partition partition) {
    // Recast's usual values, in cells.
    constexpr int kSmallestRegion = 8 * 8;
    constexpr int kMergedRegion = 20 * 20;
    constexpr float kOutlineError = 1.1F;
    constexpr int kLongestEdge = 64;
    constexpr float kDetailSpacing = 6;

    Context context;
    const auto ground = Owned(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    if (!band.Compact(context, HeightOf(recipe), ClimbOf(recipe), solid, *ground) ||
        !rcErodeWalkableArea(&context, CellsAtLeast(recipe.radius, recipe.cell_size), *ground))
        return std::nullopt;
    band.MarkMargins(*ground);

    const int border = BorderOf(recipe);
    const bool divided = partition == Partition::Watershed
                             ? rcBuildDistanceField(&context, *ground) &&
                                   rcBuildRegions(&context, *ground, border, kSmallestRegion, kMergedRegion)
                             : rcBuildRegionsMonotone(&context, *ground, border, kSmallestRegion, kMergedRegion);
    const auto outlines = Owned(rcAllocContourSet(), rcFreeContourSet);
    if (!divided || !rcBuildContours(&context, *ground, kOutlineError, kLongestEdge, *outlines) || context.TakeError())
        return std::nullopt;

    Surface surface;
    if (!DropMargins(*outlines)) return surface;
    if (!rcBuildPolyMesh(&context, *outlines, kCornersOfPolygon, *surface.polygons) || context.TakeError())
        return std::nullopt;
    // What this step only logs makes a polygon's heights coarser, and loses no ground.
    if (!rcBuildPolyMeshDetail(&context, *surface.polygons, *ground, kDetailSpacing * recipe.cell_size,
                               recipe.cell_height, *surface.detail))
        return std::nullopt;
    return surface;
}

/// Bands have the same corners where they meet, and that links their polygons.
std::optional<Surface> Merge(std::vector<Surface> bands) {
    if (bands.size() == 1) return std::move(bands.front());
    std::vector<rcPolyMesh*> polygons;
    std::vector<rcPolyMeshDetail*> details;
    for (const Surface& band : bands) {
        polygons.push_back(band.polygons.get());
        details.push_back(band.detail.get());
    }
    Context context;
    Surface whole;
    const int count = static_cast<int>(bands.size());
    if (!rcMergePolyMeshes(&context, polygons.data(), count, *whole.polygons) ||
        !rcMergePolyMeshDetails(&context, details.data(), count, *whole.detail) || context.TakeError())
        return std::nullopt;
    return whole;
}

std::string Pack(const rcPolyMesh& polygons, const rcPolyMeshDetail& detail, const TileSource& source,
                 const Recipe& recipe) {
    const std::vector<unsigned short> flags(static_cast<std::size_t>(polygons.npolys), 1);
    dtNavMeshCreateParams tile{.verts = polygons.verts,
                               .vertCount = polygons.nverts,
                               .polys = polygons.polys,
                               .polyFlags = flags.data(),
                               .polyAreas = polygons.areas,
                               .polyCount = polygons.npolys,
                               .nvp = polygons.nvp,
                               .detailMeshes = detail.meshes,
                               .detailVerts = detail.verts,
                               .detailVertsCount = detail.nverts,
                               .detailTris = detail.tris,
                               .detailTriCount = detail.ntris,
                               .tileX = source.x,
                               .tileY = source.z,
                               .walkableHeight = recipe.height,
                               .walkableRadius = recipe.radius,
                               .walkableClimb = recipe.step_height,
                               .cs = recipe.cell_size,
                               .ch = recipe.cell_height,
                               .buildBvTree = true};
    rcVcopy(tile.bmin, polygons.bmin);
    rcVcopy(tile.bmax, polygons.bmax);
    unsigned char* bytes = nullptr;
    int size = 0;
    if (!dtCreateNavMeshData(&tile, &bytes, &size)) FailToBake(source, recipe);
    const auto owner = Owned<void>(bytes, dtFree);
    return {reinterpret_cast<const char*>(bytes), static_cast<std::size_t>(size)};
}

}  // namespace

std::vector<TileSource> CutIntoTiles(std::span<const vec3> corners, std::span<const Solid> solids,
                                     const Recipe& recipe) {
    const vec3 margin(static_cast<float>(BorderOf(recipe)) * recipe.cell_size);
    const auto tile_at = [&](vec3 point) {
        return glm::ivec3(glm::floor(glm::clamp(point, recipe.min, recipe.max) / recipe.tile_size()));
    };
    std::map<std::pair<int, int>, TileSource> grid;
    for (std::size_t i = 0; i < corners.size(); i += 3) {
        const std::span<const vec3> triangle = corners.subspan(i, 3);
        const vec3 min = glm::min(triangle[0], glm::min(triangle[1], triangle[2])) - margin;
        const vec3 max = glm::max(triangle[0], glm::max(triangle[1], triangle[2])) + margin;
        if (glm::any(glm::lessThan(max, recipe.min)) || glm::any(glm::greaterThan(min, recipe.max))) continue;
        const glm::ivec3 low = tile_at(min);
        const glm::ivec3 high = tile_at(max);
        for (int x = low.x; x <= high.x; ++x) {
            for (int z = low.z; z <= high.z; ++z) {
                std::ranges::copy(triangle, std::back_inserter(grid[{x, z}].corners));
                if (grid.size() > kMostTiles) FailTooWide(recipe);
            }
        }
    }
    for (const Solid& solid : solids) {
        const auto [min, max] = BoundsOf(solid);
        const glm::ivec3 low = tile_at(min - margin);
        const glm::ivec3 high = tile_at(max + margin);
        for (int x = low.x; x <= high.x; ++x) {
            for (auto tile = grid.lower_bound({x, low.z}); tile != grid.upper_bound({x, high.z}); ++tile)
                tile->second.solids.push_back(solid);
        }
    }

    const std::uint64_t seed = HashBytes<Recipe>({&recipe, 1}, kBakeVersion);
    std::vector<TileSource> sources;
    for (auto& [place, source] : grid) {
        std::tie(source.x, source.z) = place;
        const std::array<int, 2> coordinates{source.x, source.z};
        source.digest = HashBytes<vec3>(source.corners, HashBytes<int>(coordinates, seed));
        for (const Solid& solid : source.solids) source.digest = HashBytes<vec3>(solid, source.digest);
        sources.push_back(std::move(source));
    }
    return sources;
}

std::string BakeTile(const TileSource& source, const Recipe& recipe) {
    Context context;
    const auto solid = Owned(rcAllocHeightfield(), rcFreeHeightField);
    if (!Rasterize(context, source, recipe, *solid) || context.TakeError()) FailToBake(source, recipe);
    std::vector<Surface> surfaces;
    for (const Band& band : CutIntoBands(*solid, HeightOf(recipe))) {
        std::optional<Surface> surface = Polygonize(*solid, band, recipe, Partition::Watershed);
        if (!surface) surface = Polygonize(*solid, band, recipe, Partition::Monotone);
        if (!surface) FailToBake(source, recipe);
        if (surface->polygons->npolys > 0) surfaces.push_back(std::move(*surface));
    }
    if (surfaces.empty()) return {};
    const std::optional<Surface> whole = Merge(std::move(surfaces));
    if (!whole) FailToBake(source, recipe);
    return Pack(*whole->polygons, *whole->detail, source, recipe);
}

}  // namespace tickwork::nav
