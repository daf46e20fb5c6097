#pragma once

// What the world does for a language's tasks. It knows each by a serial, as it does a timer, and keeps its owner and
// what it waits for. The owner's Backend keeps the rest, and runs it.

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "tickwork/base/time.h"
#include "tickwork/world/component.h"

namespace tickwork::detail {

enum class Awaited : std::uint8_t {
    Nothing,  ///< The task is running.
    Time,
    Frames,
    Poll,  ///< It is resumed in every frame, and goes on waiting until it says otherwise.
    Ticks,
    Task,
    Message,
};

/// As saves have them.
inline constexpr std::array<std::string_view, 7> kAwaitedNames{"nothing", "time", "frames", "poll",
                                                               "ticks",   "task", "message"};

struct Wait {
    Awaited awaited = Awaited::Nothing;
    /// How many frames or ticks are left, the other task's serial, or the message's id.
    std::int64_t number = 0;
    /// What is left of a Time. A Poll may count time too.
    Duration time{};
};

/// A task that waits for nothing yet, or 0 if the owner is no longer alive.
std::uint64_t AddTask(Self owner);
/// From the task itself. It does nothing if the task has been cancelled.
void SetWait(Runtime& runtime, std::uint64_t task, const Wait& wait);
/// Nothing if the task has ended, or is in a suspended chunk.
std::optional<Wait> WaitOf(const Runtime& runtime, std::uint64_t task);
/// Whether it has not ended. It may be in a suspended chunk.
bool IsTaskRunning(const Runtime& runtime, std::uint64_t task);
/// Returns whether it was running. Those that wait for it go on when WaitFrames(0) would.
bool CancelTask(Runtime& runtime, std::uint64_t task);

/// Cancels the tasks of the suspended chunk whose least entity id this is.
void CancelSuspendedTasks(Runtime& runtime, std::int64_t part);

}  // namespace tickwork::detail
