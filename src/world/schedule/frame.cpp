// The frame, a line a step.

#include "base/fail.h"
#include "world/entities/compaction.h"
#include "world/lifecycle/destruction.h"
#include "world/lifecycle/scenes.h"
#include "world/rewind/marking.h"
#include "world/rewind/snapshot.h"
#include "world/schedule/dispatch.h"
#include "world/schedule/hooks.h"
#include "world/schedule/tasks.h"

namespace tickwork {
namespace detail {
namespace {

void RunSystems(Runtime& runtime, Stage stage, std::string_view name) {
    const ProfiledSpan span(runtime, name);
    for (const auto& system : runtime.systems) {
        try {
            system->Run(stage);
        } catch (...) {
            ReportException(runtime);
        }
    }
}

float SecondsIn(std::int64_t steps, int rate) { return static_cast<float>(static_cast<double>(steps) / rate); }

void RunTickPass(Runtime& runtime, float dt) {
    const TickTasks after_their_owners(runtime);
    RunPassWith(runtime, Callback::Tick, dt);
}

void Tick(Runtime& runtime, float dt) {
    const ProfiledSpan span(runtime, "Tick");
    const Scoped ticking(runtime.in_tick, true);
    ++runtime.clock.tick;
    runtime.input.BeginTick();
    RunSystems(runtime, Stage::TickStart, "Tick start");
    RunTickPass(runtime, dt);
    RunSystems(runtime, Stage::Movement, "Movement");
    RunSystems(runtime, Stage::Physics, "Physics");
    RunPassWith(runtime, Callback::PostTick, dt);
    RunSystems(runtime, Stage::PhysicsEvents, "Physics events");
    RunSystems(runtime, Stage::TriggerLines, "Trigger lines");
    RunSystems(runtime, Stage::Animation, "Animation");
}

void Frame(Runtime& runtime, Duration length) {
    const ProfiledSpan span(runtime, "Frame");
    const Scoped busy(runtime.busy, true);
    const ProjectSettings& settings = runtime.project.settings();
    Clock& clock = runtime.clock;
    const auto dt = static_cast<float>(ToSeconds(length));
    const int fixed_rate = settings.fixed_frame_rate;
    const std::int64_t fixed_steps = StepsIn(clock.time + length, fixed_rate) - StepsIn(clock.time, fixed_rate);
    const float fixed_dt = SecondsIn(fixed_steps, fixed_rate);

    runtime.input.BeginFrame();
    RunSystems(runtime, Stage::Input, "Input");
    RunStartPass(runtime);
    clock.time += length;
    RunDueTimers(runtime);
    ResumeFrameTasks(runtime);
    RunPassWith(runtime, Callback::Update, dt);
    if (runtime.options.diagnostics) RunPassWith(runtime, Callback::Diag, dt);
    if (fixed_steps > 0) RunPassWith(runtime, Callback::FixedFrame, fixed_dt);
    while (clock.tick < StepsIn(clock.time, settings.tick_rate)) Tick(runtime, SecondsIn(1, settings.tick_rate));
    RunPassWith(runtime, Callback::LateUpdate, dt);
    if (fixed_steps > 0) RunPassWith(runtime, Callback::PostFixedFrame, fixed_dt);
    RunPass(runtime, Callback::PreFrame);
    RunPass(runtime, Callback::PreFrameLate);
    RunSystems(runtime, Stage::Visibility, "Visibility");
    RunDestruction(runtime);
    RunSceneChange(runtime);
    RunSystems(runtime, Stage::Streaming, "Streaming");
    TidyUp(runtime);
    ++clock.frame;
}

}  // namespace
}  // namespace detail

void World::RunFrame(double seconds) { RunFrame(FromSeconds(seconds)); }

void World::RunFrame(Duration length) {
    detail::Runtime& runtime = *runtime_;
    runtime.RequireBetweenFrames("RunFrame");
    if (length < Duration()) Fail("a frame cannot be {} s long", ToSeconds(length));
    for (detail::FrameObserver* observer : runtime.observers) observer->BeforeFrame(length);
    const Duration allowed = std::min(length, FromSeconds(runtime.project.settings().max_frame_time));
    runtime.clock.lost += length - allowed;
    detail::EndBorrowing(runtime);
    detail::Frame(runtime, allowed);
    detail::RunSystems(runtime, Stage::BetweenFrames, "Between frames");
    if (runtime.options.check_writes) detail::CheckWrites(runtime);
    for (detail::FrameObserver* observer : runtime.observers) observer->AfterFrame();
}

}  // namespace tickwork
