#pragma once

// Pause and time scale: how much game time a frame brings, and what becomes of the waits that follow another clock.
//
// The agenda knows only game time and the count of frames. So what goes by unscaled time has its timers moved in each
// frame in which the two times differ, and what stands still has its counts of frames put off. Nothing else, a save
// included, need know which clock a timer is on.

#include <optional>

#include "world/runtime.h"

namespace tickwork::detail {

/// The `dt` of a pass, in seconds. Those for whom there is none are not called.
struct PassLength {
    std::optional<float> game;
    std::optional<float> unscaled;  ///< For the types that run while paused.

    [[nodiscard]] std::optional<float> For(const ComponentType& type) const {
        return RunsWhilePaused(type) ? unscaled : game;
    }
};

/// What one frame brings. It is settled before the frame begins, so a change of pace waits for the next.
struct FrameTime {
    FrameTime(const Runtime& runtime, Duration length);

    bool paused;
    Duration unscaled;
    Duration game;
    PassLength update;
    PassLength fixed;
};

/// Moves the clock on, and the waits that do not follow it.
void AdvanceTime(Runtime& runtime, const FrameTime& time);

/// Whether a pause holds up this timer or task.
[[nodiscard]] bool StopsForPause(const Runtime& runtime, Agenda::Serial serial);

}  // namespace tickwork::detail
