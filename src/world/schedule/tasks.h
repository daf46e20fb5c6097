#pragma once

// The places in the frame at which waiting tasks go on.

#include "world/runtime.h"

namespace tickwork::detail {

/// Runs it to its next wait. If it ends, those that waited for it go on too.
void ResumeTask(Runtime& runtime, Agenda::Serial task, const Message* message = nullptr);

/// Those that count frames or poll, in the order in which they began to wait. In a pause, only those whose owners run
/// while paused.
void ResumeFrameTasks(Runtime& runtime, bool paused);

/// Those of a component that has just had the message, unless they began to wait at `first_new` or later.
void ResumeMessageTasks(Runtime& runtime, Address owner, const Message& message, Agenda::Serial first_new);

/// Around the OnTick pass. It brings the owners of tasks that are due into the pass, whether they have OnTick or not.
class TickTasks {
public:
    explicit TickTasks(Runtime& runtime);
    TickTasks(const TickTasks&) = delete;
    TickTasks& operator=(const TickTasks&) = delete;
    ~TickTasks();

    /// For a component with Header::kAwaitsTick, after its OnTick.
    void Resume(Address owner) const;

private:
    struct Due {
        Address owner;
        Agenda::Turn turn;

        auto operator<=>(const Due&) const = default;
    };

    Runtime& runtime_;
    std::vector<Due> due_;  ///< Sorted.
};

/// Has the tasks that wait for `task`, which has ended before its time, go on when WaitFrames(0) would.
void ReleaseWaiters(Runtime& runtime, Agenda::Serial task);

/// Notes that the entity's tasks are about to leave the world in that part of a chunk, so that they do not count as
/// ended.
void SuspendTasks(Runtime& runtime, Row row, std::int64_t part);

}  // namespace tickwork::detail
