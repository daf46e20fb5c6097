#pragma once

// Components that turn bones and entities on top of whatever else moves them.

#include <string>
#include <vector>

#include "tickwork/world/component_type.h"

namespace tickwork {

namespace ai {

class HeadSystem;
class SwaySystem;

/// Tells the turn that a component gave an entity from the rotation that others give it.
struct Overlay {
    quat base{1, 0, 0, 0};
    quat shown{1, 0, 0, 0};

    /// Takes the turn off again, unless the entity has been given another rotation since.
    void Lift(Entity entity) const;
    /// Turns it about the world's axes. It must have been lifted.
    void Apply(Entity entity, quat turn);
};

}  // namespace ai

/// A link of a neck: a bone of the entity's Model, or an entity below it.
struct NeckLink {
    std::string bone;
    Entity entity;
    float share = 1;  ///< Of the turn, relative to the other links'.

    ai::Overlay overlay;
};

/// Turns a chain of bones or entities so that the last one faces a target.
class HeadTracker : public WithHandle {
public:
    std::vector<NeckLink> bones;  ///< From the shoulders to the head.
    Entity target;
    vec3 target_offset{0};   ///< From the target's origin, along the world's axes.
    vec3 forward{0, 0, 1};   ///< Where the face points: in the model's space at rest, or in a head entity's own.
    float range = 20;        ///< Metres from the head.
    float max_angle = 70;    ///< Degrees away from the animation.
    float max_speed = 270;   ///< Degrees a second.
    float ease_time = 0.2F;  ///< Seconds in which a head without a target goes 63% of the way back.

    /// Each name is a bone of the Model, or else the path of a child. Without `shares`, they are equal.
    void Setup(const std::vector<std::string>& names, const std::vector<float>& shares = {});
    void LookAt(Entity other);
    void LookAt(vec3 point);
    void Stop() { LookAt(Entity()); }

    /// Whether it had a target in range at the last tick.
    [[nodiscard]] bool tracking() const { return tracking_; }
    /// Degrees by which the head is turned.
    [[nodiscard]] float angle() const { return glm::length(turn_); }

    void OnDeactivate();

private:
    friend class ai::HeadSystem;

    /// Takes the turn off every link.
    void Release();

    bool has_point_ = false;
    vec3 point_{0};
    bool tracking_ = false;
    vec3 turn_{0};  ///< Degrees: Y is the swivel, and the rest the nod's axis in the entity's space.
};

/// Leans its entity with the force field and springs back.
class Sway {
public:
    float bend = 30;       ///< Degrees at which a steady force of 1 holds it.
    float max_angle = 60;  ///< Degrees.
    float frequency = 2;   ///< Swings a second.
    float damping = 0.3F;  ///< 1 comes back without a swing.

    /// Degrees by which it leans.
    [[nodiscard]] float angle() const { return glm::length(lean_); }

    void OnDeactivate(Self self);

private:
    friend class ai::SwaySystem;

    vec3 lean_{0};      ///< Level; the way the top leans, times degrees.
    vec3 velocity_{0};  ///< Of the lean.
    ai::Overlay overlay_;
};

}  // namespace tickwork
