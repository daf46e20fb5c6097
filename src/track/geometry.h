#pragma once

#include <optional>

#include "tickwork/base/math.h"

namespace tickwork::track {

struct Box {
    glm::dvec3 low{0};
    glm::dvec3 high{0};

    [[nodiscard]] Box Union(const Box& other) const { return {glm::min(low, other.low), glm::max(high, other.high)}; }
    [[nodiscard]] bool Touches(const Box& other) const {
        return glm::all(glm::lessThanEqual(low, other.high)) && glm::all(glm::lessThanEqual(other.low, high));
    }
};

struct Segment {
    vec3 from{0};
    vec3 to{0};

    [[nodiscard]] Box Bounds() const { return {glm::min(from, to), glm::max(from, to)}; }
};

/// A trigger line in the world.
struct Rectangle {
    Transform pose;
    float width = 0;
    float height = 0;

    [[nodiscard]] Box Bounds() const;
};

struct Passage {
    double fraction = 0;  ///< Of the path, from 0 to 1.
    bool forward = false;
};

/// Whether a path passes through a line that meanwhile went from `before` to `after`. It must change sides, and go
/// through the line at one of the two places. A point on the line is in front of it, so passages alternate.
std::optional<Passage> FindPassage(const Segment& path, const Rectangle& before, const Rectangle& after);

}  // namespace tickwork::track
