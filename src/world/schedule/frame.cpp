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
    const BusyScope busy(runtime);
    const int tick_rate = runtime.project.settings().tick_rate;
    const FrameTime time(runtime, length);
    Clock& clock = runtime.clock;

    runtime.input.BeginFrame(time.paused);
    RunSystems(runtime, Stage::Input, "Input");
    RunStartPass(runtime);
    AdvanceTime(runtime, time);
    RunDueTimers(runtime, time.paused);
    ResumeFrameTasks(runtime, time.paused);
    RunTimedPass(runtime, Callback::Update, time.update);
    if (runtime.options.diagnostics) RunTimedPass(runtime, Callback::Diag, time.update);
    RunTimedPass(runtime, Callback::FixedFrame, time.fixed);
    while (clock.tick < StepsIn(clock.time, tick_rate)) Tick(runtime, static_cast<float>(1.0 / tick_rate));
    RunTimedPass(runtime, Callback::LateUpdate, time.update);
    RunTimedPass(runtime, Callback::PostFixedFrame, time.fixed);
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
    const StandardFloatMode float_mode;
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
