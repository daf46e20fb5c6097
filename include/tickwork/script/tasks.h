#pragma once

// A task is a script's function that can wait and go on later. C++ code cannot wait, but this header lets it start,
// cancel and inspect the scripts' tasks. docs/tasks.md explains them.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "tickwork/world/world.h"

namespace tickwork {

/// A handle to a task, which stays safe to use after the task has ended, for as long as its world exists. `Task()`
/// stands for none. To keep one in a described field, store its `timer()`. A Timer is also what C++ gets when it reads
/// a script's field of this type.
class Task {
public:
    Task() = default;
    explicit Task(Timer timer) : timer_(timer) {}

    /// Ends the task, and returns whether it was running. One that is in the middle of its code runs on to its next
    /// wait.
    bool Cancel() const;  // NOLINT(modernize-use-nodiscard): mostly called for its effect
    /// Returns whether it has yet to end. This is true while the task waits, and while its chunk is suspended.
    [[nodiscard]] bool running() const;

    /// Returns a number that identifies the task. It is never used twice in a run, and survives a save.
    [[nodiscard]] std::uint64_t id() const { return timer_.handle().serial; }
    [[nodiscard]] Timer timer() const { return timer_; }
    bool operator==(const Task&) const = default;

private:
    Timer timer_;
};

/// Starts a method of a script's component or service as a task, and runs it up to its first wait. The task ends with
/// its owner. Throws Error unless the owner has a method of that name that takes and returns nothing.
Task StartTask(const Component& owner, std::string_view method);

/// Describes a task that is waiting, for a tool to show.
struct WaitingTask {
    /// One of the calls that the task is in the middle of.
    struct Call {
        std::string function;  ///< Such as `void Scene::Intro()`.
        Place place;           ///< Where the call has stopped.
        /// The local variables that have names. One that has no form as a Value, such as a function, is given as text.
        Fields locals;
    };

    Task task;
    Component owner;
    std::string waits_for;    ///< What it waits for, in words such as `1.5 s` or `message 8`.
    std::vector<Call> calls;  ///< Its call stack, with the innermost call first.
};

/// Lists the waiting tasks in the order in which they were started, without those in suspended chunks. It changes
/// nothing in the world.
std::vector<WaitingTask> WaitingTasks(const World& world);

}  // namespace tickwork
