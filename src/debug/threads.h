#pragma once

// The threads that a user sees: the game's callbacks, and each task, whether it is running or waits.

#include <string>
#include <vector>

#include "debug/call_stack.h"
#include "tickwork/debug/debugger.h"

namespace tickwork::debug {

/// Where a run stands.
struct Standpoint {
    World* world = nullptr;  ///< Null before the run has one.
    const CallStack* stack = nullptr;
    /// Of the error that the run has stopped at, which may lie outside any statement. Otherwise it is built in.
    script::Position error;
};

/// A call of a thread.
struct Frame {
    const script::Function* function = nullptr;  ///< Null stands for the engine, where no script is running.
    script::Position position;
    std::vector<script::Param> variables;
    std::vector<script::Slot> values;  ///< The scalars of the variables.
};

[[nodiscard]] std::vector<Thread> ThreadsAt(const Standpoint& at);
/// The innermost first. There are none if the thread has no call, or does not exist.
[[nodiscard]] std::vector<Frame> FramesOf(const Standpoint& at, std::int64_t thread);
/// `Guard::Patrol`
[[nodiscard]] std::string NameOf(const script::Function& function);

}  // namespace tickwork::debug
