#include "nav/solids.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace tickwork::nav {
namespace {

/// The heights between which a vertical line is inside a solid. The first is the greater if it misses.
std::pair<double, double> CrossingOf(const Solid& solid, double x, double z) {
    constexpr double kSliver = 1e-8;  // Square metres of a triangle that has no direction to speak of.
    double low = -std::numeric_limits<double>::infinity();
    double high = std::numeric_limits<double>::infinity();
    for (std::size_t i = 0; i < solid.size() && low <= high; i += 3) {
        const glm::dvec3 corner(solid[i]);
        const glm::dvec3 normal = glm::cross(glm::dvec3(solid[i + 1]) - corner, glm::dvec3(solid[i + 2]) - corner);
        if (glm::length(normal) < kSliver) continue;
        const double outside = (normal.x * (x - corner.x)) + (normal.z * (z - corner.z));
        if (normal.y > 0) high = std::min(high, corner.y - (outside / normal.y));
        if (normal.y < 0) low = std::max(low, corner.y - (outside / normal.y));
        if (normal.y == 0 && outside > 0) return {1, 0};
    }
    return {low, high};
}

}  // namespace

std::pair<vec3, vec3> BoundsOf(const Solid& solid) {
    std::pair<vec3, vec3> bounds{vec3(std::numeric_limits<float>::max()), vec3(std::numeric_limits<float>::lowest())};
    for (const vec3 corner : solid) bounds = {glm::min(bounds.first, corner), glm::max(bounds.second, corner)};
    return bounds;
}

void ClearInside(const Solid& solid, float height, rcHeightfield& field) {
    const auto [min, max] = BoundsOf(solid);
    const auto column = [&](float metres, int axis, int count) {
        return static_cast<int>(
            std::clamp((metres - field.bmin[axis]) / field.cs, 0.0F, static_cast<float>(count - 1)));
    };
    for (int z = column(min.z, 2, field.height); z <= column(max.z, 2, field.height); ++z) {
        for (int x = column(min.x, 0, field.width); x <= column(max.x, 0, field.width); ++x) {
            const auto [low, high] =
                CrossingOf(solid, field.bmin[0] + ((x + 0.5) * field.cs), field.bmin[2] + ((z + 0.5) * field.cs));
            for (rcSpan* span = field.spans[x + (z * field.width)]; span != nullptr; span = span->next) {
                // Halfway up the walker, which is clear of how a span's top is rounded.
                const double waist = field.bmin[1] + (static_cast<double>(span->smax) * field.ch) + (height / 2);
                if (waist > low && waist < high) span->area = RC_NULL_AREA;
            }
        }
    }
}

}  // namespace tickwork::nav
