#include "tickwork/ai/forces.h"

#include <bit>
#include <cmath>
#include <numbers>

#include "ai/entity_grid.h"
#include "ai/parts.h"
#include "base/fail.h"
#include "tickwork/base/drawing.h"
#include "tickwork/base/float_mode.h"
#include "tickwork/physics/components.h"
#include "world/modules.h"

namespace tickwork {
namespace {

constexpr float kCellSize = 4;  // metres

float CheckedFade(float seconds) {
    if (!(seconds >= 0 && seconds <= ai::kLargest)) Fail("a fade must last 0 seconds or more, not {}", seconds);
    return seconds;
}

float Faded(const ForceEmitter& emitter, float level, float dt) {
    const float seconds = emitter.emitting ? emitter.fade_in : emitter.fade_out;
    const float step = seconds > dt ? dt / seconds : 1;
    return std::clamp(emitter.emitting ? level + step : level - step, 0.0F, 1.0F);
}

/// Of the body or character on the entity or its nearest ancestor with one.
float SpeedOf(Entity entity) {
    for (; entity != Entity(); entity = entity.parent()) {
        if (const auto character = Of<const Character>(entity)) return glm::length(character->velocity);
        if (const auto body = Of<const RigidBody>(entity)) return glm::length(body->velocity);
    }
    return 0;
}

}  // namespace

void ForceEmitter::FadeIn(float seconds) {
    fade_in = CheckedFade(seconds);
    emitting = true;
}

void ForceEmitter::FadeOut(float seconds) {
    fade_out = CheckedFade(seconds);
    emitting = false;
}

void ForceEmitter::OnActivate(Self self) { self.world().System<Forces>().emitters_->Add(self.entity()); }

void ForceEmitter::OnDeactivate(Self self) {
    level_ = 0;
    power_ = 0;
    self.world().System<Forces>().emitters_->RemoveUnlessActive<ForceEmitter>(self.entity());
}

Forces::Forces(World& world) : world_(world), emitters_(std::make_unique<ai::EntityGrid>(kCellSize)) {}
Forces::~Forces() = default;

vec3 Forces::Sample(vec3 point) const {
    const StandardFloatMode float_mode;
    detail::RequireOrdered(world_);
    detail::CheckedVector(point, "the point to sample");
    vec3 sum(0);
    if (widest_ == 0) return sum;
    for (const Entity entity : emitters_->Within(point, widest_)) {
        const vec3 away = point - entity.position();
        const float distance = glm::length(away);
        for (const Ref<const ForceEmitter>& handle : AllOf<const ForceEmitter>(entity)) {
            const ForceEmitter& emitter = *handle;
            if (emitter.power_ == 0 || distance == 0 || distance >= emitter.reach_) continue;
            const auto share = static_cast<float>(Pow(1 - (distance / emitter.reach_), emitter.exponent_));
            sum += away / distance * (emitter.power_ * share);
        }
    }
    return sum;
}

void Forces::Run(Stage stage) {
    if (stage != Stage::Animation) return;
    const float dt = TickLength(world_);
    widest_ = 0;
    const auto outcome_of = [](const ForceEmitter& emitter) {
        return std::bit_cast<std::array<std::uint32_t, 5>>(
            std::array{emitter.level_, emitter.phase_, emitter.power_, emitter.reach_, emitter.exponent_});
    };
    ForEachActive<const ForceEmitter>(world_, [&](Self self, const ForceEmitter& before) {
        ForceEmitter emitter = before;
        emitter.level_ = Faded(emitter, emitter.level_, dt);
        emitter.phase_ = emitter.pulse_frequency > 0 ? glm::fract(emitter.phase_ + (emitter.pulse_frequency * dt)) : 0;
        const auto trough = static_cast<float>((1 - Cos(2 * std::numbers::pi * emitter.phase_)) / 2);
        emitter.power_ = emitter.strength * emitter.level_ * (1 - (emitter.pulse_depth * trough));
        if (emitter.max_force_speed > 0)
            emitter.power_ *= std::min(1.0F, SpeedOf(self.entity()) / emitter.max_force_speed);
        emitter.reach_ = emitter.radius;
        emitter.exponent_ = emitter.falloff;
        if (emitter.power_ != 0) widest_ = std::max(widest_, emitter.reach_);
        if (outcome_of(emitter) != outcome_of(before)) Writable(self, before) = emitter;
    });
}

void Forces::Moved(Entity entity) { emitters_->Moved(entity); }

void Forces::DrawOverlay(const OverlayKinds& kinds, Drawing& drawing) const {
    constexpr vec3 kColor{0.9F, 0.45F, 1};
    if (!kinds.forces) return;
    ForEachShown<ForceEmitter>(world_, [&](Entity entity, const ForceEmitter& emitter) {
        drawing.Sphere(entity.position(), emitter.radius, emitter.power_ != 0 ? kColor : kColor / 2.F);
    });
}

void Forces::Load(const Value& /*state*/, const StateScope& scope) {
    emitters_->Refill<ForceEmitter>(world_, scope,
                                    [&](const ForceEmitter& emitter) { widest_ = std::max(widest_, emitter.reach_); });
}

void Forces::Restore(const SystemSnapshot* /*from*/, const Restoration& restoration) {
    emitters_->Restored<ForceEmitter>(
        world_, restoration, [&](const ForceEmitter& emitter) { widest_ = std::max(widest_, emitter.reach_); });
}

void Forces::Describe(Registry& types) {
    using ai::kLargest;
    // clang-format off
    types.Component<ForceEmitter>("ForceEmitter").Category("AI").Description("A field that pushes away from its entity")
        .Field("radius", &ForceEmitter::radius).Range(0, kLargest).Description("Metres")
        .Field("strength", &ForceEmitter::strength).Range(-kLargest, kLargest).Description("Below 0 it pulls")
        .Field("falloff", &ForceEmitter::falloff).Range(0, kLargest)
            .Description("0 is even, 1 falls in a line to the radius, and more falls sooner")
        .Field("pulse_frequency", &ForceEmitter::pulse_frequency).Range(0, kLargest).Description("Pulses a second")
        .Field("pulse_depth", &ForceEmitter::pulse_depth).Range(0, 1)
            .Description("The part of the strength that a pulse takes away")
        .Field("fade_in", &ForceEmitter::fade_in).Range(0, kLargest).Description("Seconds")
        .Field("fade_out", &ForceEmitter::fade_out).Range(0, kLargest).Description("Seconds")
        .Field("max_force_speed", &ForceEmitter::max_force_speed).Range(0, kLargest)
            .Description("If above 0, the speed of its body or character at which it has its full strength")
        .Field("emitting", &ForceEmitter::emitting).Description("What it fades towards")
        .Field("current_strength", &ForceEmitter::power_, Access::ReadOnly).Description("After fade, pulse and speed")
        .Field("level", &ForceEmitter::level_, Access::Private)
        .Field("phase", &ForceEmitter::phase_, Access::Private)
        .Field("reach", &ForceEmitter::reach_, Access::Private)
        .Field("exponent", &ForceEmitter::exponent_, Access::Private)
        .Method("FadeIn", &ForceEmitter::FadeIn, {"seconds"}).Description("Begins to emit, over so many seconds")
        .Method("FadeOut", &ForceEmitter::FadeOut, {"seconds"}).Description("Stops emitting, over so many seconds");
    types.System<Forces>("Forces", "forces")
        .Method("Sample", &Forces::Sample, {"point"}).Description("The sum of every ForceEmitter's field at a point");
    // clang-format on
}

}  // namespace tickwork
