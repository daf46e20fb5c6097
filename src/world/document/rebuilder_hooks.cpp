// A Rebuilder's timers, subscriptions and tasks.

#include "base/fail.h"
#include "world/document/rebuilder.h"
#include "world/schedule/hooks.h"
#include "world/schedule/tasks.h"

namespace tickwork::detail {

void Rebuilder::AddHooks(Duration shift, bool whole_world) {
    Agenda& agenda = runtime_.agenda;
    if (whole_world) AddSuspendedTasks();
    std::vector<Agenda::Serial> awaited;
    for (const Value& saved : Optional<Value::List>(document_, "hooks")) {
        const std::optional<Address> owner = OwnerFrom(saved);
        if (!owner) continue;  // Its component was dropped, and that is reported.
        const auto serial = saved["serial"].As<std::uint64_t>();
        Hook hook = HookFrom(saved, shift);
        hook.owner = runtime_.OwnerOf(*owner);
        const bool is_task = hook.kind == Hook::Kind::Task;
        if (is_task && !whole_world && !agenda.Unsuspend(serial)) continue;  // It was cancelled while it was away.
        if (serial == 0 || serial >= agenda.next_serial || agenda.Find(serial) != nullptr ||
            agenda.IsSuspended(serial) || agenda.IsTurnTaken(serial, hook)) {
            Fail("the timer, subscription or task {} is impossible", serial);
        }
        if (!FindHookedMethod(saved, *owner, hook)) {
            awaited.push_back(serial);
            continue;
        }
        runtime_.pools.Edit(*owner).Set(Header::kHasHooks, true);
        agenda.Add(serial, hook, Optional<std::string>(saved, "topic"));
        if (hook.awaited == Awaited::Task) awaited.push_back(static_cast<Agenda::Serial>(hook.until));
    }
    for (const Agenda::Serial task : awaited) {
        if (!IsTaskRunning(runtime_, task)) ReleaseWaiters(runtime_, task);
    }
}

void Rebuilder::AddSuspendedTasks() {
    for (const Value& saved : Optional<Value::List>(document_, "suspended_tasks")) {
        const auto& pair = saved.As<Value::List>();
        const Agenda::Serial serial = pair.size() == 2 ? pair[0].As<std::uint64_t>() : 0;
        if (serial == 0 || serial >= runtime_.agenda.next_serial || runtime_.agenda.IsSuspended(serial))
            Fail("the suspended task {} is impossible", serial);
        runtime_.agenda.Suspend(serial, pair[1].AsInteger());
    }
}

Hook Rebuilder::HookFrom(const Value& saved, Duration shift) const {
    if (saved.Find("topic") != nullptr) return {.kind = Hook::Kind::Subscription};
    const Duration longest = FromSeconds(100 * 365.25 * 24 * 3600);
    Hook hook{.due = Duration(Optional<std::int64_t>(saved, "due")),
              .period = Duration(Optional<std::int64_t>(saved, "period"))};
    if (saved.Find("awaits") != nullptr) ReadWait(saved, hook);
    const bool falls_due = hook.kind == Hook::Kind::Timer || hook.awaited == Awaited::Time;
    const bool is_sound = hook.due >= (falls_due ? runtime_.clock.time - shift : Duration()) &&
                          hook.due - 2 * longest <= Duration() && hook.period >= Duration() && hook.period <= longest &&
                          hook.period % kDelayStep == Duration();
    if (!is_sound) Fail("the timer, subscription or task {} is impossible", saved["serial"].ToString());
    hook.due += shift;
    return hook;
}

void Rebuilder::ReadWait(const Value& saved, Hook& task) const {
    const auto* name = std::ranges::find(kAwaitedNames, saved["awaits"].As<std::string>());
    task.kind = Hook::Kind::Task;
    task.awaited = name == kAwaitedNames.end() ? Awaited::Nothing : static_cast<Awaited>(name - kAwaitedNames.begin());
    task.until = Optional<std::int64_t>(saved, "until");
    task.turn = saved["turn"].As<std::uint64_t>();

    // A count of frames or ticks goes on from where it stood.
    const bool counts_frames = task.awaited == Awaited::Frames;
    const bool counts = counts_frames || task.awaited == Awaited::Ticks;
    const std::int64_t then = counts ? document_[counts_frames ? "frame" : "tick"].AsInteger() : 0;
    constexpr std::int64_t kFarthest = std::int64_t{1} << 61U;
    const auto is_near = [](std::int64_t number) { return number > -kFarthest && number < kFarthest; };
    if (task.awaited == Awaited::Nothing || task.turn == 0 || task.turn >= runtime_.agenda.next_serial ||
        !is_near(task.until) || !is_near(then) || (task.awaited == Awaited::Poll && task.until != 0)) {
        Fail("the task {} is impossible", saved["serial"].ToString());
    }
    if (counts) task.until += (counts_frames ? runtime_.clock.frame : runtime_.clock.tick) - then;
}

bool Rebuilder::FindHookedMethod(const Value& saved, Address owner, Hook& hook) {
    const ComponentType& type = runtime_.pools.TypeOf(owner);
    const auto& name = Optional<std::string>(saved, "method");
    if (name.empty() && type.backend) return true;
    const auto method = std::ranges::find_if(type.methods, [&](const Method& each) {
        return (each.name == name || std::ranges::count(each.attributes.renamed_from, name) > 0) &&
               hook.kind != Hook::Kind::Task && CanBeHooked(each, hook.kind == Hook::Kind::Timer);
    });
    if (method == type.methods.end()) {
        Drop(fmt::format("{}.{}", type.name, name.empty() ? "(a function)" : name),
             "a timer or subscription can no longer call it");
        return false;
    }
    hook.method = static_cast<std::uint32_t>(method - type.methods.begin());
    return true;
}

}  // namespace tickwork::detail
