#include "physics/meetings.h"

#include <algorithm>

#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/ShapeCast.h>

#include "physics/characters.h"
#include "physics/jolt_bodies.h"

namespace tickwork::physics {
namespace {

using Links = std::vector<Slot> Body::*;

bool Has(const std::vector<Slot>& slots, Slot slot) { return std::ranges::binary_search(slots, slot); }

void Drop(std::vector<Slot>& slots, Slot slot) { slots.erase(std::ranges::lower_bound(slots, slot)); }

/// Makes or undoes a link, and returns whether that was a change.
bool SetLinked(Simulation& simulation, Links links, Slot a, Slot b, bool linked) {
    std::vector<Slot>& of_a = simulation.bodies[a].*links;
    std::vector<Slot>& of_b = simulation.bodies[b].*links;
    if (Has(of_b, a) == linked) return false;
    simulation.Mark(simulation.bodies[a]);
    simulation.Mark(simulation.bodies[b]);
    if (linked) {
        of_a.insert(std::ranges::lower_bound(of_a, b), b);
        of_b.insert(std::ranges::lower_bound(of_b, a), a);
    } else {
        Drop(of_a, b);
        Drop(of_b, a);
    }
    return true;
}

bool Bumps(const Body& body, Slot other) {
    return body.role == Role::Character &&
           std::ranges::any_of(body.walker->GetActiveContacts(), [&](const auto& contact) {
               return contact.mBodyB.GetIndex() == other && IsBump(contact);
           });
}

void AddNewBumps(Simulation& simulation, Slot slot) {
    const Body& body = simulation.bodies[slot];
    for (const JPH::CharacterVirtual::Contact& contact : body.walker->GetActiveContacts()) {
        const Slot other = contact.mBodyB.GetIndex();
        // A character that could not step still has the contacts of bodies that have gone.
        if (!IsBump(contact) || simulation.bodies[other].jolt == nullptr || other == slot || Has(body.contacts, other))
            continue;
        const JPH::Vec3 approach = contact.mLinearVelocity - body.walker->GetLinearVelocity();
        simulation.solver.impacts.push_back({std::min(slot, other), std::max(slot, other), FromJolt(contact.mPosition),
                                             FromJolt(slot < other ? contact.mContactNormal : -contact.mContactNormal),
                                             std::max(0.0F, approach.Dot(contact.mContactNormal))});
    }
}

/// By pair, and of one pair the hardest first.
auto RankOf(const Impact& impact) {
    return std::tuple(impact.first, impact.second, -impact.speed, impact.position.x, impact.position.y,
                      impact.position.z, impact.normal.x, impact.normal.y, impact.normal.z);
}

bool StillTouch(const Simulation& simulation, Slot first, Slot second) {
    const auto pair_of = [](const Impact& impact) { return std::pair(impact.first, impact.second); };
    if (std::ranges::binary_search(simulation.solver.impacts, std::pair(first, second), {}, pair_of)) return true;
    const Body& a = simulation.bodies[first];
    const Body& b = simulation.bodies[second];
    if (Bumps(a, second) || Bumps(b, first)) return true;
    if (simulation.solver.system.WereBodiesInContact(a.jolt->GetID(), b.jolt->GetID())) return true;
    if (a.role == Role::Character || b.role == Role::Character) return false;
    const std::int64_t tick = simulation.world.tick();
    const bool asleep = a.awake_tick != tick && b.awake_tick != tick;
    return asleep && (a.role == Role::Dynamic || b.role == Role::Dynamic);
}

JPH::RMat44 CenterOf(const Body& body, const Pose& pose) {
    const JPH::Quat rotation = body.role == Role::Character ? JPH::Quat::sIdentity() : ToJolt(pose.rotation);
    return JPH::RMat44::sRotationTranslation(rotation, ToJolt(pose.position))
        .PreTranslated(body.jolt->GetShape()->GetCenterOfMass());
}

JPH::TransformedShape ShapeAt(const Body& body, const Pose& pose) {
    const JPH::RMat44 center = CenterOf(body, pose);
    return {center.GetTranslation(), center.GetQuaternion(), body.jolt->GetShape(), body.jolt->GetID()};
}

bool Overlap(const Body& trigger, const Pose& trigger_pose, const Body& body, const Pose& pose) {
    JPH::CollideShapeSettings settings;
    settings.mBackFaceMode = JPH::EBackFaceMode::CollideWithBackFaces;
    JPH::AnyHitCollisionCollector<JPH::CollideShapeCollector> collector;
    ShapeAt(body, pose)
        .CollideShape(trigger.jolt->GetShape(), JPH::Vec3::sOne(), CenterOf(trigger, trigger_pose), settings,
                      ToJolt(pose.position), collector);
    return collector.HadHit();
}

/// Where it was when this tick began.
const Pose& StartOf(const Body& body) { return body.disturbed ? body.earlier : body.settled; }

/// Whether two that do not overlap now did so on the way. Paths are straight, and turning is left out.
bool PassedThrough(const Body& trigger, const Body& body) {
    constexpr float kTolerance = 0.001F;  // Metres by which a cast and an overlap test may disagree.
    const Pose& from = StartOf(trigger);
    const Pose& body_from = StartOf(body);
    if ((trigger.placed || body.placed) && Overlap(trigger, from, body, body_from)) return true;
    const vec3 path = (trigger.settled.position - from.position) - (body.settled.position - body_from.position);
    const float length = glm::length(path);
    if (length <= 2 * kTolerance) return false;
    const vec3 margin = path * (kTolerance / length);

    JPH::ShapeCastSettings settings;
    settings.mBackFaceModeTriangles = JPH::EBackFaceMode::CollideWithBackFaces;
    settings.mUseShrunkenShapeAndConvexRadius = true;  // Corners are then as round as in an overlap test.
    JPH::AnyHitCollisionCollector<JPH::CastShapeCollector> collector;
    const JPH::RShapeCast cast(trigger.jolt->GetShape(), JPH::Vec3::sOne(),
                               CenterOf(trigger, {from.position + margin, from.rotation}),
                               ToJolt(path - 2.0F * margin));
    ShapeAt(body, body_from).CastShape(cast, settings, ToJolt(body_from.position), collector);
    // If only its turning kept it out at the end, it has not gone through.
    return collector.HadHit() && !Overlap(trigger, {from.position + path, from.rotation}, body, body_from);
}

JPH::AABox SweptBounds(const Body& body) {
    JPH::AABox box = body.jolt->GetWorldSpaceBounds();
    box.Translate(ToJolt(StartOf(body).position - body.settled.position));
    box.Encapsulate(body.jolt->GetWorldSpaceBounds());
    return box;
}

/// Pairs of a trigger and a body that may have met or parted in this tick.
std::vector<std::pair<Slot, Slot>> FindCandidates(Simulation& simulation) {
    // The trees know only where things ended. Two that both moved may have met anywhere along either's path.
    JPH::Vec3 reach = JPH::Vec3::sZero();
    for (const Slot slot : simulation.disturbed) {
        const Body& body = simulation.bodies[slot];
        if (body.role == Role::Trigger)
            reach = JPH::Vec3::sMax(reach, ToJolt(body.settled.position - body.earlier.position).Abs());
    }
    std::vector<std::pair<Slot, Slot>> pairs;
    const Sieve triggers({Group::Trigger});
    const Sieve solids({Group::Moving});
    for (const Slot slot : simulation.disturbed) {
        const Body& body = simulation.bodies[slot];
        const bool is_trigger = body.role == Role::Trigger;
        const auto add = [&](Slot other) { pairs.emplace_back(is_trigger ? slot : other, is_trigger ? other : slot); };
        std::ranges::for_each(body.overlaps, add);
        if (body.role == Role::Static) continue;
        JPH::AABox box = SweptBounds(body);
        if (!is_trigger) box.ExpandBy(reach);
        simulation.solver.FindNear(box, is_trigger ? solids : triggers, simulation.near);
        for (const JPH::Body* other : simulation.near) add(other->GetID().GetIndex());
    }
    std::ranges::sort(pairs);
    pairs.erase(std::ranges::unique(pairs).begin(), pairs.end());
    return pairs;
}

bool Notices(const Body& trigger, const Body& body) {
    return body.role != Role::Static && body.entity != trigger.entity &&
           ((trigger.tuning.notices >> LayerOf(body.jolt->GetObjectLayer())) & 1U) != 0;
}

}  // namespace

void FindContacts(Simulation& simulation, const std::vector<Slot>& unchecked) {
    std::vector<std::pair<Slot, Slot>>& doubtful = simulation.solver.partings;
    for (const Slot slot : unchecked) {
        for (const Slot other : simulation.bodies[slot].contacts) doubtful.emplace_back(slot, other);
    }
    ForEachCharacter(simulation, [&](Slot slot) {
        for (const Slot other : simulation.bodies[slot].contacts) {
            if (!Bumps(simulation.bodies[slot], other)) doubtful.emplace_back(slot, other);
        }
        AddNewBumps(simulation, slot);
    });

    std::ranges::sort(simulation.solver.impacts, {}, RankOf);
    for (const Impact& impact : simulation.solver.impacts) {
        if (!SetLinked(simulation, &Body::contacts, impact.first, impact.second, true)) continue;
        simulation.contacts.Begin(simulation.bodies[impact.first].owner, simulation.bodies[impact.second].owner,
                                  {{}, impact.position, impact.normal, impact.speed});
    }
    for (const auto& [one, other] : doubtful) {
        const auto [first, second] = std::minmax(one, other);
        const Body& a = simulation.bodies[first];
        const Body& b = simulation.bodies[second];
        if (!Has(b.contacts, first) || StillTouch(simulation, first, second)) continue;
        SetLinked(simulation, &Body::contacts, first, second, false);
        simulation.contacts.End(a.entity, b.entity, TouchEnd::Left);
        // A character moves without waking what leans on it.
        if (a.role == Role::Character) Wake(simulation, b);
        if (b.role == Role::Character) Wake(simulation, a);
    }
}

void FindTouches(Simulation& simulation) {
    if (simulation.trigger_count == 0) return;
    for (const auto& [trigger_slot, slot] : FindCandidates(simulation)) {
        const Body& trigger = simulation.bodies[trigger_slot];
        const Body& body = simulation.bodies[slot];
        const bool noticed = Notices(trigger, body);
        const bool inside = noticed && Overlap(trigger, trigger.settled, body, body.settled);
        const bool changed = SetLinked(simulation, &Body::overlaps, trigger_slot, slot, inside);
        if (changed && !inside) {
            simulation.touches.End(trigger.entity, body.entity, TouchEnd::Left);
        } else if (changed || (noticed && !inside && PassedThrough(trigger, body))) {
            simulation.touches.Begin(trigger.owner, body.owner);
        }
    }
}

void Unlink(Simulation& simulation, Body& body) {
    simulation.Mark(body);
    for (const Links links : {&Body::contacts, &Body::overlaps}) {
        for (const Slot other : std::exchange(body.*links, {})) {
            simulation.Mark(simulation.bodies[other]);
            Drop(simulation.bodies[other].*links, simulation.SlotOf(body));
        }
    }
}

bool AreInContact(Simulation& simulation, Entity a, Entity b) {
    const Slot slot = simulation.NodeOf(a).solid;
    return slot != kNoSlot && Has(simulation.bodies[slot].contacts, simulation.NodeOf(b).solid);
}

bool AreTouching(Simulation& simulation, Entity a, Entity b) {
    const auto holds = [&](Entity holder, Entity held) {
        const Slot slot = simulation.NodeOf(held).solid;
        return std::ranges::any_of(simulation.NodeOf(holder).triggers,
                                   [&](Slot trigger) { return Has(simulation.bodies[trigger].overlaps, slot); });
    };
    return holds(a, b) || holds(b, a);
}

}  // namespace tickwork::physics
