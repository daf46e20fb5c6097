#include "physics/checks.h"
#include "physics/for_modules.h"
#include "physics/hooks.h"
#include "physics/limits.h"

namespace tickwork {
namespace {

using physics::kFarthest;
using physics::kFastest;
using physics::kLargest;
using physics::kStrongest;

constexpr double kLeast = 0.001;  // As a double, so that messages quote it as it is written here.
constexpr double kHeaviest = 1e9;

// clang-format off

/// The fields that a Collider and a Shaped have in common.
template <class T, class Builder>
void DescribeShape(Builder& builder) {
    builder
        .Field("shape", &T::shape).Description("Which of the fields below give its form")
        .Field("size", &T::size).Range(kLeast, kLargest).Description("A box's full extent")
        .Field("radius", &T::radius).Range(kLeast, kLargest).Description("Of a sphere or capsule")
        .Field("height", &T::height).Range(kLeast, kLargest).Description("A capsule's, along Y and with its caps")
        .Field("model", &T::model).Description("For a convex hull or a mesh: a file below models/");
}

template <class Builder>
void DescribeShaped(Builder& builder) {
    DescribeShape<Shaped>(builder);
    builder
        .Field("offset", &Shaped::offset).Range(-kLargest, kLargest)
            .Description("From the entity's origin to the shape's")
        .Field("parts", &Shaped::parts).Description("If there are any, they replace the single shape");
}

void DescribeValues(Registry& types) {
    types.Enum<Motion>("Motion",
        {{"static", Motion::Static}, {"kinematic", Motion::Kinematic}, {"dynamic", Motion::Dynamic}});
    types.Enum<ColliderShape>("ColliderShape",
        {{"box", ColliderShape::Box}, {"sphere", ColliderShape::Sphere}, {"capsule", ColliderShape::Capsule},
         {"convex", ColliderShape::Convex}, {"mesh", ColliderShape::Mesh}});
    types.Enum<JointKind>("JointKind",
        {{"fixed", JointKind::Fixed}, {"point", JointKind::Point}, {"hinge", JointKind::Hinge},
         {"slider", JointKind::Slider}, {"distance", JointKind::Distance}});

    auto collider = types.Struct<Collider>("Collider");
    DescribeShape<Collider>(collider.Description("A part of a compound, or what a query tests with"));
    collider
        .Field("position", &Collider::position).Range(-kLargest, kLargest)
        .Field("rotation", &Collider::rotation).Description("How the shape is turned");
    physics::DescribeQueries(types);

    types.Struct<PhysicsLayer>("PhysicsLayer")
        .Field("name", &PhysicsLayer::name).Description("What bodies and queries know it by")
        .Field("ignores", &PhysicsLayer::ignores).Description("The layers that it passes through");
    types.Settings<PhysicsSettings>("PhysicsSettings", "physics")
        .Field("gravity", &PhysicsSettings::gravity).Range(-kFastest, kFastest)
        .Field("layers", &PhysicsSettings::layers).Description("`default` exists whether or not it is listed")
        .Field("max_bodies", &PhysicsSettings::max_bodies).Range(1, 4'000'000)
            .Description("Characters and triggers count too")
        .Field("max_contacts", &PhysicsSettings::max_contacts).Range(16, 2'000'000);
}

void DescribeRigidBody(Registry& types) {
    auto body = types.Component<RigidBody>("RigidBody");
    body.Category("Physics").Description("A solid body")
        .Check(physics::CheckRigidBody).OnReached(physics::NoteBodyReached)
        .Field("motion", &RigidBody::motion)
            .Description("Whether it stands, is moved by the game or is moved by physics");
    DescribeShaped(body);
    body.Field("mass", &RigidBody::mass).Range(kLeast, kHeaviest).Description("Kilograms")
        .Field("friction", &RigidBody::friction).Range(0, 1000)
        .Field("restitution", &RigidBody::restitution).Range(0, 1).Description("At 1 it bounces back at full speed")
        .Field("linear_damping", &RigidBody::linear_damping).Range(0, 1000)
            .Description("A rate per second: its speed falls to 37% in 1 / linear_damping seconds")
        .Field("angular_damping", &RigidBody::angular_damping).Range(0, 1000)
        .Field("gravity_scale", &RigidBody::gravity_scale).Range(-1000, 1000)
        .Field("velocity", &RigidBody::velocity).Description("Metres per second, in the world")
        .Field("angular_velocity", &RigidBody::angular_velocity).Description("Degrees per second, in the world")
        .Field("layer", &RigidBody::layer).Description("Decides what it collides with")
        .Field("continuous", &RigidBody::continuous).Description("Swept, so that it cannot pass through thin things")
        .Field("always_active", &RigidBody::always_active).Description("Never falls asleep")
        .Field("awake", &RigidBody::awake).Description("Whether it is being simulated")
        .Field("force", &RigidBody::force, Access::Private)
        .Field("torque", &RigidBody::torque, Access::Private)
        .Field("angular_impulse", &RigidBody::angular_impulse, Access::Private)
        .Field("pivot", &RigidBody::pivot, Access::Private)
        .Field("force_at_pivot", &RigidBody::force_at_pivot, Access::Private)
        .Field("impulse_at_pivot", &RigidBody::impulse_at_pivot, Access::Private)
        .Field("told_awake", &RigidBody::told_awake, Access::Private)
        .Method("AddForce", &RigidBody::AddForce, {"force"}).Description("Newtons, for the next tick")
        .Method("AddForceAt", &RigidBody::AddForceAt, {"force", "position"})
            .Description("The same at a point in the world, which also turns it")
        .Method("AddTorque", &RigidBody::AddTorque, {"torque"}).Description("Newton metres, for the next tick")
        .Method("AddImpulse", &RigidBody::AddImpulse, {"impulse"}).Description("Newton seconds")
        .Method("AddImpulseAt", &RigidBody::AddImpulseAt, {"impulse", "position"})
            .Description("The same at a point in the world, which also turns it")
        .Method("AddAngularImpulse", &RigidBody::AddAngularImpulse, {"impulse"})
            .Description("Changes its spin, which shows after the next tick")
        .Method("Wake", &RigidBody::Wake).Description("Has it simulated again")
        .Method("Sleep", &RigidBody::Sleep).Description("Stops it, until something disturbs it");
}

void DescribeCharacter(Registry& types) {
    types.Component<Character>("Character").Category("Physics")
        .Description("An upright capsule that walks, with its feet at the entity's origin")
        .Check(physics::CheckCharacter).OnReached(physics::NoteBodyReached)
        .Field("radius", &Character::radius).Range(kLeast, kLargest)
        .Field("height", &Character::height).Range(kLeast, kLargest)
        .Field("mass", &Character::mass).Range(0, kHeaviest).Description("What it presses on the ground with")
        .Field("strength", &Character::strength).Range(0, kStrongest).Description("Newtons that it pushes bodies with")
        .Field("max_slope", &Character::max_slope).Range(1, 90).Description("Degrees")
        .Field("step_height", &Character::step_height).Range(0, kLargest)
        .Field("gravity_scale", &Character::gravity_scale).Range(0, 1000).Description("At 0 it flies")
        .Field("layer", &Character::layer).Description("Decides what it collides with")
        .Field("wanted_velocity", &Character::wanted_velocity).Range(-kFastest, kFastest)
            .Description("Relative to the ground, and kept until changed; its Y counts only in flight")
        .Field("velocity", &Character::velocity, Access::ReadOnly).Description("How it really moved in the last tick")
        .Field("on_ground", &Character::on_ground, Access::ReadOnly)
        .Field("ground_normal", &Character::ground_normal, Access::ReadOnly)
        .Field("ground", &Character::ground, Access::ReadOnly).Description("What it stands on")
        .Field("drift", &Character::drift, Access::Private)
        .Field("jump_speed", &Character::jump_speed, Access::Private)
        .Method("Jump", &Character::Jump, {"speed"})
            .Description("Leaves upwards in the next tick, whether or not it is on the ground");
}

void DescribeTrigger(Registry& types) {
    auto trigger = types.Component<Trigger>("Trigger");
    trigger.Category("Physics").Description("A volume that notices dynamic and kinematic bodies and characters")
        .Check(physics::CheckTrigger).OnReached(physics::NoteBodyReached);
    DescribeShaped(trigger);
    trigger
        .Field("layers", &Trigger::layers).Description("Those it notices; if empty, all")
        .Method("Contents", &Trigger::Contents).Description("What was inside after the last tick, in entity order");
}

void DescribeJoint(Registry& types) {
    types.Component<Joint>("Joint").Category("Physics").Description("Ties its entity's RigidBody to another")
        .Check(physics::CheckJoint).OnReached(physics::NoteJointReached)
        .Field("kind", &Joint::kind).Description("How it lets the bodies move")
        .Field("other", &Joint::other).Description("None for the world")
        .Field("anchor", &Joint::anchor).Range(-kLargest, kLargest).Description("In this entity's space")
        .Field("other_anchor", &Joint::other_anchor).Range(-kLargest, kLargest)
            .Description("A distance joint's far end, in the other's space")
        .Field("axis", &Joint::axis).Range(-kLargest, kLargest)
            .Description("Of a hinge or slider, in this entity's space")
        .Field("min_limit", &Joint::min_limit).Range(-kFarthest, kFarthest).Description("Degrees or metres")
        .Field("max_limit", &Joint::max_limit).Range(-kFarthest, kFarthest).Description("Degrees or metres")
        .Field("motor_speed", &Joint::motor_speed).Range(-kFastest, kFastest)
            .Description("Degrees or metres per second")
        .Field("motor_force", &Joint::motor_force).Range(0, kStrongest)
            .Description("The most it uses, in newton metres or newtons; 0 is no motor")
        .Field("break_force", &Joint::break_force).Range(0, kStrongest).Description("Newtons; 0 for never")
        .Field("break_torque", &Joint::break_torque).Range(0, kStrongest).Description("Newton metres; 0 for never")
        .Field("collide", &Joint::collide).Description("Whether the two bodies still collide")
        .Field("broken", &Joint::broken).Description("Whether it has given way")
        .Field("position", &Joint::position, Access::ReadOnly).Description("A hinge's angle or a slider's travel")
        .Field("force", &Joint::force, Access::ReadOnly).Description("Newtons that it bore in the last tick")
        .Field("fitted", &Joint::fitted, Access::Private)
        .Field("fitted_to_world", &Joint::fitted_to_world, Access::Private)
        .Field("fitted_to", &Joint::fitted_to, Access::Private)
        .Field("rest_position", &Joint::rest_position, Access::Private)
        .Field("rest_rotation", &Joint::rest_rotation, Access::Private)
        .Method("Attach", &Joint::Attach, {"other"}).Description("Mends it, and fits it as the two stand now");
}

void DescribeSystem(Registry& types) {
    constexpr const char* kFilter = "filter = QueryFilter()";
    types.System<Physics>("Physics", "physics")
        .Property("gravity", &Physics::gravity, &Physics::set_gravity).Description("Metres per second squared")
        .Method("Raycast", &Physics::Raycast, {"origin", "direction", "distance", kFilter})
            .Description("The nearest hit along a ray")
        .Method("RaycastAll", &Physics::RaycastAll, {"origin", "direction", "distance", kFilter})
            .Description("The first hit on each entity, nearest first")
        .Method("SphereCast", &Physics::SphereCast, {"origin", "radius", "direction", "distance", kFilter})
            .Description("The nearest hit of a sphere that moves along it")
        .Method("ShapeCast", &Physics::ShapeCast, {"collider", "direction", "distance", kFilter})
            .Description("The nearest hit of any shape that moves along it")
        .Method("OverlapSphere", &Physics::OverlapSphere, {"center", "radius", kFilter}).Description("In entity order")
        .Method("Overlap", &Physics::Overlap, {"collider", kFilter}).Description("In entity order")
        .Method("InterpolatedPosition",
                [](const Physics& self, Entity entity) { return self.InterpolatedTransform(entity).position; },
                {"entity"}).Description("Where the entity is drawn, between the last two ticks")
        .Method("InterpolatedRotation",
                [](const Physics& self, Entity entity) { return self.InterpolatedTransform(entity).rotation; },
                {"entity"}).Description("How to draw it turned, between the last two ticks");
}

// clang-format on

}  // namespace

void physics::DescribeQueries(Registry& types) {
    if (types.Find(detail::KeyOf<Hit>())) return;
    // clang-format off
    types.Struct<QueryFilter>("QueryFilter").Description("Which bodies and characters a query sees")
        .Field("layers", &QueryFilter::layers).Description("If empty, all")
        .Field("ignore", &QueryFilter::ignore).Description("An entity that the query does not see")
        .Field("only_static", &QueryFilter::only_static).Description("Whether it sees static bodies alone");
    types.Struct<Hit>("Hit").Description("What a cast found")
        .Field("found", &Hit::found).Description("Whether anything was hit")
        .Field("entity", &Hit::entity).Description("What was hit")
        .Field("position", &Hit::position).Description("Where, in the world")
        .Field("normal", &Hit::normal).Description("Of the surface, on the side that was hit")
        .Field("distance", &Hit::distance).Description("Travelled by the ray or shape; 0 if it started inside");
    // clang-format on
}

void AddPhysics(Registry& types) {
    DescribeValues(types);
    DescribeRigidBody(types);
    DescribeCharacter(types);
    DescribeTrigger(types);
    DescribeJoint(types);
    DescribeSystem(types);
    physics::AddProjectTables(types);
}

}  // namespace tickwork
