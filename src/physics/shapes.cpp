#include "physics/shapes.h"

#include <algorithm>
#include <span>

#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>
#include <Jolt/Physics/Collision/Shape/ScaledShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>

#include "physics/limits.h"

#ifdef TICKWORK_MODEL
#include "model/library.h"
#endif

namespace tickwork::physics {
namespace {

struct Mesh {
    std::span<const vec3> vertices;
    std::span<const std::uint32_t> indices;
};

Mesh MeshOf([[maybe_unused]] const Project& project, std::string_view file) {
#ifdef TICKWORK_MODEL
    const CollisionMesh& mesh = CollisionMeshOf(project, file);
    return {mesh.vertices, mesh.indices};
#else
    Fail("cannot collide with '{}': this program was built without TICKWORK_MODEL", file);
#endif
}

ShapeRef Build(const JPH::ShapeSettings& settings, std::string_view what) {
    const JPH::ShapeSettings::ShapeResult result = settings.Create();
    if (result.HasError()) Fail("cannot collide with {}: {}", what, result.GetError().c_str());
    return result.Get().GetPtr();
}

ShapeRef BuildHull(const Mesh& mesh, std::string_view file) {
    JPH::ConvexHullShapeSettings settings;
    settings.mMaxConvexRadius = JPH::cDefaultConvexRadius;
    for (const vec3 vertex : mesh.vertices) settings.mPoints.push_back(ToJolt(vertex));
    return Build(settings, fmt::format("the hull of '{}'", file));
}

ShapeRef BuildMesh(const Mesh& mesh, std::string_view file) {
    JPH::VertexList vertices;
    JPH::IndexedTriangleList triangles;
    for (const vec3 vertex : mesh.vertices) vertices.emplace_back(vertex.x, vertex.y, vertex.z);
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3)
        triangles.emplace_back(mesh.indices[i], mesh.indices[i + 1], mesh.indices[i + 2], 0);
    return Build(JPH::MeshShapeSettings(std::move(vertices), std::move(triangles)), fmt::format("'{}'", file));
}

template <class T>
std::string_view BytesOf(std::span<const T> items) {
    return {reinterpret_cast<const char*>(items.data()), items.size_bytes()};
}

/// An entity may be scaled to nothing, and a shape may not.
float HalfExtent(float scaled) { return std::clamp(std::abs(scaled), kSmallest / 2, kLargest); }

ShapeRef Scaled(const ShapeRef& shape, vec3 scale) {
    if (scale == vec3(1)) return shape;
    for (int axis = 0; axis < 3; ++axis) scale[axis] = std::copysign(HalfExtent(scale[axis]), scale[axis]);
    return new JPH::ScaledShape(shape, ToJolt(scale));
}

template <class Part>
Digest DigestOfPart(const Project& project, const Part& part) {
    const Digest triangles =
        UsesModel(part.shape) ? project.Settings<ModelShapes>().Get(project, part.shape, part.model).digest : 0;
    return DigestOf(part.shape, part.size, part.radius, part.height, triangles);
}

}  // namespace

vec3 ScaleAlong(quat rotation, vec3 scale) {
    if (rotation == quat(1, 0, 0, 0) || scale == vec3(scale.x)) return scale;
    return {glm::length(scale * (rotation * vec3(1, 0, 0))), glm::length(scale * (rotation * vec3(0, 1, 0))),
            glm::length(scale * (rotation * vec3(0, 0, 1)))};
}

const ModelShapes::Entry& ModelShapes::Get(const Project& project, ColliderShape kind, const std::string& file) const {
    const std::scoped_lock lock(mutex_);
    if (const auto known = entries_.find({kind, file}); known != entries_.end()) return known->second;
    if (file.empty()) Fail("a convex or mesh shape needs a `model`");
    const Mesh mesh = MeshOf(project, file);
    if (mesh.indices.empty()) Fail("cannot collide with '{}': it has no triangles", file);
    for (const vec3 vertex : mesh.vertices) Checked(vertex, kFarthest, "each corner of a model");
    StartJolt();
    Entry entry{kind == ColliderShape::Mesh ? BuildMesh(mesh, file) : BuildHull(mesh, file),
                Hash(BytesOf(mesh.indices), Hash(BytesOf(mesh.vertices)))};
    return entries_[{kind, file}] = std::move(entry);
}

ShapeRef MakeShape(const Project& project, const Collider& collider, vec3 scale) {
    if (UsesModel(collider.shape))
        return Scaled(project.Settings<ModelShapes>().Get(project, collider.shape, collider.model).shape, scale);
    const vec3 stretch = glm::abs(scale);
    if (collider.shape == ColliderShape::Box) {
        const vec3 size = collider.size * stretch;
        const JPH::Vec3 half(HalfExtent(size.x / 2), HalfExtent(size.y / 2), HalfExtent(size.z / 2));
        return new JPH::BoxShape(half, std::min(JPH::cDefaultConvexRadius, half.ReduceMin() / 2));
    }
    if (collider.shape == ColliderShape::Sphere)
        return new JPH::SphereShape(HalfExtent(collider.radius * std::max({stretch.x, stretch.y, stretch.z})));
    const float half_height = HalfExtent(collider.height * stretch.y / 2);
    const float radius = HalfExtent(collider.radius * std::max(stretch.x, stretch.z));
    if (half_height <= radius) return new JPH::SphereShape(half_height);
    return new JPH::CapsuleShape(half_height - radius, radius);
}

ShapeRef MakeShape(const Project& project, const Shaped& shaped, vec3 scale) {
    const auto place = [&](vec3 position) { return ToJolt(Checked(position * scale, kFarthest, "a scaled offset")); };
    if (shaped.parts.empty()) {
        ShapeRef shape =
            MakeShape(project, Collider{shaped.shape, shaped.size, shaped.radius, shaped.height, shaped.model}, scale);
        if (shaped.offset == vec3(0)) return shape;
        return new JPH::RotatedTranslatedShape(place(shaped.offset), JPH::Quat::sIdentity(), shape);
    }
    JPH::StaticCompoundShapeSettings compound;
    for (const Collider& part : shaped.parts) {
        const quat rotation = glm::normalize(part.rotation);
        compound.AddShape(place(shaped.offset + part.position), ToJolt(rotation),
                          MakeShape(project, part, ScaleAlong(rotation, scale)));
    }
    return Build(compound, "these parts");
}

Digest DigestOfShape(const Project& project, const Shaped& shaped, vec3 scale) {
    Digest digest = DigestOf(shaped.parts.empty() ? DigestOfPart(project, shaped) : 0, shaped.offset, scale);
    for (const Collider& part : shaped.parts)
        digest = DigestOf(digest, DigestOfPart(project, part), part.position, part.rotation);
    return digest;
}

}  // namespace tickwork::physics
