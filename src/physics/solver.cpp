#include "physics/solver.h"

#include <algorithm>
#include <thread>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/RegisterTypes.h>

#include "base/fail.h"
#include "physics/bounce.h"

namespace tickwork::physics {
namespace {

/// Enough for a step with every table full. Only the part that is used gets pages.
JPH::uint MemoryFor(const PhysicsSettings& settings) {
    constexpr std::int64_t kBase = 1 << 22;
    constexpr std::int64_t kMost = 1 << 30;
    return static_cast<JPH::uint>(std::min(
        kMost, kBase + (std::int64_t{settings.max_contacts} * 1024) + (std::int64_t{settings.max_bodies} * 64)));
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

Solver::Solver(const PhysicsSettings& settings, const Layers& layers, int threads)
    : memory(MemoryFor(settings)), layers_(layers) {
    constexpr JPH::uint kNearPairsPerContact = 4;
    const int cores = std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
    jobs_ = std::make_unique<JPH::JobSystemThreadPool>(JPH::cMaxPhysicsJobs, JPH::cMaxPhysicsBarriers,
                                                       std::min(threads, cores) - 1);
    const auto contacts = static_cast<JPH::uint>(settings.max_contacts);
    system.Init(static_cast<JPH::uint>(settings.max_bodies), 0, contacts * kNearPairsPerContact, contacts, *this, *this,
                *this);
    system.SetContactListener(this);
}

bool Solver::Step(float dt) {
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
    return system.RestoreState(tape);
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
