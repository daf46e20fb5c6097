#pragma once

// Lines of a scene's list of entities.

#include <string>
#include <string_view>

#include <fmt/core.h>

#include "tickwork/base/math.h"

namespace tickwork::test {

inline std::string Yaml(vec3 vector) { return fmt::format("[{}, {}, {}]", vector.x, vector.y, vector.z); }

/// A static box.
inline std::string Block(vec3 centre, vec3 size, std::string_view name = "Block", vec3 degrees = vec3(0)) {
    return fmt::format(
        "- {{name: {}, position: {}, rotation: {}, components: {{RigidBody: {{motion: static, size: {}}}}}}}\n", name,
        Yaml(centre), Yaml(degrees), Yaml(size));
}

/// Its top is at 0.
inline std::string Floor(float width = 30) { return Block({0, -0.5, 0}, {width, 1, width}, "Floor"); }

inline std::string Node(std::string_view name, vec3 position, std::string_view links = "") {
    return fmt::format("- {{name: {}, position: {}, components: {{PathNode: {{links: [{}]}}}}}}\n", name,
                       Yaml(position), links);
}

/// From x = -5 to 5 and z = -0.5 to 0.5.
inline std::string Wall() { return Block({0, 1.5, 0}, {10, 3, 1}, "Wall"); }

/// They lead round the +X end of Wall().
inline std::string NodesRoundWall() {
    return Node("A", {0, 0, -2}) + Node("B", {3, 0, -2}) + Node("C", {6, 0, -2}) + Node("D", {6, 0, 2}) +
           Node("E", {3, 0, 2}) + Node("F", {0, 0, 2});
}

inline std::string Meshed() { return "- {name: Mesh, components: {NavMesh: }}\n"; }

/// Steps 0.2 m high and 0.3 m deep from z = 0 on, up to a landing at y = 2 that ends at z = 7.
inline std::string Stairs() {
    std::string steps;
    for (int step = 0; step < 10; ++step) {
        const float front = 0.3F * static_cast<float>(step);
        steps += Block({0, 0.1 + (0.2 * step), (front + 7) / 2}, {3, 0.2, 7 - front});
    }
    return steps;
}

}  // namespace tickwork::test
