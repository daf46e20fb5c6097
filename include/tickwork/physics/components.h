#pragma once

// Every public field may change at any time. Do not keep a pointer to one of these past the end of a frame: physics
// looks for changes only in the components that were reached since.

#include <cstdint>
#include <string>
#include <vector>

#include "tickwork/world/component.h"

namespace tickwork {

enum class Motion : std::uint8_t { Static, Kinematic, Dynamic };
enum class ColliderShape : std::uint8_t { Box, Sphere, Capsule, Convex, Mesh };
enum class JointKind : std::uint8_t { Fixed, Point, Hinge, Slider, Distance };

/// A shape and where it is: a part of a compound, or what a query tests with.
struct Collider {
    ColliderShape shape = ColliderShape::Box;
    vec3 size{1};         ///< A box's full extent.
    float radius = 0.5F;  ///< Of a sphere or capsule.
    float height = 2;     ///< A capsule's, along Y and with its caps.
    std::string model;    ///< For a convex hull or a mesh: a file below models/.
    vec3 position{0};
    quat rotation{1, 0, 0, 0};
};

/// The shape of a RigidBody or a Trigger, before its entity's scale.
struct Shaped {
    ColliderShape shape = ColliderShape::Box;
    vec3 size{1};
    float radius = 0.5F;
    float height = 2;
    std::string model;
    vec3 offset{0};               ///< From the entity's origin to the shape's.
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

/// A solid body. Vectors are in world space.
class RigidBody : public Shaped, public detail::BodyState {
public:
    Motion motion = Motion::Dynamic;
    float mass = 1;
    float friction = 0.5F;
    float restitution = 0;
    float linear_damping = 0.05F;  ///< A rate per second: speed decays as exp(-rate × time).
    float angular_damping = 0.05F;
    float gravity_scale = 1;
    vec3 velocity{0};
    vec3 angular_velocity{0};  ///< Degrees per second.
    std::string layer = "default";
    bool continuous = false;     ///< Swept, so that it cannot pass through thin things.
    bool always_active = false;  ///< Never falls asleep.
    bool awake = true;

    // These move only a dynamic body, and throw Error for a vector that is not finite. A force lasts one tick.
    void AddForce(vec3 newtons);
    void AddForceAt(vec3 newtons, vec3 point);
    void AddTorque(vec3 newton_metres);
    /// Shows in `velocity` at once. The spin that the other two give shows after the next tick.
    void AddImpulse(vec3 newton_seconds);
    void AddImpulseAt(vec3 newton_seconds, vec3 point);
    void AddAngularImpulse(vec3 newton_metre_seconds);

    void Wake() { awake = true; }
    /// Stops it, until something disturbs it.
    void Sleep();

    void OnActivate(Self self);
    void OnDeactivate(Self self);
    void OnTransformReset(Self self);
};

/// An upright capsule that walks. Its entity's origin is at its feet, and the entity's rotation is free for facing.
class Character : public detail::CharacterState {
public:
    float radius = 0.3F;
    float height = 1.8F;
    float mass = 70;       ///< What it presses on the ground with.
    float strength = 500;  ///< Newtons that it pushes bodies with.
    float max_slope = 50;  ///< Degrees.
    float step_height = 0.4F;
    float gravity_scale = 1;  ///< At 0 it flies.
    std::string layer = "default";
    /// Relative to the ground, and kept until changed. Its Y counts only in flight.
    vec3 wanted_velocity{0};

    // The outcome of the last tick; only to be read.
    vec3 velocity{0};
    bool on_ground = false;  ///< On ground that is not too steep.
    vec3 ground_normal{0, 1, 0};
    Entity ground;

    /// Leaves upwards at `speed` in the next tick, whether or not it is on the ground.
    void Jump(float speed);

    void OnActivate(Self self);
    void OnDeactivate(Self self);
    void OnTransformReset(Self self);
};

/// A volume that gives OnTouch and OnTouchEnd for dynamic and kinematic bodies and characters.
class Trigger : public Shaped, public WithHandle {
public:
    std::vector<std::string> layers;  ///< Those it notices; if empty, all.

    /// The living entities that were inside after the last tick, in entity order.
    [[nodiscard]] std::vector<Entity> Contents() const;

    void OnActivate(Self self);
    void OnDeactivate(Self self);
    void OnTransformReset(Self self);
};

/// Ties its entity's RigidBody to another, as the two stand when the joint is first activated.
class Joint : public detail::JointState {
public:
    static constexpr float kNoLimit = 1e9F;

    JointKind kind = JointKind::Fixed;
    Entity other;          ///< None for the world.
    vec3 anchor{0};        ///< In this entity's space.
    vec3 other_anchor{0};  ///< A distance joint's far end, in the other's space.
    vec3 axis{0, 1, 0};    ///< Of a hinge or slider, in this entity's space.
    // Degrees for a hinge and metres for a slider, from where it was fitted. For a distance joint, its length.
    float min_limit = -kNoLimit;
    float max_limit = kNoLimit;
    float motor_speed = 0;  ///< Degrees or metres per second.
    float motor_force = 0;  ///< The most it uses, in newton metres or newtons; 0 is no motor.
    float break_force = 0;  ///< 0 for never.
    float break_torque = 0;
    bool collide = false;  ///< Whether the two bodies still collide.
    bool broken = false;

    // The outcome of the last tick; only to be read.
    float position = 0;  ///< A hinge's angle or a slider's travel.
    float force = 0;     ///< Newtons.

    /// Mends the joint, and fits it to `to` as the two stand now.
    void Attach(Entity to);

    void OnStart() const;
    void OnActivate(Self self);
    void OnDeactivate(Self self);
};

}  // namespace tickwork
