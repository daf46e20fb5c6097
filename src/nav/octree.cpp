#include "nav/octree.h"

#include <algorithm>
#include <cassert>
#include <queue>
#include <utility>

namespace tickwork::nav {

std::size_t Octree::Cube::OctantOf(vec3 position) const {
    return (position.x < centre.x ? 0U : 1U) | (position.y < centre.y ? 0U : 2U) | (position.z < centre.z ? 0U : 4U);
}

Octree::Cube& Octree::Cube::ChildFor(vec3 position) {
    std::unique_ptr<Cube>& child = children[OctantOf(position)];
    if (child == nullptr) {
        child = std::make_unique<Cube>();
        child->half_size = half_size / 2;
        for (int axis = 0; axis < 3; ++axis)
            child->centre[axis] = centre[axis] + (position[axis] < centre[axis] ? -half_size : half_size) / 2;
    }
    return *child;
}

float Octree::Cube::DistanceTo(vec3 position) const {
    constexpr double kRounding = 0.999999;  // A point's own distance is worked out in floats.
    const glm::dvec3 gap = glm::max(glm::abs(glm::dvec3(position) - centre) - half_size, 0.0);
    return static_cast<float>(glm::length(gap) * kRounding);
}

void Octree::Insert(Id id, vec3 position) {
    constexpr std::size_t kMostPoints = 16;
    constexpr double kSmallestHalf = 0.001;  // Metres.
    Cube* cube = &root_;
    while (cube->count++ > cube->points.size()) cube = &cube->ChildFor(position);
    cube->points.push_back({id, position});
    while (cube->points.size() > kMostPoints && cube->half_size > kSmallestHalf) {
        for (const Point& point : std::exchange(cube->points, {})) {
            Cube& child = cube->ChildFor(point.position);
            child.points.push_back(point);
            ++child.count;
        }
        cube = &cube->ChildFor(position);  // Only one that took all the points can be too full.
    }
}

void Octree::Erase(Id id, vec3 position) {
    Cube* cube = &root_;
    while (cube->count-- > cube->points.size()) {
        std::unique_ptr<Cube>& child = cube->children[cube->OctantOf(position)];
        assert(child != nullptr);
        if (child->count == 1) return child.reset();
        cube = child.get();
    }
    std::erase_if(cube->points, [&](const Point& point) { return point.id == id; });
    assert(cube->points.size() == cube->count);
}

void Octree::VisitOutwards(vec3 from, float max_distance, const std::function<std::uint32_t(Id)>& rank,
                           const std::function<bool(Id, float)>& visit) const {
    struct Candidate {
        float distance = 0;
        Id id = 0;
        const Cube* cube = nullptr;  ///< Null for a point.

        bool operator<(const Candidate& other) const { return other.distance < distance; }
    };
    std::priority_queue<Candidate> open;
    open.push({.cube = &root_});
    const auto expand = [&](const Cube& cube) {
        for (const Point& point : cube.points) {
            const float distance = glm::distance(from, point.position);
            if (distance <= max_distance) open.push({distance, point.id});
        }
        for (const std::unique_ptr<Cube>& child : cube.children) {
            if (child == nullptr) continue;
            const float distance = child->DistanceTo(from);
            if (distance <= max_distance) open.push({.distance = distance, .cube = child.get()});
        }
    };

    std::vector<Id> tied;
    while (!open.empty()) {
        const float distance = open.top().distance;
        tied.clear();
        while (!open.empty() && open.top().distance <= distance) {
            const Candidate next = open.top();
            open.pop();
            if (next.cube != nullptr) {
                expand(*next.cube);
            } else {
                tied.push_back(next.id);
            }
        }
        std::ranges::sort(tied, {}, std::cref(rank));
        if (!std::ranges::all_of(tied, [&](Id id) { return visit(id, distance); })) return;
    }
}

}  // namespace tickwork::nav
