#include "world/schedule/hooks.h"

#include <cmath>

#include "base/fail.h"
#include "world/backend.h"
#include "world/schedule/dispatch.h"
#include "world/schedule/tasks.h"

namespace tickwork {
namespace detail {
namespace {

using Serial = Agenda::Serial;

constexpr std::size_t kMostHooks = 250'000;
constexpr std::size_t kHooksEach = 100;

Serial AddHook(Self owner, Hook hook, std::string_view topic = {}) {
    Runtime& runtime = owner.runtime();
    runtime.RequireThawed();
    Header& header = runtime.pools.Edit(owner.address());
    if (!header.Is(Header::kAlive) || runtime.repeating) return 0;
    if (runtime.agenda.size() >=
        kMostHooks + (kHooksEach * (runtime.entities.records.size() - runtime.entities.released_rows))) {
        Fail(
            "there are too many timers, tasks and subscriptions: the limit is {}, and {} more for each entity. Does a "
            "repeating timer start itself again?",
            kMostHooks, kHooksEach);
    }
    header.Set(Header::kHasHooks, true);
    hook.owner = runtime.OwnerOf(owner.address());
    runtime.agenda.Add(runtime.agenda.next_serial, hook, topic);
    return runtime.agenda.next_serial++;
}

Timer AddTimer(Self owner, std::uint32_t method, double seconds, bool repeat) {
    Runtime& runtime = owner.runtime();
    if (!(seconds >= 0)) Fail("a timer's delay must be 0 or more, not {}", seconds);
    const Duration delay = RoundedDelay(seconds);
    if (repeat && delay == Duration()) Fail("a repeating timer's period must be at least 1/144,000 s, not {}", seconds);
    const Serial serial =
        AddHook(owner, {.method = method, .due = runtime.clock.time + delay, .period = repeat ? delay : Duration()});
    return serial == 0 ? Timer() : Timer({&runtime, serial});
}

Serial AddSubscription(Self owner, std::uint32_t method, std::string_view topic) {
    return AddHook(owner, {.method = method, .kind = Hook::Kind::Subscription}, topic);
}

std::uint32_t FindMethod(Self owner, const std::string& identity, bool for_timer) {
    const ComponentType& type = TypeOf(owner);
    const auto method = std::ranges::find(type.methods, identity, &Method::identity);
    if (method == type.methods.end()) {
        Fail("{} must describe a method with .Method() before a timer or topic can call it: saves store its name",
             type.name);
    }
    if (!CanBeHooked(*method, for_timer)) {
        Fail("{}::{} must return nothing and take {}", type.name, method->name,
             for_timer ? "no parameter" : "a Message");
    }
    return static_cast<std::uint32_t>(method - type.methods.begin());
}

void Invoke(Runtime& runtime, Address address, std::uint32_t method, Serial serial, const Message* message) {
    const Self self(&runtime, address);
    const ComponentType& type = runtime.pools.TypeOf(address);
    const ProfiledSpan span(runtime, message == nullptr ? "Timer" : "Topic", address);
    if (method == Hook::kHeld) {
        type.backend->CallHeld(self, runtime.pools.CellOf(address), serial, message);
        return;
    }
    try {
        const void* argument = message;
        type.methods[method].invoke(runtime.pools.EditObject(address), &self, &argument, nullptr);
    } catch (...) {
        ReportException(self);
    }
}

void Cancel(Runtime& runtime, Serial serial) {
    const Hook& hook = *runtime.agenda.Find(serial);
    const Address owner = runtime.Find(hook.owner);
    const Backend* holder = hook.method == Hook::kHeld ? runtime.pools.TypeOf(owner).backend.get() : nullptr;
    runtime.pools.MarkCell(owner);  // The checksum counts a hook as part of its owner.
    const bool ends_task = hook.kind == Hook::Kind::Task && !runtime.agenda.IsSuspended(serial);
    runtime.agenda.Erase(serial);
    if (ends_task) ReleaseWaiters(runtime, serial);
    if (holder != nullptr) holder->DropHeld(Self(&runtime, owner), runtime.pools.CellOf(owner), serial);
}

const Hook* FindTimer(const TimerHandle& handle) {
    const Hook* hook = handle.runtime == nullptr ? nullptr : handle.runtime->agenda.Find(handle.serial);
    return hook != nullptr && hook->kind == Hook::Kind::Timer ? hook : nullptr;
}

void Fire(Runtime& runtime, Serial serial) {
    Hook timer = *runtime.agenda.Find(serial);
    const Address address = runtime.Find(timer.owner);
    const bool repeats = timer.period != Duration();
    runtime.pools.MarkCell(address);
    if (repeats) {
        timer.due += timer.period;
        runtime.agenda.Change(serial, timer);
    } else {
        runtime.agenda.Erase(serial);
    }
    Invoke(runtime, address, timer.method, serial, nullptr);
    if (repeats || timer.method != Hook::kHeld) return;
    runtime.pools.TypeOf(address).backend->DropHeld(Self(&runtime, address), runtime.pools.CellOf(address), serial);
}

}  // namespace

bool CanBeHooked(const Method& method, bool for_timer) {
    if (method.result != nullptr) return false;
    return for_timer ? method.parameters.empty()
                     : method.parameters.size() == 1 && method.parameters[0].type->name == "Message";
}

void RunDueTimers(Runtime& runtime, bool paused) {
    Agenda& agenda = runtime.agenda;
    Agenda::DueTime from;
    // One that a timer makes is due no sooner than now, so it sorts after all that are to fire.
    const Serial first_new = agenda.next_serial;
    for (Agenda::Turn due; (due = agenda.FirstDue(from, runtime.clock.time)).serial != 0 && due.number < first_new;) {
        const Hook& hook = *agenda.Find(due.serial);
        if (paused && StopsForPause(runtime, due.serial)) {
            from = {hook.due, due.number + 1};
        } else if (hook.kind == Hook::Kind::Task) {
            ResumeTask(runtime, due.serial);
        } else {
            Fire(runtime, due.serial);
        }
    }
}

void CancelHooks(Runtime& runtime, Address address) {
    const Owner owner = runtime.OwnerOf(address);
    while (const Serial serial = runtime.agenda.NextOf(owner, 0)) Cancel(runtime, serial);
}

Timer StartHeldTimer(Self owner, double seconds, bool repeat) { return AddTimer(owner, Hook::kHeld, seconds, repeat); }

std::uint64_t SubscribeHeld(Self owner, std::string_view topic) { return AddSubscription(owner, Hook::kHeld, topic); }

std::uint64_t AddTask(Self owner) { return AddHook(owner, {.kind = Hook::Kind::Task}); }

std::vector<HeldHook> HeldHooks(Runtime& runtime) {
    std::vector<HeldHook> held;
    for (Serial serial = 0; (serial = runtime.agenda.Next(serial)) != 0;) {
        const Hook& hook = *runtime.agenda.Find(serial);
        if (hook.method == Hook::kHeld) held.push_back({serial, Self(&runtime, runtime.Find(hook.owner)), hook.kind});
    }
    return held;
}

void CancelHeld(Runtime& runtime, std::uint64_t serial) { Cancel(runtime, serial); }

}  // namespace detail

bool Timer::Cancel() const {
    if (!pending()) return false;
    handle_.runtime->RequireThawed();
    detail::Cancel(*handle_.runtime, handle_.serial);
    return true;
}

bool Timer::pending() const { return detail::FindTimer(handle_) != nullptr; }

double Timer::remaining() const {
    const detail::Hook* hook = detail::FindTimer(handle_);
    return hook == nullptr ? 0 : ToSeconds(std::max(hook->due - handle_.runtime->clock.time, Duration()));
}

Timer Component::StartTimer(const std::string& method, double seconds, bool repeat) const {
    const Self self = detail::Require(*this);
    return detail::AddTimer(self, detail::FindMethod(self, method, true), seconds, repeat);
}

void Component::Listen(std::string_view topic, const std::string& method) const {
    const Self self = detail::Require(*this);
    detail::AddSubscription(self, detail::FindMethod(self, method, false), topic);
}

void Component::Unsubscribe(std::string_view topic) const {
    const Self self = detail::Require(*this);
    detail::Runtime& runtime = self.runtime();
    runtime.RequireThawed();
    const detail::Owner owner = runtime.OwnerOf(self.address());
    while (const detail::Serial serial = runtime.agenda.FirstSubscription(owner, topic))
        detail::Cancel(runtime, serial);
}

void World::Publish(std::string_view topic, const Message& message) {
    detail::Runtime& runtime = *runtime_;
    const detail::ChainStep step(runtime, "Publish", detail::kNoRow);
    if (runtime.repeating) return;
    // Copies, because a listener may change the variables that the caller passed.
    const std::string name(topic);
    const Message sent = message;  // NOLINT(performance-unnecessary-copy-initialization)
    const detail::Serial first_new = runtime.agenda.next_serial;
    for (detail::Serial serial = 0; (serial = runtime.agenda.NextListener(name, serial)) != 0 && serial < first_new;) {
        const detail::Hook& hook = *runtime.agenda.Find(serial);
        const detail::Address address = runtime.Find(hook.owner);
        if (runtime.pools[address].Is(detail::Header::kActive))
            detail::Invoke(runtime, address, hook.method, serial, &sent);
    }
}

}  // namespace tickwork
