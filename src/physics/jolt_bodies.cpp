#include "physics/jolt_bodies.h"

#include <algorithm>

#include <Jolt/Physics/Body/BodyCreationSettings.h>

#include "physics/characters.h"
#include "physics/joints.h"
#include "physics/limits.h"

namespace tickwork::physics {
namespace {

Role RoleOf(Motion motion) {
    if (motion == Motion::Static) return Role::Static;
    return motion == Motion::Kinematic ? Role::Kinematic : Role::Dynamic;
}

/// A character stands upright however its entity is turned.
JPH::Quat RotationOf(const Body& body) {
    return body.role == Role::Character ? JPH::Quat::sIdentity() : ToJolt(body.seen.pose.rotation).Normalized();
}

BodyForm FormOf(const Simulation& simulation, const Component& owner, Source source) {
    const auto build = [&](const Shaped& shaped) {
        return MakeShape(simulation.world.project(), shaped, owner.entity().world_transform().scale);
    };
    if (source == Source::Trigger) return {build(Peek<Trigger>(owner)), Role::Trigger};
    if (source == Source::Character) {
        const Character& fields = Peek<Character>(owner);
        return {build(CapsuleOf(fields)), Role::Character, simulation.layers.IndexOf(fields.layer)};
    }
    const RigidBody& fields = Peek<RigidBody>(owner);
    return {build(fields),        RoleOf(fields.motion), simulation.layers.IndexOf(fields.layer),
            fields.always_active, fields.continuous,     fields.mass};
}

BodyTuning TuningOf(const Simulation& simulation, const Body& body) {
    if (body.source == Source::Trigger) return {.notices = simulation.layers.MaskOf(Peek<Trigger>(body.owner).layers)};
    if (body.source == Source::Character) {
        const Character& fields = Peek<Character>(body.owner);
        return {.mass = fields.mass, .strength = fields.strength, .max_slope = fields.max_slope};
    }
    const RigidBody& fields = Peek<RigidBody>(body.owner);
    return {.friction = fields.friction,
            .restitution = fields.restitution,
            .linear_damping = fields.linear_damping,
            .angular_damping = fields.angular_damping,
            .gravity_scale = fields.gravity_scale};
}

void Describe(const Body& body, JPH::BodyCreationSettings& settings) {
    const BodyForm& form = *body.form;
    const std::uint8_t layer = form.layer;
    settings.SetShape(form.shape);
    settings.mMassPropertiesOverride.mMass = form.mass;
    settings.mAllowSleeping = !form.always_active;
    if (form.continuous) settings.mMotionQuality = JPH::EMotionQuality::LinearCast;
    settings.mMaxLinearVelocity = kFastest;
    if (body.role == Role::Static || body.role == Role::Trigger) {
        settings.mMotionType = JPH::EMotionType::Static;
        settings.mObjectLayer = ObjectLayerOf(layer, body.role == Role::Static ? Group::Static : Group::Trigger);
        return;
    }
    settings.mObjectLayer = ObjectLayerOf(layer, Group::Moving);
    if (body.role == Role::Dynamic) {
        settings.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
    } else {
        // A mesh has no inertia of its own, and a kinematic body never uses the one that it must have.
        settings.mMotionType = JPH::EMotionType::Kinematic;
        settings.mOverrideMassProperties = JPH::EOverrideMassProperties::MassAndInertiaProvided;
        settings.mMassPropertiesOverride.SetMassAndInertiaOfSolidBox(JPH::Vec3::sOne(), 1);
    }
}

/// Jolt takes the inertia of a marble for none, and gives it that of a sphere of one metre.
void KeepSmallInertia(const JPH::BodyCreationSettings& settings, JPH::Body& body) {
    JPH::Mat44 axes;
    JPH::Vec3 moments;
    if (settings.GetMassProperties().DecomposePrincipalMomentsOfInertia(axes, moments) && moments.IsNearZero() &&
        moments.ReduceMin() > 0)
        body.GetMotionProperties()->SetInverseInertia(moments.Reciprocal(), axes.GetQuaternion());
}

}  // namespace

std::shared_ptr<const BodyForm> FormFor(Simulation& simulation, const Component& owner, Source source, Digest digest) {
    constexpr std::size_t kMostKept = 1024;
    if (const auto known = simulation.forms.find(digest); known != simulation.forms.end()) return known->second;
    if (simulation.forms.size() == kMostKept) simulation.forms.clear();
    auto form = std::make_shared<const BodyForm>(FormOf(simulation, owner, source));
    simulation.forms.emplace(digest, form);
    return form;
}

void Tune(const Simulation& simulation, Body& body) {
    body.tuning = TuningOf(simulation, body);
    ApplyTuning(body);
}

void ApplyTuning(Body& body) {
    if (body.source == Source::Character) return TuneWalker(body);
    if (body.source == Source::Trigger) return;
    const BodyTuning& fields = body.tuning;
    body.jolt->SetFriction(fields.friction);
    body.jolt->SetRestitution(fields.restitution);
    if (body.role != Role::Dynamic) return;
    JPH::MotionProperties& motion = *body.jolt->GetMotionProperties();
    motion.SetLinearDamping(fields.linear_damping);
    motion.SetAngularDamping(fields.angular_damping);
    motion.SetGravityFactor(fields.gravity_scale);
}

void SetVelocities(Body& body) {
    if (body.role != Role::Dynamic) return;
    const auto bounded = [](vec3 velocity) { return ToJolt(glm::clamp(velocity, -kStrongest, kStrongest)); };
    body.jolt->SetLinearVelocityClamped(bounded(body.seen.velocity));
    body.jolt->SetAngularVelocityClamped(bounded(glm::radians(body.seen.angular_velocity)));
}

void MakeJoltBody(Simulation& simulation, Body& body, std::shared_ptr<const BodyForm> form) {
    body.form = std::move(form);
    body.tuning = TuningOf(simulation, body);
    ++body.sequence;
    CreateJoltBody(simulation, body);
    SetVelocities(body);
    if (body.role == Role::Character) body.driven = true;
}

void CreateJoltBody(Simulation& simulation, Body& body) {
    assert(body.jolt == nullptr);
    body.role = body.form->role;
    JPH::BodyCreationSettings settings;
    Describe(body, settings);
    settings.mPosition = ToJolt(body.seen.pose.position);
    settings.mRotation = RotationOf(body);
    const JPH::BodyID id(simulation.SlotOf(body), body.sequence);
    body.jolt = simulation.solver.CreateBody(id, settings);
    if (body.role == Role::Dynamic) KeepSmallInertia(settings, *body.jolt);
    if (body.role == Role::Character) MakeWalker(simulation, body);
    if (body.role == Role::Static) simulation.static_digest.reset();
    ApplyTuning(body);
}

void DropJoltBody(Simulation& simulation, Body& body) {
    ReleaseJoints(simulation, body);
    WakeNear(simulation, body);
    simulation.strides.erase(simulation.SlotOf(body));
    DestroyJoltBody(simulation, body);
}

void DestroyJoltBody(Simulation& simulation, Body& body) {
    if (body.role == Role::Static) simulation.static_digest.reset();
    const JPH::BodyID id = std::exchange(body.jolt, nullptr)->GetID();
    simulation.solver.bodies().RemoveBody(id);
    simulation.solver.bodies().DestroyBody(id);
    body.walker = nullptr;
}

void Wake(Simulation& simulation, const Body& body) {
    if (body.role == Role::Dynamic || body.role == Role::Kinematic)
        simulation.solver.bodies().ActivateBody(body.jolt->GetID());
}

void KeepAwake(const Body& body) {
    if (body.role == Role::Dynamic && body.jolt->IsActive()) body.jolt->ResetSleepTimer();
}

void PutAtPose(Simulation& simulation, const Body& body) {
    simulation.solver.bodies().SetPositionAndRotation(body.jolt->GetID(), ToJolt(body.seen.pose.position),
                                                      RotationOf(body), JPH::EActivation::DontActivate);
    if (body.role == Role::Static) simulation.static_digest.reset();
}

void Insert(Simulation& simulation, std::vector<JPH::BodyID>& ids) {
    if (ids.empty()) return;
    // Each call deepens a tree, and each body takes a part of a node that its removal does not give back. Jolt aborts
    // when it has no nodes left.
    constexpr std::size_t kMostCalls = 128;
    const std::size_t most_bodies = simulation.solver.system.GetMaxBodies();
    simulation.added_since_rebuild += ids.size();
    if (++simulation.added_since_step > std::min(kMostCalls, most_bodies / 4) ||
        simulation.added_since_rebuild > most_bodies / 2) {
        simulation.solver.system.OptimizeBroadPhase();
        simulation.added_since_step = 1;
        simulation.added_since_rebuild = ids.size();
    }
    JPH::BodyInterface& bodies = simulation.solver.bodies();
    const int count = static_cast<int>(ids.size());
    bodies.AddBodiesFinalize(ids.data(), count, bodies.AddBodiesPrepare(ids.data(), count),
                             JPH::EActivation::DontActivate);
}

void WakeNear(Simulation& simulation, const Body& body) {
    constexpr float kReach = 0.05F;  // More than the gap at which Jolt makes a contact.
    if (body.role == Role::Trigger) return;
    JPH::AABox box = body.jolt->GetWorldSpaceBounds();
    box.ExpandBy(JPH::Vec3::sReplicate(kReach));
    simulation.solver.FindNear(box, Sieve({Group::Moving}), simulation.near);
    for (const JPH::Body* other : simulation.near) {
        if (other->IsDynamic() && !other->IsActive()) simulation.solver.bodies().ActivateBody(other->GetID());
    }
}

}  // namespace tickwork::physics
