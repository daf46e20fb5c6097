#include "physics/for_modules.h"

#include <algorithm>

#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>

#include "base/fail.h"
#include "physics/bodies.h"
#include "physics/characters.h"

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

void AddTriangles(const JPH::TransformedShape& leaf, std::vector<vec3>& corners) {
    constexpr int kBatch = 256;
    std::array<JPH::Float3, std::size_t{3} * kBatch> batch;
    JPH::Shape::GetTrianglesContext context;
    leaf.GetTrianglesStart(context, JPH::AABox::sBiggest(), JPH::RVec3::sZero());
    while (const int count = leaf.GetTrianglesNext(context, kBatch, batch.data())) {
        for (int i = 0; i < 3 * count; ++i) corners.push_back(FromJolt(JPH::Vec3(batch[static_cast<std::size_t>(i)])));
    }
}

}  // namespace

std::vector<vec3> StaticTriangles(World& world) {
    std::vector<vec3> corners;
    Simulation* simulation = Simulation::Find(world);
    if (simulation == nullptr) return corners;
    Sync(*simulation);
    for (const Body* body : StaticBodies(*simulation)) {
        JPH::AABox bounds = body->jolt->GetWorldSpaceBounds();
        bounds.ExpandBy(JPH::Vec3::sOne());
        JPH::AllHitCollisionCollector<JPH::TransformedShapeCollector> leaves;
        body->jolt->GetTransformedShape().CollectTransformedShapes(bounds, leaves);
        for (const JPH::TransformedShape& leaf : leaves.mHits) AddTriangles(leaf, corners);
    }
    return corners;
}

std::uint64_t StaticRevision(World& world) {
    Simulation* simulation = Simulation::Find(world);
    if (simulation == nullptr) return 0;
    Sync(*simulation);
    for (const Entity entity : Doomed(world)) {  // They keep their Jolt bodies until the next tick.
        const Slot slot = simulation->NodeOf(entity).solid;
        if (slot != kNoSlot && simulation->bodies[slot].role == Role::Static) simulation->static_digest.reset();
    }
    if (!simulation->static_digest) {
        Digest digest = 0;
        for (const Body* body : StaticBodies(*simulation)) digest = DigestOf(digest, body->seen.form, body->seen.pose);
        simulation->static_digest = digest;
    }
    return *simulation->static_digest;
}

Character* PeekCharacter(Entity entity) {
    Simulation* simulation = Simulation::Find(entity.world());
    if (simulation == nullptr) return nullptr;
    if (!simulation->arrivals.empty()) Sync(*simulation);
    const Slot slot = simulation->NodeOf(entity).solid;
    if (slot == kNoSlot || simulation->bodies[slot].role != Role::Character) return nullptr;
    return &Peek<Character>(simulation->bodies[slot].owner);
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

}  // namespace tickwork::physics
