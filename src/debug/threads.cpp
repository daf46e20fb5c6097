#include "debug/threads.h"

#include <algorithm>
#include <ranges>

#include <fmt/core.h>

#include "debug/script_values.h"
#include "script/bind/tasks.h"

namespace tickwork::debug {
namespace {

/// An editor lists them all at every stop.
constexpr std::size_t kMostThreads = 1000;

std::int64_t ThreadOf(std::uint64_t task) { return kGameThread + static_cast<std::int64_t>(task); }

std::vector<script::WaitingFrames> WaitingAt(const Standpoint& at) {
    script::Vm* vm = at.world != nullptr ? VmOf(*at.world) : nullptr;
    return vm != nullptr ? script::ListWaiting(*vm) : std::vector<script::WaitingFrames>();
}

Frame WaitingFrame(script::Vm& vm, script::Offset object) {
    const script::ResumePoint& point = *vm.heap().TypeOf(object).frame_at;
    std::vector<std::pair<std::string, Datum>> named;
    const auto add = [&](const std::string& name, Datum datum) {
        std::erase_if(named, [&](const auto& hidden) { return hidden.first == name; });
        named.emplace_back(name, std::move(datum));
    };
    // The function's captures are hidden by its parameters, though they come after them.
    const bool has_closure = point.function->owner != nullptr && point.function->owner->closure_of != nullptr;
    for (const script::ResumePoint::Local& local : point.locals) {
        if (!has_closure || &local.member.type->target() != point.function->owner) continue;
        const script::Offset closure = LoadDatum(vm, *local.member.type, object + local.member.offset).object();
        for (const script::Member& captured : point.function->owner->members)
            add(captured.name, LoadDatum(vm, *captured.type, closure + captured.offset));
    }
    for (const script::ResumePoint::Local& local : point.locals) {
        const script::Member& member = local.member;
        if (member.name.starts_with('$')) continue;
        Datum datum = LoadDatum(vm, *member.type, object + member.offset);
        if (local.is_object) datum.type = &datum.type->target();
        add(member.name.substr(0, member.name.find('#')), std::move(datum));
    }

    Frame frame{point.function, point.position};
    for (const auto& [name, datum] : named) {
        frame.variables.push_back({name, datum.type});
        frame.values.insert(frame.values.end(), datum.scalars.begin(), datum.scalars.end());
    }
    return frame;
}

}  // namespace

std::vector<Thread> ThreadsAt(const Standpoint& at) {
    std::vector<Thread> threads{{kGameThread, "Game"}};
    const auto is_new = [&](std::uint64_t task) {
        return std::ranges::count(threads, ThreadOf(task), &Thread::id) == 0;
    };
    for (const Call& call : at.stack->calls()) {
        if (is_new(call.task))
            threads.push_back(
                {ThreadOf(call.task), fmt::format("Task {}: {}", call.task, NameOf(*call.probe->function))});
    }
    const std::vector<script::WaitingFrames> waiting = WaitingAt(at);
    for (const auto& [task, owner, waits_for, frames] :
         std::span(waiting).first(std::min(waiting.size(), kMostThreads))) {
        if (!is_new(task) || frames.empty()) continue;
        const script::Function& first = *VmOf(*at.world)->heap().TypeOf(frames.back()).frame_at->function;
        threads.push_back({ThreadOf(task), fmt::format("Task {}: {}, for {}, waits for {}", task, NameOf(first),
                                                       Summary(owner.component()), waits_for)});
    }
    return threads;
}

std::vector<Frame> FramesOf(const Standpoint& at, std::int64_t thread) {
    std::vector<Frame> frames;
    for (const Call& call : at.stack->calls() | std::views::reverse) {
        if (ThreadOf(call.task) != thread) continue;
        const script::Probe& probe = *call.probe;
        const bool has_failed = &call == at.stack->top() && call.statement == 0 && !at.error.is_built_in();
        frames.push_back({probe.function, has_failed ? at.error : probe.position, probe.variables, call.values});
    }
    if (!frames.empty() || thread == kGameThread) return frames;
    for (const script::WaitingFrames& waiting : WaitingAt(at)) {
        if (ThreadOf(waiting.task) != thread) continue;
        for (const script::Offset object : waiting.frames) frames.push_back(WaitingFrame(*VmOf(*at.world), object));
    }
    return frames;
}

std::string NameOf(const script::Function& function) {
    if (function.is_anonymous())
        return function.enclosing != nullptr ? "function in " + NameOf(*function.enclosing) : "function";
    return function.owner != nullptr ? function.owner->QualifiedName() + "::" + function.name
                                     : function.QualifiedName();
}

}  // namespace tickwork::debug
