#pragma once

// The scripts' tasks, from C++. docs/tasks.md explains them.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "tickwork/world/world.h"

namespace tickwork {

/// A checked handle to a task; `Task()` is none. A described field holds one as its `timer()`, and that is also what
/// C++ reads from a script's field of this type.
class Task {
public:
    Task() = default;
    explicit Task(Timer timer) : timer_(timer) {}

    /// Ends it, and returns whether it was running. One that is in the middle of its code runs on to its next wait.
    bool Cancel() const;  // NOLINT(modernize-use-nodiscard): mostly called for its effect
    /// Whether it has yet to end. It is true while the task waits, and while its chunk is suspended.
    [[nodiscard]] bool running() const;

    /// It is never used twice in a run, and survives a save.
    [[nodiscard]] std::uint64_t id() const { return timer_.handle().serial; }
    [[nodiscard]] Timer timer() const { return timer_; }
    bool operator==(const Task&) const = default;

private:
    Timer timer_;
};

/// Runs a method of a script's component or service as a task, up to its first wait. Throws Error unless it has such a
/// method that takes and returns nothing.
Task StartTask(const Component& owner, std::string_view method);

struct WaitingTask {
    struct Call {
        std::string function;  ///< Such as `void Scene::Intro()`.
        Place place;
        Fields
            locals;  ///< Those with names. A value that has no form as a Value, such as a function, is given as text.
    };

    Task task;
    Component owner;
    std::string waits_for;    ///< Such as `1.5 s` or `message 8`.
    std::vector<Call> calls;  ///< The innermost first.
};

/// In the order in which they were started, without those in suspended chunks. It changes nothing.
std::vector<WaitingTask> WaitingTasks(const World& world);

}  // namespace tickwork
