#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "tickwork/physics/components.h"
#include "tickwork/world/registry.h"

namespace tickwork {

namespace physics {
struct Simulation;
}

/// A group of bodies that can be told not to collide with other groups.
struct PhysicsLayer {
    std::string name;
    std::vector<std::string> ignores;  ///< It passes through these layers, and they pass through it.
};

/// The `physics` section of tickwork.yaml.
struct PhysicsSettings {
    vec3 gravity{0, -9.81F, 0};        ///< It is in metres per second squared.
    std::vector<PhysicsLayer> layers;  ///< `default` exists whether or not it is listed.
    int max_bodies = 65'536;           ///< Characters and triggers count too.
    int max_contacts = 65'536;
};

/// Chooses the bodies and characters that a query sees. No query sees a trigger.
struct QueryFilter {
    std::vector<std::string> layers;  ///< It sees only these layers, or all if the list is empty.
    Entity ignore;                    ///< It does not see this entity.
    bool only_static = false;         ///< If this is set, it sees only static bodies.
};

/// Where a ray or a moving shape met something, in the world.
struct Hit {
    bool found = false;  ///< If it is false, nothing was hit and the other members mean nothing.
    Entity entity;
    vec3 position{0};
    vec3 normal{0};      ///< It points out of the surface, on the side that was hit.
    float distance = 0;  ///< The ray or shape travelled so many metres, or 0 if it started inside.
};

/// Simulates a world's bodies and answers questions about them. It is `physics` in scripts, and
/// `world.System<Physics>()` in C++. See docs/physics.md.
///
/// Queries throw Error for a value that is not finite, an unknown layer or a bad shape. A `direction` may have any
/// length. Of two hits at the same distance, the one first in entity order comes first.
class Physics final : public System {
public:
    explicit Physics(World& world);
    ~Physics() override;

    /// Gravity is in metres per second squared. It is the project's until the game sets its own, which is then saved.
    [[nodiscard]] vec3 gravity() const;
    void set_gravity(vec3 gravity);

    /// Returns the first thing that a ray meets within `distance` metres.
    Hit Raycast(vec3 origin, vec3 direction, float distance, const QueryFilter& filter = {});
    /// Returns the first hit on each entity along the ray, nearest first.
    std::vector<Hit> RaycastAll(vec3 origin, vec3 direction, float distance, const QueryFilter& filter = {});
    /// Returns the first thing that a sphere meets as its centre moves from `origin`.
    Hit SphereCast(vec3 origin, float radius, vec3 direction, float distance, const QueryFilter& filter = {});
    /// Does the same for any collider, whose position and rotation are in the world.
    Hit ShapeCast(const Collider& collider, vec3 direction, float distance, const QueryFilter& filter = {});
    // These return the entities that overlap a shape in the world, in entity order.
    std::vector<Entity> OverlapSphere(vec3 center, float radius, const QueryFilter& filter = {});
    std::vector<Entity> Overlap(const Collider& collider, const QueryFilter& filter = {});

    /// Returns where to draw an entity. If it or an ancestor has a body or is a character, that is `fraction` of the
    /// way through the last tick, and otherwise where it is. The fraction is held between 0 and 1. Unlike
    /// Interpolation, this follows from the state, so the game may read it.
    [[nodiscard]] Transform InterpolatedTransform(Entity entity, float fraction) const;
    /// Does the same at World::tick_fraction.
    [[nodiscard]] Transform InterpolatedTransform(Entity entity) const;

    // The world calls these. System says what each is for.
    void Run(Stage stage) override;
    void Moved(Entity entity) override;
    void Deactivating(Entity entity) override;
    void DrawOverlay(const OverlayKinds& kinds, Drawing& drawing) const override;
    void BeforeSave() override;
    Value Save(const StateScope& scope) override;
    void Load(const Value& state, const StateScope& scope) override;
    void Snapshot(std::unique_ptr<SystemSnapshot>& into) override;
    void Restore(const SystemSnapshot* from, const Restoration& restoration) override;
    std::optional<std::uint64_t> Checksum() override;

private:
    friend struct physics::Simulation;

    World& world_;
    std::optional<vec3> gravity_;                      ///< It is set once the game has set its own.
    std::unique_ptr<physics::Simulation> simulation_;  ///< It exists from the first body on.
    /// This one is empty, and is kept for the next body after a restore to a time before the first.
    std::unique_ptr<physics::Simulation> unused_simulation_;
};

/// Registers the physics components, settings and system. StandardTypes() has them already.
void AddPhysics(Registry& types);

}  // namespace tickwork
