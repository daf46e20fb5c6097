#pragma once

// From triangles to Detour's tiles. The tiles lie on a grid about the world's origin, and each is named by a digest of
// all that goes into it, so a change to a level bakes only the tiles that it touches.

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "tickwork/base/math.h"

namespace tickwork::nav {

/// The settings of a bake, in metres and degrees. It has no padding, so its bytes can be hashed.
struct Recipe {
    static constexpr int kTileCells = 128;

    float cell_size = 0;
    float cell_height = 0;
    float radius = 0;
    float height = 0;
    float step_height = 0;
    float max_slope = 0;
    // Triangles beyond this box may be left out.
    vec3 min{0};
    vec3 max{0};

    [[nodiscard]] float tile_size() const { return cell_size * kTileCells; }
    bool operator==(const Recipe&) const = default;
};

/// The triangles round a convex body, three corners each.
using Solid = std::vector<vec3>;

struct TileSource {
    int x = 0;
    int z = 0;
    std::vector<vec3> corners;  ///< Three a triangle.
    std::vector<Solid> solids;  ///< Those that a walker could fit inside.
    std::uint64_t digest = 0;
};

/// Detour's bytes by the digest of their source. A tile with nothing to walk on has none.
using Tiles = std::map<std::uint64_t, std::string>;

/// In order of x, then z. Throws Error if there would be too many.
std::vector<TileSource> CutIntoTiles(std::span<const vec3> corners, std::span<const Solid> solids,
                                     const Recipe& recipe);

std::string BakeTile(const TileSource& source, const Recipe& recipe);

}  // namespace tickwork::nav
