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
        if (body.jolt != nullptr && body.role == Role::Static) bodies.push_back(&body);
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
    if (!simulation->static_digest) {
        Digest digest = 0;
        for (const Body* body : StaticBodies(*simulation)) digest = DigestOf(digest, body->seen.form, body->seen.pose);
        simulation->static_digest = digest;
    }
    return *simulation->static_digest;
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
