// The Loader's part for tasks. One that cannot go on exactly where it stood is ended, and reported.

#include <algorithm>

#include "base/fail.h"
#include "script/bind/scalars.h"
#include "script/state/loader.h"

namespace tickwork::script {

void Loader::MakeTasks(const Value::List& tasks, const Value::List& waits) {
    std::vector<FoundWait> found;
    for (const Value& wait : waits) found.push_back(FindWait(vm().program(), vm().bindings().saved_names(), wait));
    for (const Value& entry : tasks) {
        const auto& calls = entry["calls"].As<Value::List>();
        const auto wait_of = [&](const Value& call) -> const FoundWait& {
            const auto index = static_cast<std::size_t>(call["wait"].AsInteger());
            if (index >= found.size()) Fail("there is no wait {}", index);
            return found[index];
        };
        if (calls.empty()) Fail("a task has no calls");
        LoadedTask& task = tasks_[entry["serial"].As<std::uint64_t>()];
        task = {.function = wait_of(calls.front()).function};
        const ResumePoint* outer = nullptr;
        for (auto call = calls.begin(); call != calls.end() && task.why_lost.empty(); ++call) {
            const FoundWait& wait = wait_of(*call);
            const ResumePoint* point = wait.point;
            if (point == nullptr) {
                task.why_lost = fmt::format("it waited in {}, and {}", wait.function, wait.why_not);
            } else if (outer != nullptr ? !CanWaitFor(*outer, *point) : point->function->ResultScalars().size() > 1) {
                task.why_lost = fmt::format("it waited in {}, which is no longer called as it was", wait.function);
            } else {
                AddFrame(task, *point, (*call)["locals"].As<Value::Map>());
            }
            outer = point;
        }
        if (task.why_lost.empty() && outer->callee != nullptr) Fail("a task's last call is no wait");
    }
    site_ = {};
}

void Loader::AddFrame(LoadedTask& task, const ResumePoint& point, const Value::Map& locals) {
    const Offset frame = NewBlank(vm().machine(), *point.frame);
    heap().Store(frame + kFrameFunction, point.function->id);
    if (!task.frames.empty()) heap().Store(task.frames.back() + kFrameCallee, frame);
    task.frames.push_back(frame);

    const auto lose = [&] {
        task.why_lost =
            fmt::format("it waited in the middle of code that has changed, in {}", point.function->Declaration({}));
    };
    const auto enter = [&](const std::string& name) {
        site_ = {nullptr, &*local_paths_.insert(fmt::format("{}().{}", point.function->name, name)).first};
    };
    for (const auto& [name, value] : locals) {
        if (point.frame->FindMember(name) != nullptr) continue;
        enter(name);
        name.starts_with('$') ? lose() : void(Drop("the function no longer has this variable where it waits"));
    }
    for (const ResumePoint::Local& local : point.locals) {
        const Member& member = local.member;
        Scalars start(*member.type);
        std::ranges::copy(local.initial, start.data());
        if (member.type->kind == TypeKind::Struct) MakeBlank(vm(), *member.type, start.data());
        heap().StoreValue(*member.type, frame + member.offset, start.data());

        const auto saved = std::ranges::find(locals, member.name, &Value::Map::value_type::first);
        enter(member.name);
        if ((saved == locals.end() || !StoreMember(member, frame, saved->second, true)) && local.is_essential) lose();
    }
}

Offset Loader::TakeTask(const detail::HeldHook& hook) {
    const auto found = tasks_.find(hook.serial);
    if (found == tasks_.end()) Fail("the task {} has no calls", hook.serial);
    LoadedTask& task = found->second;
    CompleteTask(task);
    if (task.why_lost.empty()) return task.frames.front();
    ReportOnce(fmt::format("the task {} of {}", task.function, detail::TypeOf(hook.owner).name), task.why_lost);
    return 0;
}

void Loader::CompleteTask(LoadedTask& task) {
    for (const Offset frame : task.frames) {
        const ResumePoint& point = *heap().TypeOf(frame).frame_at;
        for (const ResumePoint::Local& local : point.locals) {
            if (!task.why_lost.empty()) return;
            const Offset at = frame + local.member.offset;
            if (!local.is_object || heap().Load<Offset>(at) != 0) continue;
            const DataType& type = local.member.type->target();
            if (local.is_essential || !IsConcrete(type) || type.is_managed) {
                task.why_lost = fmt::format("it waited in {}, whose '{}' was dropped", point.function->Declaration({}),
                                            local.member.name);
                return;
            }
            Slot object = 0;
            MakeBlank(vm(), type, &object);
            heap().Store(at, FromSlot<Offset>(object));
            if (type.kind == TypeKind::Class && type.described == nullptr)
                LoadFields(FromSlot<Offset>(object), {}, true, nullptr);  // All its fields get their defaults.
        }
    }
}

}  // namespace tickwork::script
