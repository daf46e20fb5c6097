#include "nav/storeys.h"

#include <algorithm>
#include <span>

namespace tickwork::nav {
namespace {

constexpr int kMostFloors = RC_NOT_CONNECTED;
constexpr unsigned char kMarginArea = RC_WALKABLE_AREA - 1;

std::span<rcSpan* const> ColumnsOf(const rcHeightfield& solid) {
    return {solid.spans, static_cast<std::size_t>(solid.width) * static_cast<std::size_t>(solid.height)};
}

}  // namespace

bool Band::Compact(rcContext& context, int height, int climb, rcHeightfield& solid,
                   rcCompactHeightfield& ground) const {
    std::vector<rcSpan*> hidden;
    for (rcSpan* span : ColumnsOf(solid)) {
        for (; span != nullptr; span = span->next) {
            const auto floor = static_cast<int>(span->smax);
            if (span->area == RC_NULL_AREA || (floor >= bottom - margin && floor < top + margin)) continue;
            span->area = RC_NULL_AREA;
            hidden.push_back(span);
        }
    }
    const bool built = rcBuildCompactHeightfield(&context, height, climb, solid, ground);
    for (rcSpan* span : hidden) span->area = RC_WALKABLE_AREA;
    return built;
}

void Band::MarkMargins(rcCompactHeightfield& ground) const {
    for (int i = 0; i < ground.spanCount; ++i) {
        if (ground.areas[i] != RC_NULL_AREA && (ground.spans[i].y < bottom || ground.spans[i].y >= top))
            ground.areas[i] = kMarginArea;
    }
}

std::vector<Band> CutIntoBands(const rcHeightfield& solid, int height) {
    // Floors are at least a walker's height apart, which bounds how many a band and its margins hold.
    constexpr int kBandFloors = 48;
    constexpr int kMarginFloors = 6;
    static_assert(kBandFloors + (2 * kMarginFloors) < kMostFloors);

    int most_floors = 0;
    int highest = 0;
    for (const rcSpan* span : ColumnsOf(solid)) {
        int floors = 0;
        for (; span != nullptr; span = span->next) {
            floors += span->area == RC_NULL_AREA ? 0 : 1;
            highest = std::max(highest, static_cast<int>(span->smax));
        }
        most_floors = std::max(most_floors, floors);
    }
    if (most_floors <= kMostFloors) return {Band()};
    std::vector<Band> bands;
    for (int bottom = 0; bottom <= highest; bottom += kBandFloors * height)
        bands.push_back({bottom, bottom + (kBandFloors * height), kMarginFloors * height});
    return bands;
}

bool DropMargins(rcContourSet& outlines) {
    bool any_left = false;
    for (rcContour& outline : std::span(outlines.conts, static_cast<std::size_t>(outlines.nconts))) {
        if (outline.area == kMarginArea) outline.nverts = 0;
        any_left = any_left || outline.nverts > 0;
    }
    return any_left;
}

}  // namespace tickwork::nav
