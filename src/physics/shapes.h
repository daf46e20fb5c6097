#pragma once

#include <map>
#include <mutex>

#include <Jolt/Physics/Collision/Shape/Shape.h>

#include "physics/digest.h"
#include "physics/jolt.h"
#include "tickwork/physics/components.h"
#include "tickwork/world/project.h"

namespace tickwork::physics {

using ShapeRef = JPH::RefConst<JPH::Shape>;

/// The hulls and meshes of a project's models. Each is built once, and shared by its worlds on any thread.
class ModelShapes {
public:
    struct Entry {
        ShapeRef shape;
        Digest digest = 0;  ///< Of the triangles, which a reload may have changed.
    };

    /// Throws Error with the cause.
    const Entry& Get(const Project& project, ColliderShape kind, const std::string& file) const;

private:
    mutable std::mutex mutex_;
    mutable std::map<std::pair<ColliderShape, std::string>, Entry> entries_;
};

inline bool UsesModel(ColliderShape shape) { return shape == ColliderShape::Convex || shape == ColliderShape::Mesh; }

/// The entity's scale along the axes of a turned part, which stretches but does not shear.
vec3 ScaleAlong(quat rotation, vec3 scale);

/// Centred on its origin: the collider's own position and rotation are left to the caller.
ShapeRef MakeShape(const Project& project, const Collider& collider, vec3 scale);
ShapeRef MakeShape(const Project& project, const Shaped& shaped, vec3 scale);
/// Throws Error if a model cannot be read.
Digest DigestOfShape(const Project& project, const Shaped& shaped, vec3 scale);

}  // namespace tickwork::physics
