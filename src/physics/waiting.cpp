#include "physics/waiting.h"

#include <algorithm>

#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/RayCast.h>

#include "physics/limits.h"
#include "world/modules.h"

namespace tickwork::physics {
namespace {

using detail::MissingGround;

class SceneryFilter final : public JPH::BodyFilter {
public:
    explicit SceneryFilter(const Simulation& simulation) : simulation_(simulation) {}

    [[nodiscard]] bool ShouldCollide(const JPH::BodyID& id) const override {
        const Role role = simulation_.bodies[id.GetIndex()].role;
        return role == Role::Static || role == Role::Kinematic;
    }

private:
    const Simulation& simulation_;
};

/// Null while no ground can be missing anywhere.
const detail::Streamer* BusyStreamer(const Simulation& simulation) {
    const detail::Streamer* streamer = detail::StreamerOf(simulation.world);
    return streamer != nullptr && streamer->IsStreaming() ? streamer : nullptr;
}

/// Metres below a body within which other ground lets it go on. The longer that it would have to wait, and the less
/// that speaks for ground being on its way, the further it may drop.
float AllowedDrop(MissingGround missing) {
    if (missing == MissingGround::Arriving) return 0.5F;
    return missing == MissingGround::Unloaded ? 3 : kLargest;
}

bool Falls(const Simulation& simulation, const Body& body) {
    const float scale = body.role == Role::Character ? Peek<Character>(body.owner).gravity_scale
                                                     : body.jolt->GetMotionProperties()->GetGravityFactor();
    return !(simulation.solver.system.GetGravity() * scale).IsNearZero();
}

bool HasSceneryBelow(const Simulation& simulation, const Body& body, float drop) {
    const JPH::AABox bounds = body.jolt->GetWorldSpaceBounds();
    const JPH::RRayCast down(bounds.GetCenter(), {0, -bounds.GetExtent().GetY() - drop, 0});
    const Sieve sieve({Group::Static, Group::Moving}, simulation.layers.Blocking(LayerOf(body.jolt->GetObjectLayer())));
    JPH::RayCastResult hit;
    return simulation.solver.system.GetNarrowPhaseQueryNoLock().CastRay(down, hit, sieve, sieve,
                                                                        SceneryFilter(simulation));
}

bool Waits(const Simulation& simulation, const detail::Streamer& streamer, const Body& body) {
    const MissingGround missing = streamer.GroundMissingAt(body.seen.pose.position, body.entity.chunk());
    return missing != MissingGround::None && Falls(simulation, body) &&
           !HasSceneryBelow(simulation, body, AllowedDrop(missing));
}

}  // namespace

bool WaitsForGround(const Simulation& simulation, const Body& body) {
    const detail::Streamer* streamer = BusyStreamer(simulation);
    return streamer != nullptr && Waits(simulation, *streamer, body);
}

std::vector<HeldBody> HoldWaitingBodies(Simulation& simulation, std::span<const JPH::BodyID> awake) {
    std::vector<HeldBody> held;
    const detail::Streamer* streamer = BusyStreamer(simulation);
    if (streamer == nullptr) return held;
    for (const JPH::BodyID id : awake) {
        const Body& body = simulation.BodyOf(id);
        if (body.role != Role::Dynamic || !Waits(simulation, *streamer, body)) continue;
        const JPH::Body& jolt = *body.jolt;
        held.push_back({id.GetIndex(), jolt.GetPosition(), jolt.GetRotation(), jolt.GetLinearVelocity(),
                        jolt.GetAngularVelocity()});
    }
    std::ranges::sort(held, {}, &HeldBody::slot);
    for (const HeldBody& each : held) {
        JPH::Body& jolt = *simulation.bodies[each.slot].jolt;
        jolt.ResetForce();  // Only a step would, so they would pile up.
        jolt.ResetTorque();
        simulation.solver.bodies().DeactivateBody(jolt.GetID());
    }
    return held;
}

void ReleaseHeldBodies(Simulation& simulation, std::span<const HeldBody> held) {
    JPH::BodyInterface& bodies = simulation.solver.bodies();
    for (const HeldBody& each : held) {
        JPH::Body& jolt = *simulation.bodies[each.slot].jolt;
        if (jolt.IsActive())
            bodies.SetPositionAndRotation(jolt.GetID(), each.position, each.rotation, JPH::EActivation::DontActivate);
        bodies.ActivateBody(jolt.GetID());
        jolt.SetLinearVelocityClamped(each.velocity);
        jolt.SetAngularVelocityClamped(each.angular_velocity);
    }
}

}  // namespace tickwork::physics
