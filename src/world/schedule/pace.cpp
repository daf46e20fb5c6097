#include "world/schedule/pace.h"

#include <cmath>
#include <limits>

#include "base/fail.h"

namespace tickwork {
namespace detail {
namespace {

Duration InGameTime(const Pace& pace, Duration length) {
    if (pace.paused) return {};
    if (pace.time_scale == 1) return length;
    return Duration(std::llround(static_cast<double>(length.count()) * pace.time_scale));
}

/// The time that the fixed frames between two moments cover, if there are any.
std::optional<float> FixedLength(Duration from, Duration length, int rate) {
    const std::int64_t steps = StepsIn(from + length, rate) - StepsIn(from, rate);
    return steps > 0 ? std::optional(static_cast<float>(static_cast<double>(steps) / rate)) : std::nullopt;
}

/// A tween is a Poll that has time left.
bool CountsTime(const Hook& hook, Duration now) {
    return hook.kind == Hook::Kind::Timer || hook.awaited == Awaited::Time ||
           (hook.awaited == Awaited::Poll && hook.due > now);
}

/// Makes the component's timers and timed waits due so much sooner.
void HastenHooks(Runtime& runtime, Address address, Duration by) {
    Agenda& agenda = runtime.agenda;
    for (Agenda::Serial serial = 0; (serial = agenda.NextOf(runtime.OwnerOf(address), serial)) != 0;) {
        Hook hook = *agenda.Find(serial);
        if (!CountsTime(hook, runtime.clock.time)) continue;
        hook.due -= by;
        agenda.Change(serial, hook);
        runtime.pools.MarkCell(address);  // The checksum counts a hook as part of its owner.
    }
}

void HastenUnscaledHooks(Runtime& runtime, Duration by) {
    for (const auto& type : runtime.data().types.component_types()) {
        if (!RunsWhilePaused(*type)) continue;
        for (const Self owner : InstancesOf(runtime.world, *type, Header::kAlive | Header::kHasHooks))
            HastenHooks(runtime, owner.address(), by);
    }
}

/// Keeps this frame from counting for the tasks in WaitFrames that stand still.
void PutOffFrameWaits(Runtime& runtime) {
    std::vector<Agenda::Turn> waiting;
    runtime.agenda.FindWaitingUpTo(Awaited::Frames, std::numeric_limits<std::int64_t>::max(), waiting);
    for (const Agenda::Turn turn : waiting) {
        if (!StopsForPause(runtime, turn.serial)) continue;
        Hook task = *runtime.agenda.Find(turn.serial);
        ++task.until;
        runtime.agenda.Change(turn.serial, task);
        runtime.pools.MarkCell(runtime.Find(task.owner));
    }
}

double CheckedTimeScale(double scale) {
    if (!(scale >= 0 && scale <= World::kLargestTimeScale))
        Fail("time_scale must be from 0 to {}, not {}", World::kLargestTimeScale, scale);
    return std::abs(scale);  // -0 would be saved and hashed as another value than 0.
}

void RequireOwnPace(const Runtime& runtime, std::string_view property) {
    runtime.RequireThawed();
    if (runtime.is_client) Fail("a client cannot set world.{}, which follows the server's; ask with an RPC", property);
}

}  // namespace

FrameTime::FrameTime(const Runtime& runtime, Duration length)
    : paused(runtime.pace.paused), unscaled(length), game(InGameTime(runtime.pace, length)) {
    const int rate = runtime.project.settings().fixed_frame_rate;
    if (!paused) update.game = static_cast<float>(ToSeconds(game));
    update.unscaled = static_cast<float>(ToSeconds(unscaled));
    fixed.game = FixedLength(runtime.clock.time, game, rate);
    fixed.unscaled = FixedLength(runtime.clock.time + runtime.pace.lag, unscaled, rate);
}

void AdvanceTime(Runtime& runtime, const FrameTime& time) {
    const Duration lag = time.unscaled - time.game;
    if (lag != Duration()) HastenUnscaledHooks(runtime, lag);
    if (time.paused) PutOffFrameWaits(runtime);
    runtime.pace.lag += lag;
    runtime.clock.time += time.game;
}

bool StopsForPause(const Runtime& runtime, Agenda::Serial serial) {
    return !RunsWhilePaused(runtime.pools.TypeOf(runtime.Find(runtime.agenda.Find(serial)->owner)));
}

void ImposePace(World& world, bool paused, double time_scale) {
    Pace& pace = world.runtime().pace;
    pace.time_scale = CheckedTimeScale(time_scale);
    pace.paused = paused;
}

}  // namespace detail

double World::unscaled_time() const {
    const detail::FloatModeUnlessBusy float_mode(*runtime_);
    return ToSeconds(runtime_->clock.time + runtime_->pace.lag);
}
bool World::paused() const { return runtime_->pace.paused; }
double World::time_scale() const { return runtime_->pace.time_scale; }

void World::set_paused(bool paused) {
    detail::RequireOwnPace(*runtime_, "paused");
    runtime_->pace.paused = paused;
}

void World::set_time_scale(double scale) {
    const detail::FloatModeUnlessBusy float_mode(*runtime_);
    detail::RequireOwnPace(*runtime_, "time_scale");
    runtime_->pace.time_scale = detail::CheckedTimeScale(scale);
}

}  // namespace tickwork
