#include "script/bind/tasks.h"

#include <ranges>

#include <fmt/core.h>

#include "script/bind/handles.h"
#include "script/bind/held.h"

namespace tickwork::script {
namespace {

/// Returns whether the task waits. `slots` has the function's arguments.
bool RunTask(Vm& vm, const Vm::RunningTask& task, Self owner, const Function& function, std::span<Slot> slots) {
    const Offset object = ObjectIn(detail::ReadObject(owner));
    const detail::Scoped running(vm.task, task);
    if (!vm.Run(function, object, slots)) {
        detail::ReportError(owner, vm.machine().TakeFailure());
        return false;
    }
    const auto frame = function.is_resumable ? FromSlot<Offset>(slots[0]) : 0;
    if (frame == 0 || !detail::WaitOf(vm.runtime(), task.serial)) return false;
    if (FindHeld(vm.heap(), object, task.serial) != frame) Hold(vm, object, task.serial, frame);
    return true;
}

bool HasEntity(Self owner) { return detail::TypeOf(owner).role != detail::Role::WorldService; }

std::string Describe(const detail::Wait& wait, const Function& built_in) {
    const auto count = [&](std::string_view unit) {
        return fmt::format("{} {}{}", std::max<std::int64_t>(wait.number, 0), unit, wait.number == 1 ? "" : "s");
    };
    switch (wait.awaited) {
        case detail::Awaited::Time:
            return fmt::format("{:.3g} s", ToSeconds(wait.time));
        case detail::Awaited::Frames:
            return built_in.name == "WaitFor" ? "a task that has ended" : count("frame");
        case detail::Awaited::Ticks:
            return count("tick");
        case detail::Awaited::Task:
            return fmt::format("task {}", wait.number);
        case detail::Awaited::Message:
            return fmt::format("message {}", wait.number);
        default:
            return built_in.name == "Tween" ? fmt::format("{:.3g} s of a tween", ToSeconds(wait.time)) : "a condition";
    }
}

}  // namespace

std::uint64_t StartTask(Vm& vm, Self owner, Offset function) {
    vm.machine().Charge(vm.types().held->object_size);
    const std::uint64_t task = detail::AddTask(owner);
    // Null for the frame, and then the receiver.
    std::array<Slot, 3> slots{};
    const Function& plain = PrepareCall(vm.machine(), function, slots.data(), 1);
    const bool can_wait = plain.resumable != nullptr;
    if (!RunTask(vm, {task, HasEntity(owner)}, owner, can_wait ? *plain.resumable : plain,
                 std::span(slots).subspan(can_wait ? 0 : 1))) {
        detail::CancelTask(vm.runtime(), task);
    }
    return task;
}

bool ResumeTask(Vm& vm, Self owner, std::uint64_t task, const Message* message) {
    const Offset frame = FindHeld(vm.heap(), ObjectIn(detail::ReadObject(owner)), task);
    assert(frame != 0 && "a load cancels the tasks whose frames it cannot make");
    std::array<Slot, 3> slots{frame};
    return RunTask(vm, {task, HasEntity(owner), message}, owner, *vm.heap().TypeOf(frame).frame_at->function, slots);
}

std::vector<Offset> FramesFrom(const Heap& heap, Offset outermost) {
    std::vector<Offset> frames;
    for (Offset frame = outermost; frame != 0; frame = heap.Load<Offset>(frame + kFrameCallee)) frames.push_back(frame);
    return frames;
}

std::vector<WaitingFrames> ListWaiting(Vm& vm) {
    std::vector<WaitingFrames> tasks;
    for (const detail::HeldHook& hook : detail::HeldHooks(vm.runtime())) {
        const std::optional<detail::Wait> wait = detail::WaitOf(vm.runtime(), hook.serial);
        if (!wait || wait->awaited == detail::Awaited::Nothing || hook.serial == vm.task.serial) continue;
        std::vector<Offset> frames =
            FramesFrom(vm.heap(), FindHeld(vm.heap(), ObjectIn(detail::ReadObject(hook.owner)), hook.serial));
        if (frames.empty()) continue;  // It polls for the first time, and has started the task that is running.
        std::string waits_for = Describe(*wait, *vm.heap().TypeOf(frames.back()).frame_at->function);
        tasks.push_back({hook.serial, hook.owner, std::move(waits_for), {frames.rbegin() + 1, frames.rend()}});
    }
    return tasks;
}

}  // namespace tickwork::script
