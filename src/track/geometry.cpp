#include "track/geometry.h"

#include <cmath>

namespace tickwork::track {
namespace {

using glm::dquat;
using glm::dvec3;

/// Metres along the line's own axes. In doubles, so that the side of a point far from the origin is still exact.
dvec3 Relative(const Rectangle& line, vec3 point) {
    return glm::conjugate(dquat(line.pose.rotation)) * (dvec3(point) - dvec3(line.pose.position));
}

dvec3 HalfSize(const Rectangle& line) {
    return glm::abs(dvec3(line.width, line.height, 0) * dvec3(line.pose.scale)) / 2.0;
}

bool IsInFront(double depth) { return depth >= 0; }

bool GoesThrough(const Segment& path, const Rectangle& line, bool forward) {
    const dvec3 from = Relative(line, path.from);
    const dvec3 to = Relative(line, path.to);
    if (IsInFront(from.z) == forward || IsInFront(to.z) != forward) return false;
    const dvec3 point = from + (to - from) * (from.z / (from.z - to.z));
    const dvec3 half = HalfSize(line);
    return std::abs(point.x) <= half.x && std::abs(point.y) <= half.y;
}

}  // namespace

Box Rectangle::Bounds() const {
    constexpr double kMargin = 1e-4;  // For rounding: metres, and also a part of the size.
    const dquat rotation(pose.rotation);
    const dvec3 half = HalfSize(*this);
    const dvec3 reach = glm::abs(rotation * dvec3(half.x, 0, 0)) + glm::abs(rotation * dvec3(0, half.y, 0)) +
                        kMargin * (1 + half.x + half.y);
    return {dvec3(pose.position) - reach, dvec3(pose.position) + reach};
}

std::optional<Passage> FindPassage(const Segment& path, const Rectangle& before, const Rectangle& after) {
    const double start = Relative(before, path.from).z;
    const double end = Relative(after, path.to).z;
    const bool forward = IsInFront(end);
    if (IsInFront(start) == forward || !std::isfinite(start - end)) return std::nullopt;
    if (!GoesThrough(path, after, forward) && !GoesThrough(path, before, forward)) return std::nullopt;
    return Passage{start / (start - end), forward};
}

}  // namespace tickwork::track
