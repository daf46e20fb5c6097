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

struct PhysicsLayer {
    std::string name;
    std::vector<std::string> ignores;  ///< The layers that it passes through, and that pass through it.
};

/// The `physics` section of tickwork.yaml.
struct PhysicsSettings {
    vec3 gravity{0, -9.81F, 0};
    std::vector<PhysicsLayer> layers;  ///< `default` exists whether or not it is listed.
    int max_bodies = 65'536;           ///< Characters and triggers count too.
    int max_contacts = 65'536;
};

/// Which bodies and characters a query sees. None sees a trigger.
struct QueryFilter {
    std::vector<std::string> layers;  ///< If empty, all.
    Entity ignore;
    bool only_static = false;
};

struct Hit {
    bool found = false;
    Entity entity;
    vec3 position{0};
    vec3 normal{0};      ///< Of the surface, on the side that was hit.
    float distance = 0;  ///< Travelled by the ray or shape; 0 if it started inside.
};

/// `world.System<Physics>()`, and `physics` in scripts.
///
/// Queries throw Error for a value that is not finite, an unknown layer or a bad shape. A `direction` may have any
/// length. Of two hits at the same distance, the one first in entity order comes first.
class Physics final : public System {
public:
    explicit Physics(World& world);
    ~Physics() override;

    [[nodiscard]] vec3 gravity() const;
    void set_gravity(vec3 gravity);

    Hit Raycast(vec3 origin, vec3 direction, float distance, const QueryFilter& filter = {});
    /// The first hit on each entity, nearest first.
    std::vector<Hit> RaycastAll(vec3 origin, vec3 direction, float distance, const QueryFilter& filter = {});
    Hit SphereCast(vec3 origin, float radius, vec3 direction, float distance, const QueryFilter& filter = {});
    Hit ShapeCast(const Collider& collider, vec3 direction, float distance, const QueryFilter& filter = {});
    // In entity order.
    std::vector<Entity> OverlapSphere(vec3 center, float radius, const QueryFilter& filter = {});
    std::vector<Entity> Overlap(const Collider& collider, const QueryFilter& filter = {});

    /// Where to draw any entity: between the last two ticks if it or an ancestor has a body or is a character.
    [[nodiscard]] Transform InterpolatedTransform(Entity entity) const;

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
    std::optional<vec3> gravity_;                      ///< Once the game has set its own.
    std::unique_ptr<physics::Simulation> simulation_;  ///< From the first body on.
    /// Empty, and kept for the next body after a restore to a time before the first.
    std::unique_ptr<physics::Simulation> unused_simulation_;
};

/// Registers the physics components, settings and system. StandardTypes() has them already.
void AddPhysics(Registry& types);

}  // namespace tickwork
