#include "model/primitives.h"

#include <array>
#include <cmath>
#include <numbers>

namespace tickwork::model {
namespace {

constexpr float kHalfTurn = std::numbers::pi_v<float>;

/// A point of an outline, as distance from the Y axis and height.
struct Ring {
    glm::vec2 point;
    glm::vec2 normal;
};

/// Adds the surface that an outline sweeps around the Y axis. It runs upwards on the outside.
void Sweep(Mesh& mesh, const std::vector<Ring>& outline) {
    constexpr std::uint32_t kSides = 24;
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    for (const auto& [point, normal] : outline) {
        for (std::uint32_t side = 0; side < kSides; ++side) {
            const float angle = 2 * kHalfTurn * static_cast<float>(side) / kSides;
            const vec3 turn(std::sin(angle), 1, std::cos(angle));
            mesh.vertices.push_back({turn * vec3(point, point.x), turn * vec3(normal, normal.x)});
        }
    }
    for (std::uint32_t below = first; below + kSides < mesh.vertices.size(); below += kSides) {
        for (std::uint32_t side = 0; side < kSides; ++side) {
            const std::uint32_t a = below + side;
            const std::uint32_t b = below + ((side + 1) % kSides);
            mesh.indices.insert(mesh.indices.end(), {a, b, b + kSides, a, b + kSides, a + kSides});
        }
    }
}

/// The same for one straight piece, which so has sharp edges.
void SweepFlat(Mesh& mesh, glm::vec2 from, glm::vec2 to) {
    const glm::vec2 normal = glm::normalize(glm::vec2(to.y - from.y, from.x - to.x));
    Sweep(mesh, {{from, normal}, {to, normal}});
}

void AddSphere(Mesh& mesh) {
    constexpr int kBands = 12;
    std::vector<Ring> outline;
    for (int band = 0; band <= kBands; ++band) {
        const float angle = kHalfTurn * static_cast<float>(band) / kBands;
        const glm::vec2 normal(std::sin(angle), -std::cos(angle));
        outline.push_back({normal / 2.F, normal});
    }
    Sweep(mesh, outline);
}

void AddBox(Mesh& mesh) {
    for (const vec3 normal :
         {vec3(1, 0, 0), vec3(0, 1, 0), vec3(0, 0, 1), vec3(-1, 0, 0), vec3(0, -1, 0), vec3(0, 0, -1)}) {
        const vec3 across(normal.z, normal.x, normal.y);
        const vec3 along = glm::cross(normal, across);
        const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
        for (const vec3 corner : {-across - along, across - along, across + along, along - across})
            mesh.vertices.push_back({(normal + corner) / 2.F, normal});
        mesh.indices.insert(mesh.indices.end(), {first, first + 1, first + 2, first, first + 2, first + 3});
    }
}

Mesh MakePrimitive(ModelShape shape) {
    Mesh mesh;
    switch (shape) {
        case ModelShape::Box:
            AddBox(mesh);
            break;
        case ModelShape::Sphere:
        case ModelShape::Capsule:
            AddSphere(mesh);
            break;
        case ModelShape::Cylinder:
            SweepFlat(mesh, {0, -0.5}, {0.5, -0.5});
            SweepFlat(mesh, {0.5, -0.5}, {0.5, 0.5});
            SweepFlat(mesh, {0.5, 0.5}, {0, 0.5});
            break;
        case ModelShape::Cone:
            SweepFlat(mesh, {0, -0.5}, {0.5, -0.5});
            SweepFlat(mesh, {0.5, -0.5}, {0, 0.5});
            break;
    }
    return mesh;
}

}  // namespace

const Mesh& PrimitiveMesh(ModelShape shape) {
    using enum ModelShape;
    static const std::array meshes{MakePrimitive(Box), MakePrimitive(Sphere), MakePrimitive(Capsule),
                                   MakePrimitive(Cylinder), MakePrimitive(Cone)};
    const auto index = static_cast<std::size_t>(shape);  // A script can put any number in an enum.
    return meshes[index < meshes.size() ? index : 0];
}

}  // namespace tickwork::model
