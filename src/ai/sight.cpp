#include "tickwork/ai/sight.h"

#include <algorithm>
#include <numbers>

#include "ai/parts.h"
#include "physics/for_modules.h"
#include "physics/layers.h"
#include "tickwork/base/drawing.h"
#include "world/modules.h"

namespace tickwork {
namespace ai {
namespace {

/// Whether they are one thing, such as a guard and its shield.
bool AreKin(Entity a, Entity b) { return a == b || IsBelow(a, b) || IsBelow(b, a); }

/// What a Sight can see just now.
class Eye {
public:
    Eye(Entity owner, const Sight& sight)
        : owner_(owner),
          sight_(sight),
          physics_(owner.world().System<Physics>()),
          position_(owner.position() + vec3(0, sight.eye_height, 0)),
          forward_(owner.forward()),
          least_cosine_(static_cast<float>(Cos(std::clamp(sight.angle, 0.F, 360.F) * std::numbers::pi / 360))) {}

    /// In entity order.
    [[nodiscard]] std::vector<Entity> InView() const {
        if (sight_.range <= 0) return {};
        std::vector<Entity> found = physics_.OverlapSphere(position_, sight_.range, {.layers = sight_.layers});
        std::erase_if(found, [this](Entity other) { return !IsInView(other); });
        return found;
    }

private:
    [[nodiscard]] bool IsInView(Entity target) const {
        if (physics::MotionOf(target) == Motion::Static || AreKin(target, owner_)) return false;
        const Character* character = physics::PeekCharacter(target);
        if (character == nullptr) return Reaches(target.position(), target);
        // Its head over a low wall gives it away, and so does its waist under a beam.
        return std::ranges::any_of(std::array{0.9F, 0.5F}, [&](float part) {
            return Reaches(target.position() + vec3(0, part * character->height, 0), target);
        });
    }

    [[nodiscard]] bool Reaches(vec3 point, Entity target) const {
        const vec3 way = point - position_;
        const float distance = glm::length(way);
        if (distance == 0) return true;
        if (distance > sight_.range || (sight_.angle < 360 && glm::dot(way, forward_) < least_cosine_ * distance))
            return false;
        return std::ranges::none_of(physics_.RaycastAll(position_, way, distance), [&](const Hit& hit) {
            const std::optional<Motion> motion = physics::MotionOf(hit.entity);
            // A level may be the parent of all that stands in it, and is a wall all the same.
            return motion && (motion == Motion::Static ? hit.entity != owner_ && !IsBelow(hit.entity, owner_)
                                                       : !AreKin(hit.entity, owner_) && !AreKin(hit.entity, target));
        });
    }

    Entity owner_;
    const Sight& sight_;
    Physics& physics_;
    vec3 position_;
    vec3 forward_;
    float least_cosine_;
};

void CheckSight(const Sight& sight, Checker& checker) {
    Passes(checker, "layers", [&] { return checker.project().Settings<physics::Layers>().MaskOf(sight.layers); });
}

}  // namespace

/// All its state is in the components.
class SightSystem final : public System {
public:
    explicit SightSystem(World& world) : world_(world) {}

    void Run(Stage stage) override {
        if (stage != Stage::Animation) return;
        // All look first: what one does about its news does not change what another saw.
        std::vector<std::pair<Component, Message>> news;
        ForEachActive<const Sight>(world_, [&](Self self, const Sight& sight) {
            std::vector<Sight::Glimpse> glimpses = Look(self.entity(), sight, [&](Message message) {
                news.emplace_back(self.component(), std::move(message));
            });
            if (glimpses != sight.glimpses_) Writable(self, sight).glimpses_ = std::move(glimpses);
        });
        for (const auto& [watcher, message] : news) {
            if (watcher.active()) watcher.entity().Send(message);
        }
    }

    void DrawOverlay(const OverlayKinds& kinds, Drawing& drawing) const override {
        if (kinds.sight)
            ForEachShown<Sight>(world_, [&](Entity entity, const Sight& sight) { Draw(entity, sight, drawing); });
    }

    static void Describe(Registry& types);

    static Message NewsOf(int id, const Sight::Glimpse& glimpse) {
        return {.id = id, .sender = glimpse.target, .position = glimpse.position};
    }

private:
    /// Returns the glimpses after this tick.
    template <class Tell>
    [[nodiscard]] std::vector<Sight::Glimpse> Look(Entity owner, const Sight& sight, Tell tell) const {
        constexpr float kRounding = 1e-4F;  // so that the ticks of `notice_time` add up to 1
        const float step = sight.notice_time > 0 ? TickLength(world_) / sight.notice_time : 1;
        const std::vector<Entity> in_view = Eye(owner, sight).InView();
        std::vector<Sight::Glimpse> glimpses = sight.glimpses_;
        for (const Entity target : in_view) {
            if (std::ranges::count(sight.glimpses_, target, &Sight::Glimpse::target) == 0) glimpses.push_back({target});
        }
        for (Sight::Glimpse& glimpse : glimpses) {
            const bool was_seen = glimpse.awareness == 1;
            if (std::ranges::count(in_view, glimpse.target) > 0) {
                glimpse.position = glimpse.target.position();
                glimpse.awareness = glimpse.awareness + step < 1 - kRounding ? glimpse.awareness + step : 1;
                if (!was_seen && glimpse.awareness == 1) tell(NewsOf(Msg::TargetSeen, glimpse));
            } else {
                glimpse.awareness = glimpse.target.alive() ? std::min(glimpse.awareness - step, 1 - kRounding) : 0;
                if (was_seen) tell(NewsOf(Msg::TargetLost, glimpse));
            }
        }
        std::erase_if(glimpses, [](const Sight::Glimpse& glimpse) { return glimpse.awareness <= 0; });
        return glimpses;
    }

    /// The level fan of its cone, and a line to each target that goes from yellow to red.
    static void Draw(Entity entity, const Sight& sight, Drawing& drawing) {
        constexpr vec3 kCalm{1, 0.85F, 0.4F};
        constexpr vec3 kAlarmed{1, 0.2F, 0.15F};
        constexpr int kSegments = 24;
        const vec3 eye = entity.position() + vec3(0, sight.eye_height, 0);
        vec3 last = eye;
        for (int i = 0; i <= kSegments; ++i) {
            const float turn = sight.angle * ((static_cast<float>(i) / kSegments) - 0.5F);
            const vec3 rim = eye + (entity.rotation() * AngleAxis(turn, {0, 1, 0}) * vec3(0, 0, sight.range));
            drawing.Line(std::exchange(last, rim), rim, kCalm);
        }
        drawing.Line(last, eye, kCalm);
        for (const Sight::Glimpse& glimpse : sight.glimpses_)
            drawing.Line(eye, glimpse.position, glm::mix(kCalm, kAlarmed, glimpse.awareness));
    }

    World& world_;
};

void SightSystem::Describe(Registry& types) {
    // clang-format off
    types.Struct<Sight::Glimpse>("SightGlimpse")
        .Field("target", &Sight::Glimpse::target)
        .Field("awareness", &Sight::Glimpse::awareness)
        .Field("position", &Sight::Glimpse::position);
    types.Component<Sight>("Sight").Category("AI")
        .Description("Gets its entity Msg::TargetSeen and Msg::TargetLost for the characters and moving bodies before it")
        .Field("range", &Sight::range).Range(0, 100'000).Description("Metres")
        .Field("angle", &Sight::angle).Range(0, 360).Description("Degrees from one edge of the cone to the other")
        .Field("layers", &Sight::layers).Description("Those of its targets; if empty, all")
        .Field("notice_time", &Sight::notice_time).Range(0, 3600).Description("Seconds in view until a target is seen")
        .Field("eye_height", &Sight::eye_height).Range(-kLargest, kLargest).Description("Metres above the entity's origin")
        .Field("glimpses", &Sight::glimpses_, Access::Private)
        .Method("Sees", &Sight::Sees, {"target"}).Description("Whether it is between the two messages for that target")
        .Method("Awareness", &Sight::Awareness, {"target"})
            .Description("From 0 to 1, how far it has come in noticing the target")
        .Method("Targets", &Sight::Targets).Description("What it sees, in the order in which they came into view")
        .Check(CheckSight);
    // clang-format on
    types.System<SightSystem>("Sights", "sights");
}

void AddSight(Registry& types) { SightSystem::Describe(types); }

}  // namespace ai

float Sight::Awareness(Entity target) const {
    const auto found = std::ranges::find(glimpses_, target, &Glimpse::target);
    return found != glimpses_.end() ? found->awareness : 0;
}

std::vector<Entity> Sight::Targets() const {
    std::vector<Entity> targets;
    for (const Glimpse& glimpse : glimpses_) {
        if (glimpse.awareness == 1) targets.push_back(glimpse.target);
    }
    return targets;
}

void Sight::OnDeactivate(Self self) {
    for (const Glimpse& glimpse : std::exchange(glimpses_, {})) {
        if (glimpse.awareness == 1 && self.entity().alive())
            self.entity().Send(ai::SightSystem::NewsOf(Msg::TargetLost, glimpse));
    }
}

}  // namespace tickwork
