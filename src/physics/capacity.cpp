// How large a Solver's tables are. Jolt fixes their size when a system is made, and a step that overflows them drops
// contacts. So a solver starts small, and is rebuilt at its full size before anything could overflow.

#include <algorithm>
#include <bitset>
#include <cassert>
#include <memory>

#include <Jolt/Physics/Constraints/TwoBodyConstraint.h>

#include "physics/solver.h"

namespace tickwork::physics {
namespace {

constexpr Capacity kSmall{.bodies = 1024, .contacts = 2048};

// With more bodies than these in play, a world is no longer small. Counting their contacts before each step would take
// noticeable time, or threads would be of use, which small tables cannot have: each thread wastes a part of them.
constexpr std::size_t kMostInPlay = 256;
constexpr std::size_t kMostInPlayWithWorkers = 64;

/// Jolt makes a contact for each two parts or faces that meet, and merges those of one pair down to 32.
JPH::uint MostContactsBetween(const JPH::Body& a, const JPH::Body& b) {
    constexpr JPH::uint kMostBits = 5;
    const JPH::uint bits = a.GetShape()->GetSubShapeIDBitsRecursive() + b.GetShape()->GetSubShapeIDBitsRecursive();
    return 1U << std::min(bits, kMostBits);
}

}  // namespace

Capacity Capacity::Initial() const { return {std::min(bodies, kSmall.bodies), std::min(contacts, kSmall.contacts)}; }

JPH::uint Capacity::ScratchBytes() const {
    constexpr auto kBase = 1ULL << 19;
    constexpr auto kMost = 1ULL << 30;
    return static_cast<JPH::uint>(std::min(kMost, kBase + (contacts * 1024ULL) + (bodies * 64ULL)));
}

void Solver::InitSystem() {
    constexpr JPH::uint kNearPairsPerContact = 4;
    system.Init(capacity_.bodies, 0, capacity_.contacts * kNearPairsPerContact, capacity_.contacts, *this, *this,
                *this);
    system.SetContactListener(this);
}

bool Solver::NextStepMayOverflow() {
    // In play are the bodies that are awake, and all that these or a joint could wake during the step.
    std::bitset<kSmall.bodies> is_in_play;
    in_play_.clear();
    const auto bring_into_play = [&](const JPH::Body& body) {
        if (body.IsStatic() || is_in_play[body.GetID().GetIndex()]) return;
        is_in_play.set(body.GetID().GetIndex());
        in_play_.push_back(&body);
    };
    for (const JPH::BodyID id : AwakeBodies()) bring_into_play(*system.GetBodyLockInterfaceNoLock().TryGetBody(id));
    for (const JPH::Ref<JPH::Constraint>& constraint : system.GetConstraints()) {
        const auto& joint = static_cast<const JPH::TwoBodyConstraint&>(*constraint);
        bring_into_play(*joint.GetBody1());
        bring_into_play(*joint.GetBody2());
    }

    const std::size_t most_in_play = workers_ != nullptr ? kMostInPlayWithWorkers : kMostInPlay;
    const float reach = 2 * system.GetPhysicsSettings().mSpeculativeContactDistance;
    JPH::uint contacts = 0;
    for (std::size_t next = 0; next < in_play_.size();) {
        if (in_play_.size() > most_in_play) return true;
        const JPH::Body& body = *in_play_[next++];
        JPH::AABox box = body.GetWorldSpaceBounds();
        box.ExpandBy(JPH::Vec3::sReplicate(reach));
        FindNear(box, Sieve({Group::Static, Group::Moving}, layers_.Blocking(LayerOf(body.GetObjectLayer()))), near_);
        for (const JPH::Body* other : near_) {
            if (other == &body || !(body.IsDynamic() || other->IsDynamic())) continue;
            contacts += MostContactsBetween(body, *other);
            bring_into_play(*other);
        }
        if (contacts > capacity_.contacts) return true;
    }
    return false;
}

/// The system is made anew at the same address and takes over the same bodies and constraints, so pointers stay good.
void Solver::Grow() {
    Tape state;
    system.SaveState(state, JPH::EStateRecorderState::Global | JPH::EStateRecorderState::Bodies |
                                JPH::EStateRecorderState::Contacts);
    const JPH::Constraints constraints = system.GetConstraints();
    for (JPH::Constraint* constraint : constraints) system.RemoveConstraint(constraint);
    JPH::BodyIDVector ids;
    system.GetBodies(ids);
    JPH::BodyIDVector added;  // The others were only just created.
    for (const JPH::BodyID id : ids) {
        if (bodies().IsAdded(id)) added.push_back(id);
    }
    const int added_count = static_cast<int>(added.size());
    if (added_count > 0) bodies().RemoveBodies(added.data(), added_count);
    std::vector<JPH::Body*> loose;
    for (const JPH::BodyID id : ids) loose.push_back(bodies().UnassignBodyID(id));

    capacity_ = limit_;
    std::destroy_at(&memory);
    std::construct_at(&memory, capacity_.ScratchBytes());
    std::destroy_at(&system);
    std::construct_at(&system);
    InitSystem();

    for (std::size_t i = 0; i < ids.size(); ++i) bodies().AssignBodyID(loose[i], ids[i]);
    if (added_count > 0) {
        bodies().AddBodiesFinalize(added.data(), added_count, bodies().AddBodiesPrepare(added.data(), added_count),
                                   JPH::EActivation::DontActivate);
    }
    for (JPH::Constraint* constraint : constraints) system.AddConstraint(constraint);
    Tape saved(state.written());
    [[maybe_unused]] const bool restored = system.RestoreState(saved);
    assert(restored);
}

}  // namespace tickwork::physics
