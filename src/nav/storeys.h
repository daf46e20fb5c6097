#pragma once

// Recast links only the lowest 63 floors of a column, so a tile with more is baked in bands of height.

#include <vector>

#include <Recast.h>

namespace tickwork::nav {

/// The floors whose height, in cells, is from `bottom` to below `top`. Those within `margin` of it are baked with it
/// and then dropped, so that two bands cut a stair at the same corners.
struct Band {
    int bottom = 0;
    int top = RC_SPAN_MAX_HEIGHT + 1;
    int margin = 0;

    /// rcBuildCompactHeightfield for the band and its margins. It leaves `solid` as it was.
    bool Compact(rcContext& context, int height, int climb, rcHeightfield& solid, rcCompactHeightfield& ground) const;
    /// Gives the margins an area of their own, so that no region reaches into them.
    void MarkMargins(rcCompactHeightfield& ground) const;
};

/// For a walker `height` cells tall. Most tiles are one band.
std::vector<Band> CutIntoBands(const rcHeightfield& solid, int height);

/// Empties the outlines of the margins. Returns whether any other is left.
bool DropMargins(rcContourSet& outlines);

}  // namespace tickwork::nav
