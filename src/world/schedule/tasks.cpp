#include "world/schedule/tasks.h"

#include <algorithm>

#include "world/backend.h"
#include "world/schedule/dispatch.h"

namespace tickwork::detail {
namespace {

const Hook* FindTask(const Runtime& runtime, Agenda::Serial task) {
    const Hook* hook = runtime.agenda.Find(task);
    return hook != nullptr && hook->kind == Hook::Kind::Task ? hook : nullptr;
}

/// What a wait's number counts from.
std::int64_t OriginOf(const Runtime& runtime, Awaited awaited) {
    if (awaited == Awaited::Frames) return runtime.clock.frame;
    return awaited == Awaited::Ticks ? runtime.clock.tick : 0;
}

/// One that ran before it may have cancelled it, or sent it a message.
bool StillWaits(const Runtime& runtime, Agenda::Turn turn) {
    const Hook* hook = runtime.agenda.Find(turn.serial);
    return hook != nullptr && hook->turn == turn.number;
}

/// Returns whether it has come to its end, and has yet to be cancelled.
bool RunToNextWait(Runtime& runtime, Agenda::Serial task, const Message* message) {
    const Hook hook = *FindTask(runtime, task);
    const Address owner = runtime.Find(hook.owner);
    if (hook.awaited != Awaited::Poll) SetWait(runtime, task, {});
    const ProfiledSpan span(runtime, "Task", owner);
    const Backend& backend = *runtime.pools.TypeOf(owner).backend;
    const bool waits = backend.ResumeTask(Self(&runtime, owner), runtime.pools.CellOf(owner), task, message);
    return !waits && FindTask(runtime, task) != nullptr;
}

}  // namespace

void ResumeTask(Runtime& runtime, Agenda::Serial task, const Message* message) {
    // A queue and not recursion, since tasks can wait for one another in a chain of any length.
    std::vector<Agenda::Turn> waiters;
    for (std::size_t next = 0;; task = waiters[next++].serial) {
        if (RunToNextWait(runtime, task, std::exchange(message, nullptr))) {
            const std::size_t first = waiters.size();
            runtime.agenda.FindWaiting({Awaited::Task, static_cast<std::int64_t>(task)}, waiters);
            for (const Agenda::Turn waiter : std::span(waiters).subspan(first)) SetWait(runtime, waiter.serial, {});
            CancelHeld(runtime, task);
        }
        while (next < waiters.size() && FindTask(runtime, waiters[next].serial) == nullptr) ++next;
        if (next == waiters.size()) return;
    }
}

void ResumeFrameTasks(Runtime& runtime, bool paused) {
    std::vector<Agenda::Turn> due;
    runtime.agenda.FindWaitingUpTo(Awaited::Frames, runtime.clock.frame, due);
    runtime.agenda.FindWaiting({Awaited::Poll}, due);
    if (paused) std::erase_if(due, [&](Agenda::Turn turn) { return StopsForPause(runtime, turn.serial); });
    std::ranges::sort(due);
    for (const Agenda::Turn turn : due) {
        if (StillWaits(runtime, turn)) ResumeTask(runtime, turn.serial);
    }
}

void ResumeMessageTasks(Runtime& runtime, Address owner, const Message& message, Agenda::Serial first_new) {
    std::vector<Agenda::Turn> due;
    runtime.agenda.FindWaiting({Awaited::Message, message.id, runtime.OwnerOf(owner)}, due);
    for (const Agenda::Turn turn : due) {
        if (turn.number < first_new && StillWaits(runtime, turn)) ResumeTask(runtime, turn.serial, &message);
    }
}

TickTasks::TickTasks(Runtime& runtime) : runtime_(runtime) {
    std::vector<Agenda::Turn> turns;
    runtime.agenda.FindWaitingUpTo(Awaited::Ticks, runtime.clock.tick, turns);
    for (const Agenda::Turn turn : turns) {
        const Address owner = runtime.Find(runtime.agenda.Find(turn.serial)->owner);
        due_.push_back({owner, turn});
        runtime.pools.Edit(owner).Set(Header::kAwaitsTick, true);
        Reenlist(runtime, owner);
    }
    std::ranges::sort(due_);
    runtime.tick_tasks = this;
}

TickTasks::~TickTasks() {
    for (const Due& due : due_) runtime_.pools.Edit(due.owner).Set(Header::kAwaitsTick, false);
    runtime_.tick_tasks = nullptr;
}

void TickTasks::Resume(Address owner) const {
    for (const Due& due : std::ranges::equal_range(due_, owner, {}, &Due::owner)) {
        if (StillWaits(runtime_, due.turn)) ResumeTask(runtime_, due.turn.serial);
    }
}

void ReleaseWaiters(Runtime& runtime, Agenda::Serial task) {
    std::vector<Agenda::Turn> waiters;
    runtime.agenda.FindWaiting({Awaited::Task, static_cast<std::int64_t>(task)}, waiters);
    for (const Agenda::Turn waiter : waiters) SetWait(runtime, waiter.serial, {Awaited::Frames});
}

void SuspendTasks(Runtime& runtime, Row row, std::int64_t part) {
    Agenda& agenda = runtime.agenda;
    for (const Address address : runtime.entities.ComponentsOf(row)) {
        if (!runtime.pools[address].Is(Header::kHasHooks)) continue;
        for (Agenda::Serial serial = 0; (serial = agenda.NextOf(runtime.OwnerOf(address), serial)) != 0;) {
            if (FindTask(runtime, serial) != nullptr) agenda.Suspend(serial, part);
        }
    }
}

void SetWait(Runtime& runtime, std::uint64_t task, const Wait& wait) {
    const Hook* known = FindTask(runtime, task);
    if (known == nullptr) return;
    Hook hook = *known;
    hook.awaited = wait.awaited;
    hook.until = OriginOf(runtime, wait.awaited) + wait.number;
    hook.due = runtime.clock.time + wait.time;
    hook.turn = wait.awaited == Awaited::Nothing ? 0 : runtime.agenda.next_serial++;
    runtime.pools.MarkCell(runtime.Find(hook.owner));  // The checksum counts a hook as part of its owner.
    runtime.agenda.Change(task, hook);
}

std::optional<Wait> WaitOf(const Runtime& runtime, std::uint64_t task) {
    const Hook* hook = FindTask(runtime, task);
    if (hook == nullptr) return std::nullopt;
    return Wait{hook->awaited, hook->until - OriginOf(runtime, hook->awaited),
                std::max(hook->due - runtime.clock.time, Duration())};
}

bool IsTaskRunning(const Runtime& runtime, std::uint64_t task) {
    return FindTask(runtime, task) != nullptr || runtime.agenda.IsSuspended(task);
}

bool CancelTask(Runtime& runtime, std::uint64_t task) {
    if (!IsTaskRunning(runtime, task)) return false;
    runtime.RequireThawed();
    if (runtime.agenda.Unsuspend(task)) {
        ReleaseWaiters(runtime, task);
    } else {
        CancelHeld(runtime, task);
    }
    return true;
}

void CancelSuspendedTasks(Runtime& runtime, std::int64_t part) {
    while (const Agenda::Serial task = runtime.agenda.FirstSuspendedIn(part)) {
        runtime.agenda.Unsuspend(task);
        ReleaseWaiters(runtime, task);
    }
}

}  // namespace tickwork::detail
