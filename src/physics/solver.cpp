#include "physics/solver.h"

#include <algorithm>
#include <cassert>

#include <Jolt/Core/Factory.h>
#include <Jolt/RegisterTypes.h>

#include "base/fail.h"
#include "physics/bounce.h"

namespace tickwork::physics {
namespace {

Capacity LimitOf(const PhysicsSettings& settings) {
    return {static_cast<JPH::uint>(settings.max_bodies), static_cast<JPH::uint>(settings.max_contacts)};
}

class NearCollector final : public JPH::CollideShapeBodyCollector {
public:
    NearCollector(const JPH::PhysicsSystem& system, const JPH::AABox& box, std::vector<const JPH::Body*>& found)
        : system_(system), box_(box), found_(found) {}

    void AddHit(const JPH::BodyID& id) override {
        const JPH::Body* body = system_.GetBodyLockInterfaceNoLock().TryGetBody(id);
        if (body->GetWorldSpaceBounds().Overlaps(box_)) found_.push_back(body);
    }

private:
    const JPH::PhysicsSystem& system_;
    const JPH::AABox& box_;
    std::vector<const JPH::Body*>& found_;
};

}  // namespace

void StartJolt() {
    static const bool usable = [] {
        if (!JPH::VerifyJoltVersionID()) return false;
        if (JPH::Factory::sInstance != nullptr) return true;  // The host uses Jolt too.
        JPH::RegisterDefaultAllocator();
        JPH::Factory::sInstance = new JPH::Factory;
        JPH::RegisterTypes();
        return true;
    }();
    if (!usable) Fail("the Jolt library is not the version, or has not the options, that Tickwork was built for");
}

Solver::Solver(const PhysicsSettings& settings, const Layers& layers, JobSystem* workers)
    : memory(LimitOf(settings).Initial().ScratchBytes()),
      layers_(layers),
      limit_(LimitOf(settings)),
      capacity_(limit_.Initial()),
      workers_(workers) {
    InitSystem();
}

JPH::Body* Solver::CreateBody(JPH::BodyID id, const JPH::BodyCreationSettings& settings) {
    assert(id.GetIndex() < limit_.bodies);
    if (id.GetIndex() >= capacity_.bodies) Grow();
    return bodies().CreateBodyWithID(id, settings);
}

bool Solver::Step(float dt) {
    if (capacity_.contacts < limit_.contacts && NextStepMayOverflow()) Grow();
    jobs_->UseWorkers(capacity_.contacts == limit_.contacts ? workers_ : nullptr);
    dt_ = dt;
    saved_contacts_.Clear();
    impacts.clear();
    partings.clear();
    return system.Update(dt, 1, &memory, jobs_.get()) == JPH::EPhysicsUpdateError::None;
}

void Solver::SetGravity(vec3 gravity) {
    saved_contacts_.Clear();
    system.SetGravity(ToJolt(gravity));
}

std::span<const std::uint8_t> Solver::SaveContacts() {
    if (saved_contacts_.written().empty())
        system.SaveState(saved_contacts_, JPH::EStateRecorderState::Global | JPH::EStateRecorderState::Contacts);
    return saved_contacts_.written();
}

bool Solver::RestoreContacts(std::span<const std::uint8_t> bytes) {
    if (!bytes.empty() && std::ranges::equal(bytes, saved_contacts_.written())) return true;
    saved_contacts_.Clear();
    Tape tape(bytes);
    if (system.RestoreState(tape)) return true;
    if (capacity_ == limit_) return false;
    Grow();
    return RestoreContacts(bytes);
}

void Solver::FindNear(const JPH::AABox& box, const Sieve& sieve, std::vector<const JPH::Body*>& found) const {
    found.clear();
    NearCollector collector(system, box, found);
    system.GetBroadPhaseQuery().CollideAABox(box, collector, sieve, sieve);
    std::ranges::sort(found, {}, [](const JPH::Body* body) { return body->GetID().GetIndex(); });
}

JPH::BroadPhaseLayer Solver::GetBroadPhaseLayer(JPH::ObjectLayer layer) const {
    return JPH::BroadPhaseLayer(static_cast<JPH::BroadPhaseLayer::Type>(GroupOf(layer)));
}

bool Solver::ShouldCollide(JPH::ObjectLayer /*layer*/, JPH::BroadPhaseLayer group) const {
    return static_cast<Group>(group.GetValue()) != Group::Trigger;
}

bool Solver::ShouldCollide(JPH::ObjectLayer a, JPH::ObjectLayer b) const {
    return ((layers_.Blocking(LayerOf(a)) >> LayerOf(b)) & 1U) != 0;
}

void Solver::OnContactAdded(const JPH::Body& first, const JPH::Body& second, const JPH::ContactManifold& manifold,
                            JPH::ContactSettings& settings) {
    CorrectBounce(first, second, manifold, system.GetGravity(), dt_, settings);
    JPH::Vec3 sum = JPH::Vec3::sZero();
    for (const JPH::Vec3 point : manifold.mRelativeContactPointsOn1) sum += point;
    const JPH::RVec3 position =
        manifold.mBaseOffset + sum / static_cast<float>(manifold.mRelativeContactPointsOn1.size());
    const JPH::Vec3 approach = first.GetPointVelocity(position) - second.GetPointVelocity(position);
    Impact impact{first.GetID().GetIndex(), second.GetID().GetIndex(), FromJolt(position),
                  FromJolt(-manifold.mWorldSpaceNormal), std::max(0.0F, approach.Dot(manifold.mWorldSpaceNormal))};
    if (impact.first > impact.second) {
        std::swap(impact.first, impact.second);
        impact.normal = -impact.normal;
    }
    const std::scoped_lock lock(lists_mutex_);
    impacts.push_back(impact);
}

void Solver::OnContactPersisted(const JPH::Body& first, const JPH::Body& second, const JPH::ContactManifold& manifold,
                                JPH::ContactSettings& settings) {
    CorrectBounce(first, second, manifold, system.GetGravity(), dt_, settings);
}

void Solver::OnContactRemoved(const JPH::SubShapeIDPair& pair) {
    const std::scoped_lock lock(lists_mutex_);
    partings.emplace_back(pair.GetBody1ID().GetIndex(), pair.GetBody2ID().GetIndex());
}

}  // namespace tickwork::physics
