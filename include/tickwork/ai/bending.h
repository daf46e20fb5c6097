#pragma once

// Components that turn bones and entities on top of whatever else moves them. They run at the end of each tick, after
// animation. See docs/senses.md.

#include <string>
#include <vector>

#include "tickwork/world/component_type.h"

namespace tickwork {

namespace ai {

class HeadSystem;
class SwaySystem;

/// Keeps the turn that a component gave an entity apart from the rotation that others give it. It is not for users.
struct Overlay {
    quat base{1, 0, 0, 0};
    quat shown{1, 0, 0, 0};

    /// Takes the turn off again, unless the entity has been given another rotation since.
    void Lift(Entity entity) const;
    /// Turns it about the world's axes. It must have been lifted.
    void Apply(Entity entity, quat turn);
};

}  // namespace ai

/// One link of the chain that a HeadTracker turns. Give it either `bone`, which is a bone of the Model on the tracker's
/// entity, or `entity`, which is an entity below the tracker's.
struct NeckLink {
    std::string bone;
    Entity entity;
    float share = 1;  ///< How much of the turn it takes, in proportion to the other links' shares.

    ai::Overlay overlay;  ///< The tracker's own record of the turn.
};

/// A component that makes a character look at something. It turns a chain of bones or entities, such as a neck and a
/// head, until the last one faces the target. The turn is added to the animation.
class HeadTracker : public WithHandle {
public:
    std::vector<NeckLink> bones;  ///< The chain, from the shoulders to the head.
    Entity target;
    vec3 target_offset{0};   ///< The offset from the target's origin to look at, along the world's axes.
    vec3 forward{0, 0, 1};   ///< Where the face points: in the model's space at rest, or in a head entity's own.
    float range = 20;        ///< Metres from the head beyond which it ignores the target.
    float max_angle = 70;    ///< The most degrees that it turns away from the animation.
    float max_speed = 270;   ///< Degrees a second.
    float ease_time = 0.2F;  ///< Seconds in which a head without a target goes 63% of the way back.

    /// Replaces `bones`. Each name is a bone of the Model, or else the path of a child. Without `shares`, all links
    /// turn equally. Throws Error if a name is neither, or if there is not one share for each name.
    void Setup(const std::vector<std::string>& names, const std::vector<float>& shares = {});
    /// Makes an entity, or a fixed point in the world, the target. A point that is not finite throws Error.
    void LookAt(Entity other);
    void LookAt(vec3 point);
    /// Drops the target, so that the head eases back.
    void Stop() { LookAt(Entity()); }

    /// Returns whether it had a target in range in the last tick.
    [[nodiscard]] bool tracking() const { return tracking_; }
    /// Returns the degrees by which the head is turned now.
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

/// A component for grass and the like. It leans its entity with the horizontal part of the force field at its place,
/// and springs back afterwards. The entity leans about its origin, so put that at the plant's root. See ForceEmitter.
class Sway {
public:
    float bend = 30;       ///< Degrees at which a steady force of 1 holds it.
    float max_angle = 60;  ///< The most degrees that it leans.
    float frequency = 2;   ///< Swings a second.
    float damping = 0.3F;  ///< How quickly the swinging dies down. At 1 it comes back without a swing.

    /// Returns the degrees by which it leans now.
    [[nodiscard]] float angle() const { return glm::length(lean_); }

    void OnDeactivate(Self self);

private:
    friend class ai::SwaySystem;

    vec3 lean_{0};      ///< Level; the way the top leans, times degrees.
    vec3 velocity_{0};  ///< Of the lean.
    ai::Overlay overlay_;
};

}  // namespace tickwork
