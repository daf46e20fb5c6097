#include <algorithm>

#include "ai/parts.h"
#include "ai/siblings.h"
#include "base/fail.h"
#include "model/asset.h"
#include "model/library.h"
#include "physics/for_modules.h"
#include "physics/limits.h"
#include "tickwork/ai/moving.h"
#include "tickwork/base/drawing.h"
#include "tickwork/model/model.h"
#include "tickwork/physics/components.h"
#include "tickwork/world/system_roles.h"
#include "world/modules.h"

namespace tickwork::ai {
namespace {

void CheckMover(const CharMover& mover, Checker& checker) {
    for (const Gait& gait : mover.gaits) {
        if (&*std::ranges::find(mover.gaits, gait.name, &Gait::name) != &gait)
            checker.Reject("gaits", fmt::format("there are two gaits named '{}'", gait.name));
    }
    const auto* model = checker.Sibling<Model>();
    const model::Asset* asset =
        model != nullptr && !model->file.empty() ? model::FindAsset(checker.project(), model->file) : nullptr;
    if (asset == nullptr) return;
    const CharMover defaults;
    for (const auto& [field, member] :
         {std::pair("idle_clip", &CharMover::idle_clip), std::pair("walk_clip", &CharMover::walk_clip),
          std::pair("run_clip", &CharMover::run_clip)}) {
        const std::string& clip = mover.*member;
        if (!clip.empty() && clip != defaults.*member)
            Passes(checker, field, [&] { return &asset->RequireClip(clip); });
    }
}

/// One that waits for its ground is neither stuck nor without a path, so its clocks stand still too.
bool MovesHere(Self self) {
    if (detail::IsOnlyShown(self)) return false;
    return !physics::IsWaitingForGround(self.entity());
}

}  // namespace

class MovementSystem final : public System, public role::TickRepeater {
public:
    explicit MovementSystem(World& world) : world_(world), movers_(world), animators_(world) {}

    void Run(Stage stage) override {
        if (stage != Stage::Movement) return;
        const float dt = TickLength(world_);
        ForEachActive<const PathFinder>(world_, [&](Self self, const PathFinder& finder) { Step(self, finder, dt); });
        ForEachActive<const CharMover>(world_, [&](Self self, const CharMover& mover) {
            if (MovesHere(self)) Step(self, mover, animators_.Of(self), dt);
        });
    }

    void MoveAlone(Entity entity) override {
        const float dt = TickLength(world_);
        for (const Ref<PathFinder>& finder : AllOf<PathFinder>(entity)) {
            if (finder.active()) Step(detail::Require(finder), *finder, dt);
        }
        for (const Ref<CharMover>& mover : AllOf<CharMover>(entity)) {
            if (mover.active() && MovesHere(detail::Require(mover))) Step(detail::Require(mover), *mover, nullptr, dt);
        }
    }

    void DrawOverlay(const OverlayKinds& kinds, Drawing& drawing) const override {
        if (!kinds.paths) return;
        constexpr vec3 kLift{0, 0.15F, 0};
        constexpr vec3 kPathColor{1, 0.85F, 0.2F};
        constexpr vec3 kStuckColor{1, 0.25F, 0.2F};
        for (const auto& [self, finder] : world_.View<const PathFinder>()) {
            if (finder.ahead_.empty()) continue;
            vec3 from = self.entity().position();
            for (const vec3 to : finder.path()) drawing.Line(std::exchange(from, to) + kLift, to + kLift, kPathColor);
            drawing.Circle(from + kLift, finder.arrive_distance, kPathColor);
        }
        for (const auto& [self, mover] : world_.View<const CharMover>()) {
            if (!self.active() || !mover.moving_) continue;
            const vec3 feet = self.entity().position() + kLift;
            drawing.Arrow(feet, feet + mover.velocity_ / 2.0F, mover.stuck_ ? kStuckColor : vec3(1));
        }
    }

    static void DescribeMover(Registry& types);
    static void DescribeFinder(Registry& types);

private:
    void Step(Self self, const PathFinder& finder, float dt) const {
        if ((finder.moving_ || finder.patrolling_) && MovesHere(self))
            Writable(self, finder).Step(self.entity(), movers_.Of(self), dt);
    }

    static void Step(Self self, const CharMover& mover, Animator* animator, float dt) {
        const bool is_idle = !mover.moving_ && !mover.turning_ && animator == nullptr;
        if (!is_idle || physics::PeekCharacter(self.entity()) == nullptr)
            Writable(self, mover).Step(self.entity(), animator, dt);
    }

    World& world_;
    Siblings<CharMover> movers_;
    Siblings<Animator> animators_;
};

// clang-format off
void MovementSystem::DescribeMover(Registry& types) {
    using physics::kFastest;
    types.Struct<Gait>("Gait").Description("A named set of a CharMover's speeds")
        .Field("name", &Gait::name).Description("For SetGait")
        .Field("max_speed", &Gait::max_speed).Range(0, kFastest).Description("Metres a second")
        .Field("acceleration", &Gait::acceleration).Range(0, kLargest).Description("0 leaves the mover's as it is")
        .Field("turn_rate", &Gait::turn_rate).Range(0, kLargest).Description("0 leaves the mover's as it is");
    types.Component<CharMover>("CharMover").Category("AI")
        .Description("Walks its entity's Character to a point, round what is in the way")
        .Field("max_speed", &CharMover::max_speed).Range(0, kFastest).Description("Metres a second")
        .Field("acceleration", &CharMover::acceleration).Range(0, kLargest)
            .Description("Metres a second squared, also for braking; 0 takes a third of a second")
        .Field("turn_rate", &CharMover::turn_rate).Range(1, kLargest).Description("Degrees a second")
        .Field("arrive_distance", &CharMover::arrive_distance).Range(0, kLargest)
            .Description("Metres from the goal within which it stops")
        .Field("stuck_time", &CharMover::stuck_time).Range(0.1, kLargest)
            .Description("Seconds without getting nearer before Msg::Stuck; four times that while on the move")
        .Field("avoid", &CharMover::avoid).Description("Whether it steers round walls, bodies and characters")
        .Field("gaits", &CharMover::gaits).Description("For SetGait; by default `walk` and `run`")
        .Field("idle_clip", &CharMover::idle_clip).Description("For an Animator; empty for none")
        .Field("walk_clip", &CharMover::walk_clip).Description("For an Animator; empty for none")
        .Field("run_clip", &CharMover::run_clip).Description("For an Animator; empty for none")
        .Field("walk_clip_speed", &CharMover::walk_clip_speed).Range(0.01, kFastest)
            .Description("Metres a second at which the clip's feet do not slide")
        .Field("run_clip_speed", &CharMover::run_clip_speed).Range(0.01, kFastest)
            .Description("Metres a second at which the clip's feet do not slide")
        .Field("moving", &CharMover::moving_, Access::ReadOnly).Description("Until it is at its goal or stopped")
        .Field("turning", &CharMover::turning_, Access::ReadOnly).Description("From TurnTo until Msg::TurningDone")
        .Field("stuck", &CharMover::stuck_, Access::ReadOnly)
            .Description("Since Msg::Stuck, until it gets nearer or has another goal")
        .Field("goal", &CharMover::goal_, Access::ReadOnly).Description("Of the last move")
        .Field("gait", &CharMover::gait_, Access::ReadOnly).Description("The last one set")
        .Field("beyond", &CharMover::beyond_, Access::Private)
        .Field("within", &CharMover::within_, Access::Private)
        .Field("velocity", &CharMover::velocity_, Access::Private)
        .Field("facing_point", &CharMover::facing_point_, Access::Private)
        .Field("detour", &CharMover::detour_, Access::Private)
        .Field("look_in", &CharMover::look_in_, Access::Private)
        .Field("nearest", &CharMover::nearest_, Access::Private)
        .Field("stalled", &CharMover::stalled_, Access::Private)
        .Field("pace", &CharMover::pace_, Access::Private)
        .Field("shown_speed", &CharMover::shown_speed_, Access::Private)
        .Method("MoveTo", &CharMover::MoveTo, {"position"}).Description("Until it is there or stopped")
        .Method("TurnTo", &CharMover::TurnTo, {"position"})
            .Description("Faces a point as soon as it stands still, and then sends Msg::TurningDone")
        .Method("Stop", &CharMover::Stop).Description("Ends a move and a turn at once")
        .Method("SetGait", &CharMover::SetGait, {"name"}).Description("Takes on the speeds of one of `gaits`")
        .Check(CheckMover);
}

void MovementSystem::DescribeFinder(Registry& types) {
    using physics::kFarthest;
    types.Enum<PatrolMode>("PatrolMode",
        {{"loop", PatrolMode::Loop}, {"back_and_forth", PatrolMode::BackAndForth}, {"once", PatrolMode::Once}});
    types.Struct<PatrolStop>("PatrolStop").Description("A point of a PathFinder's route")
        .Field("place", &PatrolStop::place).Description("May be none")
        .Field("position", &PatrolStop::position).Range(-kFarthest, kFarthest)
            .Description("From `place`, or without one in the world")
        .Field("wait", &PatrolStop::wait).Range(0, kLargest).Description("Seconds");
    types.Component<PathFinder>("PathFinder").Category("AI")
        .Description("Finds the way to a point, and follows it with its entity's CharMover or shows the next waypoint")
        .Field("arrive_distance", &PathFinder::arrive_distance).Range(0, kLargest)
            .Description("Metres from the goal within which it has arrived")
        .Field("give_up_time", &PathFinder::give_up_time).Range(0.1, kLargest)
            .Description("Seconds without progress along the path")
        .Field("route", &PathFinder::route).Description("With one from the start, it begins on patrol")
        .Field("patrol_mode", &PathFinder::patrol_mode).Description("What follows the last stop")
        .Field("moving", &PathFinder::moving_, Access::ReadOnly).Description("Until Msg::EndOfPath or Stop")
        .Field("patrolling", &PathFinder::patrolling_, Access::ReadOnly).Description("Also while it waits at a stop")
        .Field("goal", &PathFinder::goal_, Access::ReadOnly).Description("Of the last move")
        .Field("ahead", &PathFinder::ahead_, Access::Private)
        .Field("beyond", &PathFinder::beyond_, Access::Private)
        .Field("least_remaining", &PathFinder::least_remaining_, Access::Private)
        .Field("stalled", &PathFinder::stalled_, Access::Private)
        .Field("reconsider_in", &PathFinder::reconsider_in_, Access::Private)
        .Field("setbacks", &PathFinder::setbacks_, Access::Private)
        .Field("stop", &PathFinder::stop_, Access::Private)
        .Field("backwards", &PathFinder::backwards_, Access::Private)
        .Field("wait", &PathFinder::wait_, Access::Private)
        .Property("waypoint", &PathFinder::waypoint).Description("Where to head now; without a path, where it is")
        .Property("path", &PathFinder::path).Description("The points still to come")
        .Property("remaining", &PathFinder::remaining).Description("Metres along the path")
        .Method("MoveTo", &PathFinder::MoveTo, {"position"})
            .Description("Ends in one Msg::EndOfPath, with the value 1 for arrived and 0 for given up")
        .Method("Stop", &PathFinder::Stop).Description("Ends a move or a patrol, without a message")
        .Method("AddStop", &PathFinder::AddStop, {"position", "wait = 0"}).Description("To the end of `route`")
        .Method("Patrol", &PathFinder::Patrol).Description("Goes on along `route` from where it broke off");
}
// clang-format on

void AddMovement(Registry& types) {
    MovementSystem::DescribeMover(types);
    MovementSystem::DescribeFinder(types);
    types.System<MovementSystem>("Movement", "movement");
}

}  // namespace tickwork::ai
