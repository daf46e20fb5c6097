// What tickwork/script/tasks.h declares.

#include <algorithm>

#include "base/fail.h"
#include "script/bind/handles.h"
#include "script/bind/scalars.h"
#include "script/bind/script_system.h"
#include "script/bind/tasks.h"
#include "tickwork/script/tasks.h"

namespace tickwork {
namespace script {
namespace {

Value ValueOfLocal(Vm& vm, Offset holder, const Member& local) {
    Scalars value(vm.heap(), *local.type, holder + local.offset);
    try {
        return Export(vm, *local.type, value.data());
    } catch (const Error&) {
        return fmt::format("({})", local.type->target().Spelling());  // A function, or what holds itself.
    }
}

WaitingTask::Call CallOf(Vm& vm, Offset frame) {
    const ResumePoint& point = *vm.heap().TypeOf(frame).frame_at;
    WaitingTask::Call call{point.function->Declaration({}), vm.program().sources.PlaceOf(point.position)};
    const auto add = [&](Offset holder, const Member& variable) {
        call.locals.emplace_back(variable.name, ValueOfLocal(vm, holder, variable));
    };
    for (const ResumePoint::Local& local : point.locals) {
        const DataType& type = local.member.type->target();
        if (!local.is_essential) add(frame, local.member);
        // What an anonymous function has captured are locals to its author.
        for (const Member& captured :
             type.closure_of != nullptr ? std::span(type.members) : std::span<const Member>()) {
            if (captured.name != "this") add(vm.heap().Load<Offset>(frame + local.member.offset), captured);
        }
    }
    return call;
}

}  // namespace
}  // namespace script

bool Task::Cancel() const {
    detail::Runtime* runtime = timer_.handle().runtime;
    return runtime != nullptr && detail::CancelTask(*runtime, id());
}

bool Task::running() const {
    const detail::Runtime* runtime = timer_.handle().runtime;
    return runtime != nullptr && detail::IsTaskRunning(*runtime, id());
}

Task StartTask(const Component& owner, std::string_view method) {
    using namespace script;
    const Self self = detail::Require(owner);
    const detail::ComponentType& type = detail::TypeOf(self);
    if (!type.backend) Fail("{} is no script, so it cannot have a task", type.name);
    Vm& vm = ScriptSystem::Of(self.runtime()).vm();
    const Slot object = ObjectIn(detail::ReadObject(self));
    const std::vector<const Function*> overloads = vm.heap().TypeOf(FromSlot<Offset>(object)).FindMethods(method);
    const auto found = std::ranges::find_if(
        overloads, [&](const Function* each) { return each->HasSignatureOf(*vm.types().callback->signature); });
    if (found == overloads.end()) Fail("{} has no method 'void {}()' to start as a task", type.name, method);
    const Offset function = NewFunction(vm.machine(), *vm.types().callback, **found, &object);
    return Task(vm.TimerOf(script::StartTask(vm, self, function)));
}

std::vector<WaitingTask> WaitingTasks(const World& world) {
    using namespace script;
    std::vector<WaitingTask> tasks;
    if (detail::LanguageOf(world.runtime()) == nullptr) return tasks;
    Vm& vm = ScriptSystem::Of(world.runtime()).vm();
    const HostAccess access(vm);
    for (WaitingFrames& waiting : ListWaiting(vm)) {
        tasks.push_back({Task(vm.TimerOf(waiting.task)), waiting.owner.component(), std::move(waiting.waits_for)});
        for (const Offset frame : waiting.frames) tasks.back().calls.push_back(CallOf(vm, frame));
    }
    return tasks;
}

}  // namespace tickwork
