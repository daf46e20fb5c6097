#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "tickwork/base/math.h"

namespace tickwork::nav {

/// Points with ids, found by distance. Cubes split at their middles, so no order of insertion makes the tree deep.
class Octree {
public:
    using Id = std::uint32_t;

    void Insert(Id id, vec3 position);
    /// With the position that it was inserted at.
    void Erase(Id id, vec3 position);

    /// Calls `visit(id, distance)` for the points within `max_distance`, nearest first, until it returns false. Equally
    /// distant points come by `rank(id)`.
    void VisitOutwards(vec3 from, float max_distance, const std::function<std::uint32_t(Id)>& rank,
                       const std::function<bool(Id, float)>& visit) const;

private:
    struct Point {
        Id id = 0;
        vec3 position{0};
    };

    struct Cube {
        [[nodiscard]] std::size_t OctantOf(vec3 position) const;
        /// Makes it if need be.
        Cube& ChildFor(vec3 position);
        /// No more than the distance to any of its points.
        [[nodiscard]] float DistanceTo(vec3 position) const;

        glm::dvec3 centre{0};
        double half_size = 0;
        std::size_t count = 0;      ///< Of the points in it and below it. Only the root can have none.
        std::vector<Point> points;  ///< Empty once it has split.
        std::array<std::unique_ptr<Cube>, 8> children;
    };

    /// It encloses every place that can be asked about; a point beyond it is kept in the nearest cube.
    Cube root_{.half_size = 1U << 30U};
};

}  // namespace tickwork::nav
