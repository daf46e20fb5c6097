#pragma once

#include <memory>

#include "tickwork/world/registry.h"

namespace tickwork {

namespace ai {
class EntityGrid;
}

/// A field that pushes away from its entity. It moves nothing by itself; Sway and games sample it.
/// A change to its fields takes effect at the end of the next tick.
class ForceEmitter {
public:
    float radius = 2;           ///< Metres.
    float strength = 1;         ///< At the centre. Below 0 it pulls.
    float falloff = 1;          ///< The power of the nearness, which goes from 1 at the centre to 0 at the radius.
    float pulse_frequency = 0;  ///< Pulses a second.
    float pulse_depth = 1;      ///< The part of the strength that a pulse takes away.
    float fade_in = 0;          ///< Seconds.
    float fade_out = 0;
    float max_force_speed = 0;  ///< If above 0, the speed in metres a second at which it has its full strength.
    bool emitting = true;       ///< What it fades towards.

    void FadeIn(float seconds);
    void FadeOut(float seconds);
    /// The strength after fade, pulse and speed.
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

/// The scripts' `forces`, and `world.System<Forces>()`.
class Forces final : public System {
public:
    explicit Forces(World& world);
    ~Forces() override;

    /// The sum of every field at a point.
    [[nodiscard]] vec3 Sample(vec3 point) const;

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
