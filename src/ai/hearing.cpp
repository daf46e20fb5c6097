#include "ai/entity_grid.h"
#include "ai/parts.h"
#include "base/fail.h"
#include "physics/for_modules.h"
#include "tickwork/ai/sounds.h"
#include "tickwork/audio/audio.h"
#include "tickwork/base/drawing.h"
#include "tickwork/physics/physics.h"
#include "world/modules.h"

namespace tickwork {
namespace ai {
namespace {

constexpr float kCellSize = 8;        // metres
constexpr float kHair = 0.002F;       // metres by which a point on a surface may miss it
constexpr float kSinking = 0.03F;     // metres by which what rests on a floor may be below it
constexpr float kEmbedding = 0.25F;   // metres inside a wall from which a sound still gets out
constexpr float kFloorNormal = 0.7F;  // the least Y of a floor's normal

/// It holds only caches.
class HearingSystem final : public System {
public:
    explicit HearingSystem(World& world) : world_(world) {
        world.System<Audio>().AddListener([this](const SoundEvent& sound) { Spread(sound); });
    }

    void Run(Stage stage) override {
        if (stage == Stage::Input || stage == Stage::BetweenFrames) widest_.reset();
    }
    void Moved(Entity entity) override { listeners_.Moved(entity); }
    /// A sound is heard where its circle meets a listener's.
    void DrawOverlay(const OverlayKinds& kinds, Drawing& drawing) const override {
        constexpr vec3 kColor{0.3F, 0.95F, 0.95F};
        constexpr float kSmallest = 0.25F;
        if (!kinds.hearing) return;
        ForEachShown<SoundListener>(world_, [&](Entity entity, const SoundListener& listener) {
            drawing.Circle(entity.position(), std::max(listener.radius, kSmallest), kColor);
        });
        for (const SoundEvent& sound : world_.System<Audio>().sounds()) {
            if (sound.reach) drawing.Circle(sound.position, sound.reach->radius);
        }
    }
    void Load(const Value& /*state*/, const StateScope& scope) override {
        widest_.reset();
        listeners_.Refill<SoundListener>(world_, scope, [](const SoundListener& /*listener*/) {});
    }
    void Restore(const SystemSnapshot* /*from*/, const Restoration& restoration) override {
        widest_.reset();
        listeners_.Restored<SoundListener>(world_, restoration, [](const SoundListener& /*listener*/) {});
    }

    EntityGrid& listeners() { return listeners_; }
    void Allow(float radius) {
        if (widest_) widest_ = std::max(*widest_, radius);
    }

private:
    void Spread(const SoundEvent& sound) {
        if (!sound.reach) return;
        if (!widest_) {  // A field is written without notice, so the first sound of a frame looks at each.
            widest_ = 0;
            for (const auto& [self, listener] : world_.View<const SoundListener>()) Allow(listener.radius);
        }
        // All are found first: what one listener does about a sound does not change who was in earshot.
        std::vector<std::pair<Component, float>> hearers;
        for (const Entity entity : listeners_.Within(sound.position, sound.reach->radius + *widest_)) {
            if (entity == sound.source) continue;
            for (const Ref<const SoundListener>& listener : AllOf<const SoundListener>(entity)) {
                const std::optional<float> loudness = listener.active() ? Loudness(sound, *listener) : std::nullopt;
                if (!loudness) continue;
                hearers.emplace_back(listener, *loudness);
                break;
            }
        }
        for (const auto& [listener, loudness] : hearers) {
            if (!listener.active()) continue;
            listener.entity().Send(
                {Msg::SoundHeard, sound.reach->priority, sound.source, loudness, sound.position, sound.name});
        }
    }

    /// From 1 at the sound to 0 at the edge of hearing, or nothing beyond it.
    [[nodiscard]] std::optional<float> Loudness(const SoundEvent& sound, const SoundListener& listener) const {
        const vec3 ear = listener.entity().position();
        const float distance = glm::distance(ear, sound.position);
        float earshot = sound.reach->radius + listener.radius;
        if (sound.reach->priority < listener.min_priority || distance > earshot) return std::nullopt;
        if (listener.muffling > 0 && WallBetween(sound, listener)) {
            earshot = (sound.reach->radius * (1 - listener.muffling)) + listener.radius;
        }
        if (distance > earshot) return std::nullopt;
        return distance > 0 ? 1 - (distance / earshot) : 1;
    }

    [[nodiscard]] bool WallBetween(const SoundEvent& sound, const SoundListener& listener) const {
        const vec3 ear = listener.entity().position() + vec3(0, listener.ear_height, 0);
        const vec3 way = sound.position - ear;
        const float length = glm::length(way) - kHair;
        if (length <= 0) return false;
        return std::ranges::any_of(world_.System<Physics>().RaycastAll(ear, way, length, {.ignore = listener.entity()}),
                                   [&](const Hit& hit) { return Muffles(hit, sound, listener.entity()); });
    }

    /// For a hit on the way from a listener's ear to a sound.
    [[nodiscard]] bool Muffles(const Hit& hit, const SoundEvent& sound, Entity listener) const {
        const std::optional<Motion> motion = physics::MotionOf(hit.entity);
        if (hit.entity == sound.source || !motion || motion == Motion::Dynamic) return false;
        const bool moves = motion == Motion::Kinematic;
        // What either of the two carries or wears, such as a shield or a hit box, is no wall.
        if (moves && (hit.distance == 0 || IsBelow(hit.entity, listener) || IsBelow(hit.entity, sound.source)))
            return false;
        if (hit.distance == 0) return true;

        // Nor is the surface that the sound is made on, unless the sound comes from its far side.
        const float depth = glm::dot(hit.position - sound.position, hit.normal);
        if (depth <= (hit.normal.y > kFloorNormal ? kSinking : kHair)) return false;
        return (depth > kEmbedding && !moves) || !IsInside(sound.position - hit.normal * kHair, hit.entity);
    }

    [[nodiscard]] bool IsInside(vec3 point, Entity body) const {
        return std::ranges::any_of(world_.System<Physics>().RaycastAll(point, {0, 1, 0}, kHair),
                                   [&](const Hit& hit) { return hit.entity == body && hit.distance == 0; });
    }

    World& world_;
    EntityGrid listeners_{kCellSize};
    std::optional<float> widest_;  ///< No listener's radius is larger.
};

}  // namespace

void AddHearing(Registry& types) {
    // clang-format off
    types.Component<SoundListener>("SoundListener").Category("AI")
        .Description("Gets its entity a Msg::SoundHeard for each sound whose sphere meets its own")
        .Field("radius", &SoundListener::radius).Range(0, kLargest).Description("Metres")
        .Field("min_priority", &SoundListener::min_priority).Description("Sounds of a lower priority are not heard")
        .Field("muffling", &SoundListener::muffling).Range(0, 1)
            .Description("The part of a sound's radius that static and kinematic bodies in between take away")
        .Field("ear_height", &SoundListener::ear_height).Range(-kLargest, kLargest)
            .Description("Metres above the entity's origin from which walls are looked for")
        .Property("radius", [](const SoundListener& listener) { return listener.radius; }, &SoundListener::set_radius);
    // clang-format on
    types.System<HearingSystem>("Hearing", "hearing");
}

}  // namespace ai

void SoundListener::set_radius(float metres) {
    if (!(metres >= 0 && metres <= ai::kLargest))
        Fail("a listener's radius must be from 0 to {}, not {}", ai::kLargest, metres);
    radius = metres;
    entity().world().System<ai::HearingSystem>().Allow(radius);
}

void SoundListener::OnActivate(Self self) const {
    auto& hearing = self.world().System<ai::HearingSystem>();
    hearing.listeners().Add(self.entity());
    hearing.Allow(radius);
}

void SoundListener::OnDeactivate(Self self) {
    self.world().System<ai::HearingSystem>().listeners().RemoveUnlessActive<SoundListener>(self.entity());
}

}  // namespace tickwork
