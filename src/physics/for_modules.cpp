#include "physics/for_modules.h"

#include <algorithm>

#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>

#include "base/fail.h"
#include "physics/bodies.h"
#include "physics/characters.h"
#include "physics/step.h"
#include "physics/waiting.h"

namespace tickwork::physics {
namespace {

std::vector<const Body*> StaticBodies(const Simulation& simulation) {
    std::vector<const Body*> bodies;
    for (const Body& body : simulation.bodies) {
        if (body.jolt != nullptr && body.role == Role::Static && body.owner.alive()) bodies.push_back(&body);
    }
    std::ranges::sort(bodies, {}, [](const Body* body) { return OrderOf(body->entity); });
    return bodies;
}

template <class Visit>
void ForEachStaticLeaf(World& world, Visit visit) {
    Simulation* simulation = Simulation::Find(world);
    if (simulation == nullptr) return;
    Sync(*simulation);
    for (const Body* body : StaticBodies(*simulation)) {
        JPH::AABox bounds = body->jolt->GetWorldSpaceBounds();
        bounds.ExpandBy(JPH::Vec3::sOne());
        JPH::AllHitCollisionCollector<JPH::TransformedShapeCollector> leaves;
        body->jolt->GetTransformedShape().CollectTransformedShapes(bounds, leaves);
        std::ranges::for_each(leaves.mHits, visit);
    }
}

void AddTriangles(const JPH::TransformedShape& leaf, std::vector<vec3>& corners) {
    constexpr int kBatch = 256;
    std::array<JPH::Float3, std::size_t{3} * kBatch> batch;
    JPH::Shape::GetTrianglesContext context;
    leaf.GetTrianglesStart(context, JPH::AABox::sBiggest(), JPH::RVec3::sZero());
    while (const int count = leaf.GetTrianglesNext(context, kBatch, batch.data())) {
        for (int i = 0; i < 3 * count; ++i) corners.push_back(FromJolt(JPH::Vec3(batch[static_cast<std::size_t>(i)])));
    }
}

/// Adds copies of the bodies that `body` can reach in a tick, and last a copy of itself.
std::vector<JPH::BodyID> FillSandbox(Simulation& simulation, const Body& body) {
    constexpr int kMostBodies = 256;
    if (!simulation.sandbox) {
        simulation.sandbox = std::make_unique<Solver>(PhysicsSettings{.max_bodies = kMostBodies, .max_contacts = 1024},
                                                      simulation.layers, nullptr);
    }
    simulation.sandbox->SetGravity(FromJolt(simulation.solver.system.GetGravity()));
    JPH::AABox reach = body.jolt->GetWorldSpaceBounds();
    reach.ExpandBy(JPH::Vec3::sReplicate(1 + (body.jolt->GetLinearVelocity().Length() * simulation.dt)));
    simulation.solver.FindNear(reach, Sieve({Group::Static, Group::Moving}), simulation.near);
    std::erase(simulation.near, body.jolt);
    if (simulation.near.size() >= kMostBodies) simulation.near.resize(kMostBodies - 1);
    simulation.near.push_back(body.jolt);

    JPH::BodyInterface& bodies = simulation.sandbox->bodies();
    std::vector<JPH::BodyID> copies;
    for (const JPH::Body* original : simulation.near)
        copies.push_back(bodies.CreateBody(original->GetBodyCreationSettings())->GetID());
    std::vector<JPH::BodyID> shuffled = copies;
    const int count = static_cast<int>(copies.size());
    bodies.AddBodiesFinalize(shuffled.data(), count, bodies.AddBodiesPrepare(shuffled.data(), count),
                             JPH::EActivation::Activate);
    return copies;
}

const Body* CharacterBodyOf(Entity entity) {
    Simulation* simulation = Simulation::Find(entity.world());
    if (simulation == nullptr) return nullptr;
    if (!simulation->arrivals.empty()) Sync(*simulation);
    const Slot slot = simulation->NodeOf(entity).solid;
    return slot != kNoSlot && simulation->bodies[slot].role == Role::Character ? &simulation->bodies[slot] : nullptr;
}

}  // namespace

std::vector<vec3> StaticTriangles(World& world) {
    std::vector<vec3> corners;
    ForEachStaticLeaf(world, [&](const JPH::TransformedShape& leaf) { AddTriangles(leaf, corners); });
    return corners;
}

std::vector<std::vector<vec3>> StaticSolids(World& world, float height) {
    std::vector<std::vector<vec3>> solids;
    ForEachStaticLeaf(world, [&](const JPH::TransformedShape& leaf) {
        if (leaf.mShape->GetType() == JPH::EShapeType::Convex && leaf.GetWorldSpaceBounds().GetSize().GetY() >= height)
            AddTriangles(leaf, solids.emplace_back());
    });
    return solids;
}

std::uint64_t StaticRevision(World& world) {
    Simulation* simulation = Simulation::Find(world);
    if (simulation == nullptr) return 0;
    Sync(*simulation);
    // These keep their Jolt bodies until the next tick, and a restore may yet bring them back.
    const bool some_are_dying = std::ranges::any_of(PendingDestruction(world), [&](Entity entity) {
        const Slot slot = simulation->NodeOf(entity).solid;
        return slot != kNoSlot && simulation->bodies[slot].role == Role::Static;
    });
    if (simulation->static_digest && !some_are_dying) return *simulation->static_digest;
    Digest digest = 0;
    for (const Body* body : StaticBodies(*simulation)) digest = DigestOf(digest, body->seen.form, body->seen.pose);
    if (!some_are_dying) simulation->static_digest = digest;
    return digest;
}

const Character* PeekCharacter(Entity entity) {
    const Body* body = CharacterBodyOf(entity);
    return body == nullptr ? nullptr : &Peek<Character>(body->owner);
}

Character* EditCharacter(Entity entity) {
    const Body* body = CharacterBodyOf(entity);
    return body == nullptr ? nullptr : &Edit<Character>(body->owner);
}

std::optional<Motion> MotionOf(Entity entity) {
    Simulation* simulation = Simulation::Find(entity.world());
    const Slot slot = simulation == nullptr ? kNoSlot : simulation->NodeOf(entity).solid;
    if (slot == kNoSlot || simulation->bodies[slot].source != Source::RigidBody) return std::nullopt;
    return Peek<RigidBody>(simulation->bodies[slot].owner).motion;
}

bool IsWaitingForGround(Entity character) {
    Simulation* simulation = Simulation::Find(character.world());
    const Slot slot = simulation == nullptr ? kNoSlot : simulation->NodeOf(character).solid;
    return slot != kNoSlot && simulation->bodies[slot].role == Role::Character &&
           WaitsForGround(*simulation, simulation->bodies[slot]);
}

void FindObstacles(Entity character, vec3 min, vec3 max, std::vector<Obstacle>& found) {
    found.clear();
    Simulation& simulation = Simulation::Of(character.world());
    Sync(simulation);
    const JPH::Body* own = simulation.bodies[simulation.NodeOf(character).solid].jolt;
    const Sieve sieve({Group::Static, Group::Moving}, simulation.layers.Blocking(LayerOf(own->GetObjectLayer())));
    simulation.solver.FindNear({ToJolt(min), ToJolt(max)}, sieve, simulation.near);
    for (const JPH::Body* other : simulation.near) {
        const Body& body = simulation.BodyOf(other->GetID());
        if (other == own || !body.owner.alive()) continue;
        Obstacle& obstacle = found.emplace_back(
            Obstacle{body.entity, body.role == Role::Static, body.role == Role::Character, body.seen.pose.position});
        if (!obstacle.is_character) continue;
        const Character& fields = Peek<Character>(body.owner);
        obstacle.velocity = fields.velocity;
        obstacle.wanted_velocity = fields.wanted_velocity;
        obstacle.radius = other->GetShape()->GetInnerRadius();
    }
}

void StepCharacterAlone(Entity entity) {
    Simulation& simulation = Simulation::Of(entity.world());
    Sync(simulation);
    const Slot slot = simulation.NodeOf(entity).solid;
    if (slot == kNoSlot || simulation.bodies[slot].role != Role::Character)
        Fail("{} has no active Character", entity.path());
    const std::size_t moves = simulation.moves.size();
    StepCharacter(simulation, simulation.bodies[slot]);
    simulation.moves.resize(moves);
}

void StepBodyAlone(Entity entity) {
    Simulation& simulation = Simulation::Of(entity.world());
    Sync(simulation);
    const Slot slot = simulation.NodeOf(entity).solid;
    if (slot == kNoSlot || simulation.bodies[slot].role != Role::Dynamic)
        Fail("{} has no active dynamic RigidBody", entity.path());
    Body& body = simulation.bodies[slot];
    if (WaitsForGround(simulation, body)) return;
    std::vector<JPH::BodyID> copies = FillSandbox(simulation, body);
    Solver& sandbox = *simulation.sandbox;
    JPH::Body& copy = *sandbox.system.GetBodyLockInterfaceNoLock().TryGetBody(copies.back());
    RigidBody& fields = Edit<RigidBody>(body.owner);
    SpendLoads(fields, copy);
    sandbox.Step(simulation.dt);

    const Pose pose{FromJolt(copy.GetPosition()), FromJolt(copy.GetRotation())};
    fields.velocity = FromJolt(copy.GetLinearVelocity());
    fields.angular_velocity = glm::degrees(FromJolt(copy.GetAngularVelocity()));
    sandbox.bodies().RemoveBodies(copies.data(), static_cast<int>(copies.size()));
    sandbox.bodies().DestroyBodies(copies.data(), static_cast<int>(copies.size()));
    // As a script would move it, so the real body follows in the next Sync.
    simulation.Queue(body);
    entity.set_position(pose.position);
    entity.set_rotation(pose.rotation);
}

}  // namespace tickwork::physics
