#include <algorithm>

#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/ShapeCast.h>

#include "physics/bodies.h"
#include "physics/for_modules.h"
#include "physics/limits.h"
#include "tickwork/base/float_mode.h"
#include "world/modules.h"

namespace tickwork {
namespace physics {
namespace {

/// What one query sees. Making it brings the simulation up to date.
class Scope final : public JPH::BodyFilter {
public:
    Scope(const World& world, Simulation* current, const QueryFilter& filter)
        : simulation(current),
          sieve({Group::Static, filter.only_static ? Group::Static : Group::Moving},
                world.project().Settings<Layers>().MaskOf(filter.layers)),
          ignore_(filter.ignore) {
        detail::RequireOrdered(world);
        if (simulation != nullptr) Sync(*simulation);
    }

    [[nodiscard]] bool ShouldCollide(const JPH::BodyID& id) const override {
        const Body& body = simulation->BodyOf(id);
        return body.entity != ignore_ && body.owner.alive();
    }
    [[nodiscard]] const JPH::NarrowPhaseQuery& query() const {
        return simulation->solver.system.GetNarrowPhaseQueryNoLock();
    }

    Simulation* simulation;
    Sieve sieve;

private:
    Entity ignore_;
};

struct Path {
    Path(vec3 way, float distance) : length(Checked(distance, 0, kFarthest, "a distance")) {
        Checked(way, kStrongest, "a direction");
        if (!std::isnormal(glm::dot(way, way))) Fail("a direction needs a length");
        direction = glm::normalize(way);
    }

    [[nodiscard]] JPH::Vec3 whole() const { return ToJolt(direction * length); }

    vec3 direction;
    float length;
};

const JPH::BodyID& BodyIn(const JPH::RayCastResult& hit) { return hit.mBodyID; }
const JPH::BodyID& BodyIn(const JPH::ShapeCastResult& hit) { return hit.mBodyID2; }

/// Puts hits in an order that does not depend on the one in which Jolt came across them.
template <class Result>
auto RankOf(Simulation& simulation, const Result& hit) {
    return std::tuple(hit.mFraction, OrderOf(simulation.BodyOf(BodyIn(hit)).entity), hit.mSubShapeID2.GetValue());
}

template <class Base>
class Nearest final : public Base {
public:
    using ResultType = typename Base::ResultType;

    explicit Nearest(Simulation& simulation) : simulation_(simulation) {}

    void AddHit(const ResultType& result) override {
        if (hit && RankOf(simulation_, *hit) <= RankOf(simulation_, result)) return;
        hit = result;
        // With slack, so that a tie is still reported, even if rounding puts its bounds a little further off.
        this->UpdateEarlyOutFraction(std::min(this->GetEarlyOutFraction(), (result.mFraction * 1.001F) + 1e-6F));
    }

    std::optional<ResultType> hit;

private:
    Simulation& simulation_;
};

/// Calls a function with each result.
template <class Base, class Function>
class Each final : public Base {
public:
    explicit Each(Function function) : function_(function) {}
    void AddHit(const typename Base::ResultType& result) override { function_(result); }

private:
    Function function_;
};

template <class Base, class Function>
Each<Base, Function> Collect(Function function) {
    return Each<Base, Function>(function);
}

JPH::RayCastSettings RaySettings() {
    JPH::RayCastSettings settings;
    settings.mBackFaceModeTriangles = JPH::EBackFaceMode::CollideWithBackFaces;
    return settings;
}

void CastRay(const Scope& scope, vec3 origin, const Path& path, JPH::CastRayCollector& collector) {
    scope.query().CastRay({ToJolt(origin), path.whole()}, RaySettings(), collector, scope.sieve, scope.sieve, scope);
}

/// Shapes that stand in for bodies, by slot.
using StandIns = std::map<Slot, JPH::TransformedShape>;

/// For those of the bodies that the query sees.
StandIns StandInsFor(const Scope& scope, std::span<const Displaced> displaced) {
    StandIns stand_ins;
    for (const Displaced& each : displaced) {
        const Slot slot = scope.simulation->NodeOf(each.entity).solid;
        if (slot == kNoSlot || !IsFinite(each.position) || !std::isnormal(glm::dot(each.rotation, each.rotation)))
            continue;
        const Body& body = scope.simulation->bodies[slot];
        if (!scope.ShouldCollide(body.jolt->GetID()) || !scope.sieve.ShouldCollide(body.jolt->GetObjectLayer()) ||
            !scope.sieve.ShouldCollide(body.jolt->GetBroadPhaseLayer()))
            continue;
        const JPH::Shape* shape = body.jolt->GetShape();
        const JPH::Quat rotation =
            body.role == Role::Character ? body.jolt->GetRotation() : ToJolt(each.rotation).Normalized();
        stand_ins.try_emplace(slot, ToJolt(each.position) + (rotation * shape->GetCenterOfMass()), rotation, shape,
                              body.jolt->GetID());
    }
    return stand_ins;
}

Hit HitOf(Simulation& simulation, vec3 origin, const Path& path, const JPH::RayCastResult& result,
          const StandIns& stand_ins = {}) {
    const Body& body = simulation.BodyOf(result.mBodyID);
    const float distance = result.mFraction * path.length;
    const vec3 position = origin + path.direction * distance;
    if (distance == 0) return {true, body.entity, position, -path.direction, 0};
    const auto stand_in = stand_ins.find(result.mBodyID.GetIndex());
    const vec3 normal =
        FromJolt(stand_in == stand_ins.end()
                     ? body.jolt->GetWorldSpaceSurfaceNormal(result.mSubShapeID2, ToJolt(position))
                     : stand_in->second.GetWorldSpaceSurfaceNormal(result.mSubShapeID2, ToJolt(position)));
    return {true, body.entity, position, glm::dot(normal, path.direction) > 0 ? -normal : normal, distance};
}

/// A collider that a caller passed, checked and built.
struct Probe {
    Probe(const Project& project, const Collider& collider) {
        Checked(collider.position, kFarthest, "a position");
        if (!std::isnormal(glm::dot(collider.rotation, collider.rotation))) Fail("a collider's rotation is not one");
        if (collider.shape == ColliderShape::Mesh) Fail("a query cannot test with a triangle mesh; use convex");
        for (int axis = 0; axis < 3; ++axis) Checked(collider.size[axis], kSmallest, kLargest, "a size");
        Checked(collider.radius, kSmallest, kLargest, "a radius");
        Checked(collider.height, kSmallest, kLargest, "a height");
        StartJolt();
        shape = MakeShape(project, collider, vec3(1));
        center = JPH::RMat44::sRotationTranslation(ToJolt(collider.rotation).Normalized(), ToJolt(collider.position))
                     .PreTranslated(shape->GetCenterOfMass());
    }

    ShapeRef shape;
    JPH::RMat44 center;
};

}  // namespace

std::vector<Hit> RaycastAmong(World& world, std::span<const Displaced> displaced, vec3 origin, vec3 direction,
                              float distance, const QueryFilter& filter) {
    Checked(origin, kFarthest, "an origin");
    const Path path(direction, distance);
    const Scope scope(world, Simulation::Find(world), filter);
    if (scope.simulation == nullptr) return {};
    const StandIns stand_ins = StandInsFor(scope, displaced);

    std::vector<JPH::RayCastResult> results;
    auto all = Collect<JPH::CastRayCollector>([&](const JPH::RayCastResult& result) { results.push_back(result); });
    CastRay(scope, origin, path, all);
    std::erase_if(results, [&](const auto& result) { return stand_ins.contains(result.mBodyID.GetIndex()); });
    for (const auto& [slot, shape] : stand_ins) shape.CastRay({ToJolt(origin), path.whole()}, RaySettings(), all);

    std::ranges::sort(results, {}, [&](const JPH::RayCastResult& result) { return RankOf(*scope.simulation, result); });
    std::vector<Hit> hits;
    std::set<Slot> listed;
    for (const JPH::RayCastResult& result : results) {
        if (listed.insert(result.mBodyID.GetIndex()).second)
            hits.push_back(HitOf(*scope.simulation, origin, path, result, stand_ins));
    }
    return hits;
}

}  // namespace physics

Hit Physics::Raycast(vec3 origin, vec3 direction, float distance, const QueryFilter& filter) {
    const StandardFloatMode float_mode;
    physics::Checked(origin, physics::kFarthest, "an origin");
    const physics::Path path(direction, distance);
    const physics::Scope scope(world_, simulation_.get(), filter);
    if (!simulation_) return {};
    physics::Nearest<JPH::CastRayCollector> nearest(*simulation_);
    physics::CastRay(scope, origin, path, nearest);
    return nearest.hit ? physics::HitOf(*simulation_, origin, path, *nearest.hit) : Hit();
}

std::vector<Hit> Physics::RaycastAll(vec3 origin, vec3 direction, float distance, const QueryFilter& filter) {
    const StandardFloatMode float_mode;
    return physics::RaycastAmong(world_, {}, origin, direction, distance, filter);
}

Hit Physics::SphereCast(vec3 origin, float radius, vec3 direction, float distance, const QueryFilter& filter) {
    return ShapeCast({.shape = ColliderShape::Sphere, .radius = radius, .position = origin}, direction, distance,
                     filter);
}

Hit Physics::ShapeCast(const Collider& collider, vec3 direction, float distance, const QueryFilter& filter) {
    const StandardFloatMode float_mode;
    const physics::Probe probe(world_.project(), collider);
    const physics::Path path(direction, distance);
    const physics::Scope scope(world_, simulation_.get(), filter);
    if (!simulation_) return {};
    JPH::ShapeCastSettings settings;
    settings.mBackFaceModeTriangles = JPH::EBackFaceMode::CollideWithBackFaces;
    settings.mReturnDeepestPoint = true;
    physics::Nearest<JPH::CastShapeCollector> nearest(*simulation_);
    scope.query().CastShape({probe.shape, JPH::Vec3::sOne(), probe.center, path.whole()}, settings,
                            physics::ToJolt(collider.position), nearest, scope.sieve, scope.sieve, scope);
    if (!nearest.hit) return {};
    const JPH::ShapeCastResult& hit = *nearest.hit;
    return {true, simulation_->BodyOf(hit.mBodyID2).entity, collider.position + physics::FromJolt(hit.mContactPointOn2),
            physics::FromJolt(-hit.mPenetrationAxis.NormalizedOr(physics::ToJolt(path.direction))),
            hit.mFraction * path.length};
}

std::vector<Entity> Physics::OverlapSphere(vec3 center, float radius, const QueryFilter& filter) {
    return Overlap({.shape = ColliderShape::Sphere, .radius = radius, .position = center}, filter);
}

std::vector<Entity> Physics::Overlap(const Collider& collider, const QueryFilter& filter) {
    const StandardFloatMode float_mode;
    const physics::Probe probe(world_.project(), collider);
    const physics::Scope scope(world_, simulation_.get(), filter);
    if (!simulation_) return {};
    std::vector<Entity> entities;
    auto all = physics::Collect<JPH::CollideShapeCollector>([&](const JPH::CollideShapeResult& result) {
        const Entity entity = simulation_->BodyOf(result.mBodyID2).entity;
        if (entities.empty() || entities.back() != entity) entities.push_back(entity);  // A body's hits come together.
    });
    JPH::CollideShapeSettings settings;
    settings.mBackFaceMode = JPH::EBackFaceMode::CollideWithBackFaces;
    scope.query().CollideShape(probe.shape, JPH::Vec3::sOne(), probe.center, settings,
                               physics::ToJolt(collider.position), all, scope.sieve, scope.sieve, scope);
    std::ranges::sort(entities, {}, physics::OrderOf);
    return entities;
}

}  // namespace tickwork
