#include "physics/bodies.h"

#include <algorithm>

#include "physics/joints.h"
#include "physics/jolt_bodies.h"
#include "physics/limits.h"
#include "physics/meetings.h"
#include "physics/platforms.h"

namespace tickwork::physics {
namespace {

/// Throws Error for what must not reach Jolt.
void Accept(Simulation& simulation, const Component& owner, const BodyProperties& now, bool fields_changed) {
    Checked(now.pose.position, kFarthest, "the position of a body");
    if (!IsFinite(now.pose.rotation)) Fail("the rotation of a body must be finite");
    if (!IsFinite(now.velocity) || !IsFinite(now.angular_velocity)) Fail("the velocity of a body must be finite");
    const Digest fields = DigestOf(now.form, now.tuning);
    if (!fields_changed || fields == simulation.last_vetted) return;
    Vet(owner);
    Checked(owner.entity().world_transform().scale, kFarthest, "the scale of a body");
    simulation.last_vetted = fields;
}

bool HasVelocity(const BodyProperties& properties) {
    return properties.velocity != vec3(0) || properties.angular_velocity != vec3(0);
}

void Rebuild(Simulation& simulation, Body& body, std::shared_ptr<const BodyForm> form) {
    DropJoltBody(simulation, body);
    MakeJoltBody(simulation, body, std::move(form));
    std::vector ids{body.jolt->GetID()};
    Insert(simulation, ids);
    Wake(simulation, body);
    WakeNear(simulation, body);
}

/// Follows an entity that something other than physics moved.
void Relocate(Simulation& simulation, Body& body, bool teleported) {
    if (body.role == Role::Kinematic && !teleported) {
        body.driven = true;  // The next step sweeps it there.
        return Wake(simulation, body);
    }
    // What touches a dynamic body that is awake is awake too, and what touches a character wakes as they part.
    const bool wakes_others = body.role != Role::Character && !(body.role == Role::Dynamic && body.jolt->IsActive());
    if (wakes_others) WakeNear(simulation, body);
    PutAtPose(simulation, body);
    if (wakes_others) WakeNear(simulation, body);
    WakeJoined(simulation, body);
    Wake(simulation, body);
}

void FollowFields(Simulation& simulation, Body& body) {
    const bool teleported = std::exchange(body.teleported, false);
    const BodyProperties now = Observe(simulation, body.owner, body.source);
    if (body.role == Role::Character) FollowParent(body);
    const bool reformed = now.form != body.seen.form;
    const bool retuned = now.tuning != body.seen.tuning;
    const bool moved = teleported || now.pose != body.seen.pose;
    const bool pushed = now.velocity != body.seen.velocity || now.angular_velocity != body.seen.angular_velocity;
    if (!reformed && !retuned && !moved && !pushed && now.awake == body.seen.awake) return;

    Accept(simulation, body.owner, now, reformed || retuned);
    std::shared_ptr<const BodyForm> form = reformed ? FormFor(simulation, body.owner, body.source, now.form) : nullptr;
    const BodyProperties before = std::exchange(body.seen, now);
    simulation.Disturb(body);
    if (teleported) {
        body.earlier = body.settled = now.pose;
        body.placed = true;
        body.rider.inherited = vec3(0);
        body.rider.platform = kNoSlot;
        simulation.strides.erase(simulation.SlotOf(body));
    }
    if (body.role == Role::Character) {
        body.driven = body.driven || now.pose.position != before.pose.position;
        if (body.driven && !reformed) Relocate(simulation, body, teleported);
    } else if (moved && !reformed) {
        Relocate(simulation, body, teleported);
    }
    if (reformed) return Rebuild(simulation, body, std::move(form));
    if (retuned) Tune(simulation, body);
    if (pushed) SetVelocities(body);
    if (retuned || (pushed && HasVelocity(now)) || (now.awake && !before.awake)) {
        Wake(simulation, body);
    } else if (before.awake && !now.awake && !body.driven) {
        simulation.solver.bodies().DeactivateBody(body.jolt->GetID());
    }
}

Slot FreeSlot(Simulation& simulation) {
    if (simulation.free_slots.empty()) {
        const int most = simulation.world.project().Settings<PhysicsSettings>().max_bodies;
        if (std::cmp_equal(simulation.bodies.size(), most))
            Fail("there is no room for more than {} bodies; raise physics.max_bodies in tickwork.yaml", most);
        simulation.free_slots.insert(static_cast<Slot>(simulation.bodies.size()));
        simulation.bodies.emplace_back();
    }
    return *simulation.free_slots.begin();
}

/// For a destroyed entity or a removed component, which has yet to get its OnDeactivate.
void Bury(Simulation& simulation, Body& body) {
    for (const Slot other : body.contacts)
        simulation.contacts.End(body.entity, simulation.bodies[other].entity, TouchEnd::Disabled);
    for (const Slot other : body.overlaps)
        simulation.touches.End(body.entity, simulation.bodies[other].entity, TouchEnd::Disabled);
    Remove(simulation, body);
}

void AdmitArrivals(Simulation& simulation) {
    std::vector<JPH::BodyID> ids;
    for (const auto& [owner, source] : std::exchange(simulation.arrivals, {})) {
        if (!IsOn(owner)) continue;
        bool present = false;
        simulation.ForEachBody(owner.entity(), [&, &arrival = owner](Body& body) {
            present = present || body.owner == arrival;
            if (!body.owner.alive()) Bury(simulation, body);
        });
        if (present) continue;
        try {
            const BodyProperties now = Observe(simulation, owner, source);
            const Slot slot = FreeSlot(simulation);
            Create(simulation, slot, owner, source, now);
            ids.push_back(simulation.bodies[slot].jolt->GetID());
        } catch (const Error& error) {
            Report(owner, error.what());
        }
    }
    Insert(simulation, ids);
    for (const JPH::BodyID id : ids) {
        Body& body = simulation.BodyOf(id);
        simulation.Disturb(body);
        if (body.seen.awake || HasVelocity(body.seen)) Wake(simulation, body);
    }
}

}  // namespace

BodyProperties Observe(const Simulation& simulation, const Component& owner, Source source) {
    const Self self = SelfOf(owner);
    const Transform transform = self.entity().world_transform();
    const Project& project = simulation.world.project();
    BodyProperties now{.pose = {transform.position, transform.rotation}};
    if (source == Source::Trigger) {
        const Trigger& fields = Peek<Trigger>(self);
        now.form = DigestOfShape(project, fields, transform.scale);
        now.tuning = simulation.layers.MaskOf(fields.layers);
    } else if (source == Source::Character) {
        const Character& fields = Peek<Character>(self);
        now.form = DigestOf(fields.radius, fields.height, transform.scale, simulation.layers.IndexOf(fields.layer));
        now.tuning = DigestOf(fields.mass, fields.strength, fields.max_slope, fields.step_height, fields.gravity_scale);
    } else {
        const RigidBody& fields = Peek<RigidBody>(self);
        now.form = DigestOf(DigestOfShape(project, fields, transform.scale), fields.motion, fields.mass,
                            simulation.layers.IndexOf(fields.layer), fields.continuous, fields.always_active);
        now.tuning = DigestOf(fields.friction, fields.restitution, fields.linear_damping, fields.angular_damping,
                              fields.gravity_scale);
        now.velocity = fields.velocity;
        now.angular_velocity = fields.angular_velocity;
        now.awake = fields.awake;
    }
    return now;
}

void Create(Simulation& simulation, Slot slot, const Component& owner, Source source, const BodyProperties& now) {
    if (source != Source::Trigger && simulation.NodeOf(owner.entity()).solid != kNoSlot)
        Fail("an entity can have only one RigidBody or Character");
    Accept(simulation, owner, now, true);
    std::shared_ptr<const BodyForm> form = FormFor(simulation, owner, source, now.form);

    Body& body = simulation.bodies[slot];
    simulation.Mark(body);
    body.owner = owner;
    body.entity = owner.entity();
    body.source = source;
    body.seen = now;
    body.earlier = body.settled = now.pose;
    body.placed = true;
    MakeJoltBody(simulation, body, std::move(form));
    simulation.NoteAccess(body);
    Register(simulation, body);
    if (source == Source::Character) RememberParent(body);
    if (source != Source::Trigger) simulation.stale_joints.merge(simulation.waiting_joints);
}

void Remove(Simulation& simulation, Body& body) {
    Unlink(simulation, body);
    DropJoltBody(simulation, body);
    Unregister(simulation, body);
}

void Register(Simulation& simulation, const Body& body) {
    const Slot slot = simulation.SlotOf(body);
    simulation.free_slots.erase(slot);
    if (body.source == Source::Character)
        simulation.characters.insert(std::ranges::lower_bound(simulation.characters, slot), slot);
    Node& node = simulation.NodeOf(body.entity);
    if (body.source == Source::Trigger) {
        node.triggers.push_back(slot);
        ++simulation.trigger_count;
    } else {
        node.solid = slot;
    }
}

void Unregister(Simulation& simulation, Body& body) {
    assert(body.jolt == nullptr);
    const Slot slot = simulation.SlotOf(body);
    Node& node = simulation.NodeOf(body.entity);
    if (node.solid == slot) node.solid = kNoSlot;
    simulation.trigger_count -= std::erase(node.triggers, slot);
    if (body.source == Source::Character)
        simulation.characters.erase(std::ranges::lower_bound(simulation.characters, slot));
    simulation.free_slots.insert(slot);
    const std::uint8_t sequence = body.sequence;
    body = Body();
    body.sequence = sequence;
}

void Sync(Simulation& simulation) {
    if (!simulation.arrivals.empty()) AdmitArrivals(simulation);
    if (simulation.queue.empty()) return;
    Tidy(simulation, simulation.queue);
    Drain(simulation.queue, [&](Slot slot) {
        Body& body = simulation.bodies[slot];
        body.queued = false;
        simulation.Mark(body);
        if (!body.owner.alive()) return;  // Nothing sees it any more, and Flush takes it out.
        try {
            FollowFields(simulation, body);
        } catch (const Error& error) {
            Report(body.owner, error.what());
        }
    });
}

void Flush(Simulation& simulation) {
    for (const Entity entity : PendingDestruction(simulation.world)) {
        simulation.ForEachBody(entity, [&](Body& body) {
            if (!body.owner.alive()) Bury(simulation, body);
        });
        TouchJoints(simulation, entity);
    }
    for (const Slot slot : simulation.accessed) {
        if (simulation.bodies[slot].jolt != nullptr) simulation.Queue(simulation.bodies[slot]);
    }
    Sync(simulation);
    SyncJoints(simulation);
}

void WritePose(Simulation& simulation, Body& body, Self self, const Pose& pose) {
    simulation.Mark(body);
    const Entity parent = body.entity.parent();
    const bool is_root = parent == Entity();
    simulation.writing = body.entity;
    Transform& local = self.transform();
    simulation.writing = {};
    if (is_root) {
        local.position = pose.position;
        local.rotation = pose.rotation;
        body.seen.pose = pose;
        return;
    }
    const Transform wanted = parent.world_transform().ToLocal(Transform{pose.position, pose.rotation});
    local.position = wanted.position;
    local.rotation = glm::normalize(wanted.rotation);
    const Transform rounded = body.entity.world_transform();
    body.seen.pose = {rounded.position, rounded.rotation};
    if (body.role == Role::Character) RememberParent(body);
}

void LeaveCarried(Simulation& simulation) {
    // Each write notes the bodies below it again, so a child is always put back after its parent.
    while (!simulation.carried.empty()) {
        Tidy(simulation, simulation.carried);
        for (const Slot slot : std::exchange(simulation.carried, {})) {
            Body& body = simulation.bodies[slot];
            const Pose pose = body.role == Role::Character
                                  ? Pose{FromJolt(body.walker->GetPosition()), body.seen.pose.rotation}
                                  : Pose{FromJolt(body.jolt->GetPosition()), FromJolt(body.jolt->GetRotation())};
            WritePose(simulation, body, SelfOf(body.owner), pose);
        }
    }
}

}  // namespace tickwork::physics
