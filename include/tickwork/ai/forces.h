#pragma once

#include <memory>

#include "tickwork/world/registry.h"

namespace tickwork {

namespace ai {
class EntityGrid;
}

/// A component that surrounds its entity with a force field, which pushes outwards with `strength × (1 - distance /
/// radius) ^ falloff`. The field moves no physics body. A Sway reacts to it, and a game can read it with
/// Forces::Sample. A change to these fields takes effect at the end of the next tick.
class ForceEmitter {
public:
    float radius = 2;           ///< Metres.
    float strength = 1;         ///< The force at the centre. Below 0 it pulls.
    float falloff = 1;          ///< How soon it weakens with distance. At 0 it is even throughout.
    float pulse_frequency = 0;  ///< Pulses a second.
    float pulse_depth = 1;      ///< The part of the strength that a pulse takes away.
    float fade_in = 0;          ///< Seconds that it takes to come on.
    float fade_out = 0;         ///< Seconds that it takes to go off.
    /// If this is above 0, the strength follows the speed of the body or character on the entity or an ancestor, and is
    /// full at this many metres a second.
    float max_force_speed = 0;
    bool emitting = true;  ///< Whether it fades towards on or towards off.

    /// These switch `emitting` on or off, and set the time of that fade. They throw Error for a negative time.
    void FadeIn(float seconds);
    void FadeOut(float seconds);
    /// Returns the strength that the last tick left it with, after the fade, the pulse and the speed.
    [[nodiscard]] float current_strength() const { return power_; }

    static void OnActivate(Self self);
    void OnDeactivate(Self self);

private:
    friend class Forces;

    float level_ = 0;  ///< Of the fade, from 0 to 1.
    float phase_ = 0;  ///< Of the pulse, from 0 to 1.

    // The field as the last tick left it.
    float power_ = 0;
    float reach_ = 0;
    float exponent_ = 1;
};

/// Adds up the fields of all ForceEmitters. It is `forces` in scripts, and `world.System<Forces>()` in C++.
class Forces final : public System {
public:
    explicit Forces(World& world);
    ~Forces() override;

    /// Returns the sum of all force fields at a point in the world. Throws Error if the point is not finite.
    [[nodiscard]] vec3 Sample(vec3 point) const;

    /// Registers ForceEmitter and this system. AddAi calls this.
    static void Describe(Registry& types);

private:
    friend class ForceEmitter;

    void Run(Stage stage) override;
    void Moved(Entity entity) override;
    void DrawOverlay(const OverlayKinds& kinds, Drawing& drawing) const override;
    void Load(const Value& state, const StateScope& scope) override;
    void Restore(const SystemSnapshot* from, const Restoration& restoration) override;

    World& world_;
    std::unique_ptr<ai::EntityGrid> emitters_;
    float widest_ = 0;  ///< No field reaches further.
};

}  // namespace tickwork
