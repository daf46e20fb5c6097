#include "physics/outlines.h"

#include "physics/shapes.h"
#include "world/modules.h"

#ifdef TICKWORK_MODEL
#include "model/library.h"
#endif

namespace tickwork::physics {
namespace {

constexpr vec3 kStaticColor{0.45F, 0.75F, 1};
constexpr vec3 kMovingColor{0.4F, 1, 0.45F};
constexpr vec3 kAsleepColor{0.25F, 0.6F, 0.35F};
constexpr vec3 kTriggerColor{1, 0.65F, 0.2F};

/// A hull is shown by the triangles that it wraps.
void DrawTriangles([[maybe_unused]] const Project& project, [[maybe_unused]] const std::string& model,
                   [[maybe_unused]] const Transform& pose, [[maybe_unused]] vec3 color,
                   [[maybe_unused]] Drawing& drawing) {
#ifdef TICKWORK_MODEL
    const CollisionMesh& mesh = CollisionMeshOf(project, model);
    const auto corner = [&](std::size_t index) { return pose.ToParent(mesh.vertices[mesh.indices[index]]); };
    for (std::size_t i = 0; i < mesh.indices.size(); ++i)
        drawing.Line(corner(i), corner(i % 3 == 2 ? i - 2 : i + 1), color);
#endif
}

void DrawCollider(Entity entity, const Collider& collider, vec3 offset, vec3 color, Drawing& drawing) {
    const Transform owner = entity.world_transform();
    const quat turn = glm::normalize(collider.rotation);
    const Transform pose{owner.ToParent(offset + collider.position), owner.rotation * turn,
                         ScaleAlong(turn, owner.scale)};
    const vec3 stretch = glm::abs(pose.scale);
    if (UsesModel(collider.shape)) {
        DrawTriangles(entity.world().project(), collider.model, pose, color, drawing);
    } else if (collider.shape == ColliderShape::Box) {
        drawing.Box(pose.position, collider.size * stretch, color, pose.rotation);
    } else if (collider.shape == ColliderShape::Sphere) {
        drawing.Sphere(pose.position, collider.radius * std::max({stretch.x, stretch.y, stretch.z}), color);
    } else {
        const float height = collider.height * stretch.y;
        const float radius = std::min(collider.radius * std::max(stretch.x, stretch.z), height / 2);
        drawing.Capsule(pose.position, radius, height, color, pose.rotation);
    }
}

void DrawShaped(Entity entity, const Shaped& shaped, vec3 color, Drawing& drawing) {
    if (shaped.parts.empty()) {
        DrawCollider(entity, {shaped.shape, shaped.size, shaped.radius, shaped.height, shaped.model}, shaped.offset,
                     color, drawing);
    }
    for (const Collider& part : shaped.parts) DrawCollider(entity, part, shaped.offset, color, drawing);
}

}  // namespace

void DrawOutlines(const World& world, const OverlayKinds& kinds, Drawing& drawing) {
    if (kinds.colliders) {
        ForEachShown<RigidBody>(world, [&](Entity entity, const RigidBody& body) {
            const vec3 moving = body.awake ? kMovingColor : kAsleepColor;
            DrawShaped(entity, body, body.motion == Motion::Static ? kStaticColor : moving, drawing);
        });
        ForEachShown<Character>(world, [&](Entity entity, const Character& character) {
            drawing.Capsule(entity.position() + vec3(0, character.height / 2, 0), character.radius, character.height,
                            kMovingColor);
        });
    }
    if (!kinds.triggers) return;
    ForEachShown<Trigger>(
        world, [&](Entity entity, const Trigger& trigger) { DrawShaped(entity, trigger, kTriggerColor, drawing); });
}

}  // namespace tickwork::physics
