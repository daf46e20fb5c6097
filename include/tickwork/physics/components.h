#pragma once

// The components that physics simulates, which docs/physics.md explains. Lengths are in metres. Every public field may
// be changed at any time, and takes effect at the next tick or query. A bad value is reported then, and the body keeps
// its last good one.
//
// Do not keep a pointer to one of these components past the end of a frame. Physics looks for changes only in those
// that have been reached through a handle or a view since then.

#include <cstdint>
#include <string>
#include <vector>

#include "tickwork/world/component.h"

namespace tickwork {

/// What moves a RigidBody. A static body is scenery, which no force moves. A kinematic body goes where the game sends
/// it, and pushes others out of its way. A dynamic body is moved by gravity, forces and collisions.
enum class Motion : std::uint8_t { Static, Kinematic, Dynamic };
/// Convex is the hull of a model, and Mesh is its triangles. A dynamic body or a trigger cannot be a Mesh.
enum class ColliderShape : std::uint8_t { Box, Sphere, Capsule, Convex, Mesh };
enum class JointKind : std::uint8_t { Fixed, Point, Hinge, Slider, Distance };

/// A shape with a pose. It is either one of the `parts` of a body or a trigger, or what a query tests with.
struct Collider {
    ColliderShape shape = ColliderShape::Box;
    vec3 size{1};         ///< A box's full extent.
    float radius = 0.5F;  ///< A sphere's or a capsule's radius.
    float height = 2;     ///< A capsule's height along Y, with its caps.
    std::string model;    ///< For a convex hull or a mesh: a file below models/.
    vec3 position{0};
    quat rotation{1, 0, 0, 0};
};

/// The fields that give a RigidBody or a Trigger its shape, before its entity's scale is applied. The first five mean
/// the same as in Collider.
struct Shaped {
    ColliderShape shape = ColliderShape::Box;
    vec3 size{1};
    float radius = 0.5F;
    float height = 2;
    std::string model;
    vec3 offset{0};               ///< The shape's origin in the entity's space.
    std::vector<Collider> parts;  ///< If there are any, they replace the single shape.
};

namespace detail {

// What the components save beyond their public fields.

struct BodyState {
    // For the next tick. What acts at a point is moved to `pivot`, and its moment about that joins the turning ones.
    vec3 force{0};
    vec3 torque{0};
    vec3 angular_impulse{0};
    vec3 pivot{0};
    vec3 force_at_pivot{0};
    vec3 impulse_at_pivot{0};
    bool told_awake = true;  ///< What OnPhysicsActive last said.
};

struct CharacterState {
    vec3 drift{0};  ///< The part of its velocity that is not its own: from the ground, gravity and jumps.
    float jump_speed = 0;
};

struct JointState {
    bool fitted = false;
    bool fitted_to_world = false;
    Entity fitted_to;
    // The entity's pose as the other end saw it when the joint was fitted.
    vec3 rest_position{0};
    quat rest_rotation{1, 0, 0, 0};
};

}  // namespace detail

/// A component that makes its entity a solid thing, such as a floor, a lift or a crate. Its vectors are in world space.
/// An entity can have one RigidBody or one Character, but not both.
class RigidBody : public Shaped, public detail::BodyState {
public:
    Motion motion = Motion::Dynamic;
    float mass = 1;                 ///< Kilograms.
    float friction = 0.5F;          ///< A contact uses the geometric mean of the two bodies' values.
    float restitution = 0;          ///< How much it bounces, from 0 to 1. A contact uses the greater value.
    float linear_damping = 0.05F;   ///< A rate per second: speed decays as exp(-rate × time).
    float angular_damping = 0.05F;  ///< The same for its spin.
    float gravity_scale = 1;
    vec3 velocity{0};               ///< Metres per second.
    vec3 angular_velocity{0};       ///< Degrees per second.
    std::string layer = "default";  ///< One of the layers under `physics` in tickwork.yaml.
    bool continuous = false;        ///< Whether its whole path is tested, so that it cannot pass through thin things.
    bool always_active = false;     ///< Whether it is kept from falling asleep.
    bool awake = true;              ///< A body at rest falls asleep, and is not simulated until something wakes it.

    // These move only a dynamic body, and throw Error for a vector that is not finite or is far too large. A `point` is
    // a place in the world. A force or a torque lasts for one tick, so apply a steady one from OnTick.
    void AddForce(vec3 newtons);
    void AddForceAt(vec3 newtons, vec3 point);
    void AddTorque(vec3 newton_metres);
    /// An impulse is a single kick, and changes `velocity` at once. The spin that AddImpulseAt and AddAngularImpulse
    /// give shows only after the next tick.
    void AddImpulse(vec3 newton_seconds);
    void AddImpulseAt(vec3 newton_seconds, vec3 point);
    void AddAngularImpulse(vec3 newton_metre_seconds);

    void Wake() { awake = true; }
    /// Sets both velocities to 0 and puts the body to sleep, until something disturbs it.
    void Sleep();

    void OnActivate(Self self);
    void OnDeactivate(Self self);
    void OnTransformReset(Self self);
};

/// A component for a player or anyone else who walks. It is an upright capsule with its feet at the entity's origin.
/// Set `wanted_velocity`, and it slides along walls, climbs steps, rides platforms and pushes bodies. Physics leaves
/// the entity's rotation alone, so the game decides where it faces.
class Character : public detail::CharacterState {
public:
    float radius = 0.3F;
    float height = 1.8F;
    float mass = 70;           ///< The kilograms with which it presses on the ground.
    float strength = 500;      ///< The newtons with which it pushes bodies.
    float max_slope = 50;      ///< Degrees. It slides off ground that is steeper.
    float step_height = 0.4F;  ///< The highest ledge that it walks up.
    float gravity_scale = 1;   ///< At 0 it flies.
    std::string layer = "default";
    /// How it should move relative to the ground, in metres per second. The value is kept until it is changed, and its
    /// Y counts only if the character flies.
    vec3 wanted_velocity{0};

    // These four are the outcome of the last tick, and are only to be read.
    vec3 velocity{0};
    bool on_ground = false;  ///< Whether it stands on ground that is not too steep.
    vec3 ground_normal{0, 1, 0};
    Entity ground;  ///< What it stands on.

    /// Makes it leave upwards in the next tick, at `speed` metres per second. This also works in the air, so check
    /// `on_ground` first. Throws Error for a speed that is negative or not finite.
    void Jump(float speed);

    void OnActivate(Self self);
    void OnDeactivate(Self self);
    void OnTransformReset(Self self);
};

/// A component for a region that blocks nothing and reports what enters it, such as a pickup. It notices the dynamic
/// bodies, kinematic bodies and characters of other entities, and both entities then get OnTouch and later OnTouchEnd.
class Trigger : public Shaped, public WithHandle {
public:
    std::vector<std::string> layers;  ///< The layers that it notices. If the list is empty, it notices all.

    /// Returns the living entities that were inside after the last tick, in entity order.
    [[nodiscard]] std::vector<Entity> Contents() const;

    void OnActivate(Self self);
    void OnDeactivate(Self self);
    void OnTransformReset(Self self);
};

/// A component that ties its entity's RigidBody to another body or to the world, as a hinge holds a door. The joint is
/// fitted when it is first activated, which means that the way the two stand then becomes its starting position. While
/// either end is switched off or destroyed it holds nothing, but does not count as broken.
class Joint : public detail::JointState {
public:
    static constexpr float kNoLimit = 1e9F;

    JointKind kind = JointKind::Fixed;
    Entity other;          ///< The entity at the other end, or none for the world.
    vec3 anchor{0};        ///< Where the joint is, in this entity's space.
    vec3 other_anchor{0};  ///< A distance joint's far end, in the other's space.
    vec3 axis{0, 1, 0};    ///< A hinge's or a slider's axis, in this entity's space.
    // How far it may move from where it was fitted, in degrees for a hinge and in metres for a slider. For a distance
    // joint these limit the length, which is rigid without them.
    float min_limit = -kNoLimit;
    float max_limit = kNoLimit;
    float motor_speed = 0;   ///< Degrees per second for a hinge, and metres per second for a slider.
    float motor_force = 0;   ///< The most that the motor uses, in newton metres or newtons. 0 is no motor.
    float break_force = 0;   ///< The newtons at which it breaks and OnJointBreak is called. 0 is never.
    float break_torque = 0;  ///< The same in newton metres.
    bool collide = false;    ///< Whether the two bodies still collide.
    bool broken = false;

    // These two are the outcome of the last tick, and are only to be read.
    float position = 0;  ///< A hinge's angle or a slider's travel.
    float force = 0;     ///< The load that it bore, in newtons.

    /// Mends the joint if it is broken, and fits it again to `to`, or to the world for none, as the two stand now.
    void Attach(Entity to);

    void OnStart() const;
    void OnActivate(Self self);
    void OnDeactivate(Self self);
};

}  // namespace tickwork
