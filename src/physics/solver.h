#pragma once

#include <mutex>
#include <vector>

#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include "physics/job_queue.h"
#include "physics/jolt.h"
#include "physics/layers.h"
#include "physics/tape.h"

namespace tickwork::physics {

/// A body's index, in Jolt and in Simulation::bodies.
using Slot = std::uint32_t;

/// Each has a tree of its own in the broad phase.
enum class Group : std::uint8_t { Static, Moving, Trigger };
inline constexpr unsigned kGroupCount = 3;

inline JPH::ObjectLayer ObjectLayerOf(std::uint8_t layer, Group group) {
    return static_cast<JPH::ObjectLayer>((layer * kGroupCount) + static_cast<unsigned>(group));
}
inline std::size_t LayerOf(JPH::ObjectLayer layer) { return layer / kGroupCount; }
inline Group GroupOf(JPH::ObjectLayer layer) { return static_cast<Group>(layer % kGroupCount); }

/// Lets a query see some groups and some layers.
class Sieve final : public JPH::BroadPhaseLayerFilter, public JPH::ObjectLayerFilter {
public:
    Sieve(std::initializer_list<Group> groups, LayerMask layers = ~LayerMask{0}) : layers_(layers) {
        for (const Group group : groups) groups_ |= 1U << static_cast<unsigned>(group);
    }

    [[nodiscard]] bool ShouldCollide(JPH::BroadPhaseLayer group) const override {
        return ((groups_ >> group.GetValue()) & 1U) != 0;
    }
    [[nodiscard]] bool ShouldCollide(JPH::ObjectLayer layer) const override {
        return ((layers_ >> LayerOf(layer)) & 1U) != 0;
    }

private:
    unsigned groups_ = 0;
    LayerMask layers_;
};

/// Two bodies that have met, with `first` below `second`.
struct Impact {
    Slot first = 0;
    Slot second = 0;
    vec3 position{0};
    vec3 normal{0};  ///< From the second to the first.
    float speed = 0;
};

/// The size of a Jolt system's tables.
struct Capacity {
    JPH::uint bodies = 0;
    JPH::uint contacts = 0;

    /// What a solver with this limit starts with.
    [[nodiscard]] Capacity Initial() const;
    /// Enough for a step with every table full.
    [[nodiscard]] JPH::uint ScratchBytes() const;
    bool operator==(const Capacity&) const = default;
};

/// One Jolt system, and all that it needs to run. It starts with small tables, and grows to the limits of the settings
/// when it must. That changes no result.
class Solver final : private JPH::BroadPhaseLayerInterface,
                     private JPH::ObjectVsBroadPhaseLayerFilter,
                     private JPH::ObjectLayerPairFilter,
                     private JPH::ContactListener {
public:
    /// `workers` may be null.
    Solver(const PhysicsSettings& settings, const Layers& layers, JobSystem* workers);

    /// The body is not yet added to the broad phase. Its index must be below the limit.
    JPH::Body* CreateBody(JPH::BodyID id, const JPH::BodyCreationSettings& settings);

    /// Returns false if contacts were dropped for want of room.
    bool Step(float dt);

    void SetGravity(vec3 gravity);

    /// What Jolt holds besides bodies and constraints: gravity, the last step's length and the contacts of the bodies
    /// that are awake. Valid until the next call of any method here.
    std::span<const std::uint8_t> SaveContacts();
    /// Returns false if contacts were dropped for want of room.
    bool RestoreContacts(std::span<const std::uint8_t> bytes);

    /// In no fixed order, and only until a body wakes or sleeps.
    [[nodiscard]] std::span<const JPH::BodyID> AwakeBodies() const {
        return {system.GetActiveBodiesUnsafe(JPH::EBodyType::RigidBody),
                system.GetNumActiveBodies(JPH::EBodyType::RigidBody)};
    }

    /// The bodies whose bounds meet `box`, by slot. Jolt's own answer depends on the history of its trees.
    void FindNear(const JPH::AABox& box, const Sieve& sieve, std::vector<const JPH::Body*>& found) const;

    JPH::BodyInterface& bodies() { return system.GetBodyInterfaceNoLock(); }

    JPH::TempAllocatorImplWithMallocFallback memory;
    JPH::PhysicsSystem system;
    // Of the last step, in no fixed order, and once for each pair of faces or parts.
    std::vector<Impact> impacts;
    std::vector<std::pair<Slot, Slot>> partings;

private:
    [[nodiscard]] JPH::uint GetNumBroadPhaseLayers() const override { return kGroupCount; }
    [[nodiscard]] JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer layer) const override;
#if defined(JPH_EXTERNAL_PROFILE) || defined(JPH_PROFILE_ENABLED)
    [[nodiscard]] const char* GetBroadPhaseLayerName(JPH::BroadPhaseLayer /*group*/) const override { return ""; }
#endif
    [[nodiscard]] bool ShouldCollide(JPH::ObjectLayer layer, JPH::BroadPhaseLayer group) const override;
    [[nodiscard]] bool ShouldCollide(JPH::ObjectLayer a, JPH::ObjectLayer b) const override;
    void OnContactAdded(const JPH::Body& first, const JPH::Body& second, const JPH::ContactManifold& manifold,
                        JPH::ContactSettings& settings) override;
    void OnContactPersisted(const JPH::Body& first, const JPH::Body& second, const JPH::ContactManifold& manifold,
                            JPH::ContactSettings& settings) override;
    void OnContactRemoved(const JPH::SubShapeIDPair& pair) override;

    // In capacity.cpp.
    void InitSystem();
    /// It errs on the safe side.
    [[nodiscard]] bool NextStepMayOverflow();
    void Grow();

    const Layers& layers_;
    Capacity limit_;
    Capacity capacity_;  ///< The initial one or the limit.
    JobSystem* workers_;
    std::shared_ptr<JobQueue> jobs_ = std::make_shared<JobQueue>();
    std::vector<const JPH::Body*> in_play_;  ///< This and the next are NextStepMayOverflow's, kept for their memory.
    std::vector<const JPH::Body*> near_;
    std::mutex lists_mutex_;
    Tape saved_contacts_;  ///< Empty while it is out of date.
    float dt_ = 0;         ///< Of the step under way.
};

}  // namespace tickwork::physics
