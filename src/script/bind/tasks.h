#pragma once

// Running tasks, and looking at those that wait. model/resume_point.h says how a function waits, and world/tasks.h what
// the world does for it. Vm::task is the one that is running.

#include <string>
#include <vector>

#include "script/bind/vm.h"

namespace tickwork::script {

/// Runs a function value up to its first wait, as a callback of its own. Returns the task's serial, which is 0 if the
/// owner is no longer alive.
std::uint64_t StartTask(Vm& vm, Self owner, Offset function);
/// As Backend::ResumeTask.
bool ResumeTask(Vm& vm, Self owner, std::uint64_t task, const Message* message);

/// From the outermost to the built-in wait. Each has its ResumePoint as its type's `frame_at`.
std::vector<Offset> FramesFrom(const Heap& heap, Offset outermost);

struct WaitingFrames {
    std::uint64_t task = 0;
    Self owner;
    std::string waits_for;       ///< For people to read.
    std::vector<Offset> frames;  ///< Of the game's own functions, the innermost first.
};
/// By serial. A task that is running is not among them.
std::vector<WaitingFrames> ListWaiting(Vm& vm);

}  // namespace tickwork::script
