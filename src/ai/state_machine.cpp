#include "tickwork/ai/state_machine.h"

#include <algorithm>

#include "ai/machine_system.h"
#include "base/fail.h"
#include "base/scoped.h"
#include "base/text.h"
#include "tickwork/base/float_mode.h"
#include "world/modules.h"

namespace tickwork {

namespace {

using ai::Action;
using ai::Level;
using ai::MachineSystem;
using Origin = ai::StateTable::Origin;

constexpr std::string_view kSameStates = "all instances of a class must add the same states in the same order";

}  // namespace

void StateMachine::Step(Self owner, float dt) {
    stepped_ = !detail::IsRepeating(owner.world());
    if (!begun_) Begin(owner);
    SwitchState(owner);
    Update(owner, Level::State, dt);
    SwitchSubState(owner);
    Update(owner, Level::SubState, dt);
}

void StateMachine::Postpone(std::int64_t pause) {
    if (!begun_) return;
    entered_at_ += pause;
    for (Countdown& timer : timers_) timer.due += pause;
}

void StateMachine::Hear(Self owner, const Message& message) {
    // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): a handler may change the sender's
    const Message heard = message;
    const detail::Scoped current(message_, &heard);
    for (const Level level : {Level::State, Level::SubState}) {
        if (!owner.active() || (level == Level::SubState && sub_state_.empty())) return;
        if (Invoke(owner, level, table().Own(level, Current(level), Action::Message), &heard.id)) continue;
        if (owner.active()) Invoke(owner, level, table().Default(level, Action::Message), &heard.id);
    }
}

void StateMachine::Impose(Self owner, const std::string& state, const std::string& sub_state) {
    next_state_ = state;
    SwitchState(owner);
    next_sub_state_ = sub_state;
    sub_state_requested_ = true;
    SwitchSubState(owner);
}

void StateMachine::ChangeState(int id) {
    if (running_ == Level::SubState) {
        Fail("ChangeState cannot be called from a sub state's handler; end the sub state and let SubStateOver decide");
    }
    next_state_ = NameOf(Level::State, id);
}

void StateMachine::ChangeSubState(int id) {
    next_sub_state_ = id == kNone ? "" : NameOf(Level::SubState, id);
    sub_state_requested_ = true;
}

void StateMachine::StartTimer(int id, double seconds) {
    if (!(seconds >= 0)) Fail("a timer's delay must be 0 or more, not {}", seconds);
    const Countdown timer{id, running_ == Level::SubState, Now() + RoundedDelay(seconds).count()};
    StopTimer(id);
    timers_.insert(std::ranges::upper_bound(timers_, timer.due, {}, &Countdown::due), timer);
}

void StateMachine::StopTimer(int id) {
    std::erase_if(timers_, [&](const Countdown& timer) {
        return timer.id == id && timer.of_sub_state == (running_ == Level::SubState);
    });
}

double StateMachine::time_in_state() const { return state_.empty() ? 0 : ToSeconds(Duration(Now() - entered_at_)); }

void StateMachine::Add(Level level, std::string_view name, int id) {
    if (begun_) Fail("a {} can be added only before the machine's first step", NounOf(level));
    ai::StateTable& states = table();
    const ai::StateName state{level, std::string(name), id};
    const auto position = static_cast<std::size_t>(added_);
    states.CheckNew(state, position);
    const auto agrees = [&] {
        return position < states.entries().size() ? state == states.entries()[position] : !states.complete;
    };
    if (!agrees()) MachineSystem::Rehearse(states, owner());
    if (!agrees() && states.origin == Origin::StaleSave) {
        states.Truncate(std::min(position, states.entries().size()));
        states.origin = Origin::Instance;
        states.complete = false;
    }
    if (!agrees()) {
        Fail("{}: this {} adds the {} where another added {}", kSameStates, states.type().name, state.Describe(),
             position < states.entries().size() ? "the " + states.entries()[position].Describe() : "no more");
    }
    if (position >= states.entries().size()) states.Append(state);
    ++added_;
}

void StateMachine::Begin(Self owner) {
    begun_ = true;
    ai::StateTable& states = table();
    const auto report = [&](std::string message) { detail::ReportError(owner, {std::move(message)}); };
    const auto lacks_some = [&] { return std::cmp_less(added_, states.entries().size()); };
    if (lacks_some()) MachineSystem::Rehearse(states, owner.component());
    if (lacks_some() && states.origin == Origin::Instance) {  // Otherwise it may have added them before a patch.
        report(fmt::format("{}: this {} did not add the {}", kSameStates, states.type().name,
                           states.entries()[added_].Describe()));
    }
    if (!std::exchange(states.complete, true)) MachineSystem::ReportProblems(states, owner.component());

    if (std::ranges::count(states.entries(), Level::State, &ai::StateName::level) == 0) {
        report(fmt::format("the state machine of {} has no state; call AddState before its first step",
                           states.type().name));
    } else if (!first_state.empty() && states.Find(Level::State, first_state) == nullptr) {
        report(fmt::format(
            "first_state: {} has no state '{}'{}", states.type().name, first_state,
            Suggest(first_state, states.entries(), [](const auto& state) -> std::string_view { return state.name; })));
    }
}

void StateMachine::SwitchState(Self owner) {
    std::string next = std::exchange(next_state_, {});
    const ai::StateTable& states = table();
    if (!next.empty() && states.Find(Level::State, next) == nullptr) next.clear();  // A patch has taken it away,
    if (next.empty() && states.Find(Level::State, state_) == nullptr) {             // or this one, or none has begun.
        const auto first = std::ranges::find(states.entries(), Level::State, &ai::StateName::level);
        if (first == states.entries().end()) return;
        next = states.Find(Level::State, first_state) != nullptr ? first_state : first->name;
    }
    if (next.empty() || next == state_) return;

    if (!state_.empty()) {
        EndSubState(owner);
        Call(owner, Level::State, Action::Leave);
        sub_state_requested_ = false;
    }
    timers_.clear();
    previous_state_ = std::exchange(state_, std::move(next));
    entered_at_ = Now();
    Call(owner, Level::State, Action::Enter);
}

void StateMachine::SwitchSubState(Self owner) {
    if (!owner.active() || !std::exchange(sub_state_requested_, false) || next_sub_state_ == sub_state_) return;
    std::string next = next_sub_state_;
    EndSubState(owner);
    sub_state_ = std::move(next);
    if (!sub_state_.empty()) Call(owner, Level::SubState, Action::Enter);
}

void StateMachine::EndSubState(Self owner) {
    if (sub_state_.empty()) return;
    Call(owner, Level::SubState, Action::Leave);
    std::erase_if(timers_, [](const Countdown& timer) { return timer.of_sub_state; });
    previous_sub_state_ = std::exchange(sub_state_, {});
    const int id = previous_sub_state();
    Call(owner, Level::State, Action::SubStateOver, &id);
}

void StateMachine::Update(Self owner, Level level, float dt) {
    if (Current(level).empty() || !owner.active()) return;
    Call(owner, level, Action::Update, &dt);
    if (timers_.empty()) return;
    const std::int64_t now = Now();
    for (Countdown& timer : timers_) timer.ripe = timer.of_sub_state == (level == Level::SubState) && timer.due <= now;
    while (owner.active()) {
        const auto timer = std::ranges::find(timers_, true, &Countdown::ripe);
        if (timer == timers_.end()) return;
        const int id = timer->id;
        timers_.erase(timer);
        Call(owner, level, Action::TimerUp, &id);
    }
}

void StateMachine::Call(Self owner, Level level, Action action, const void* argument) {
    const Method* handler = table().Own(level, Current(level), action);
    Invoke(owner, level, handler != nullptr ? handler : table().Default(level, action), argument);
}

bool StateMachine::Invoke(Self owner, Level level, const Method* handler, const void* argument) {
    const StandardFloatMode float_mode;
    // One that is switched off in the middle of a change sees it through, so that Enter and Leave pair up.
    if (handler == nullptr || !(owner.active() || owner.component().alive())) return false;
    const detail::Scoped running(running_, level);
    bool handled = true;
    try {
        handler->invoke(detail::ObjectOf(owner), &owner, &argument, &handled);
    } catch (...) {
        detail::ReportException(owner);
    }
    return handled;
}

ai::StateTable& StateMachine::table() const {
    if (table_ != nullptr) return *table_;
    if (owner() == Component())
        Fail("this StateMachine has no owner; a component gets its machine from CreateStateMachine()");
    table_ = &entity().world().System<MachineSystem>().TableOf(owner());
    return *table_;
}

int StateMachine::IdOf(Level level, const std::string& name) const {
    const ai::StateName* state = name.empty() ? nullptr : table().Find(level, name);
    return state == nullptr ? kNone : state->id;
}

std::string StateMachine::NameOf(Level level, int id) const {
    if (table().Find(level, id) == nullptr) MachineSystem::Rehearse(table(), owner());
    if (const ai::StateName* state = table().Find(level, id)) return state->name;
    Fail("unknown {0} id {1}: {2} has added no {0} with it", NounOf(level), id, table().type().name);
}

const std::string& StateMachine::Current(Level level) const { return level == Level::State ? state_ : sub_state_; }

std::int64_t StateMachine::Now() const { return ai::TickTime(entity().world()); }

}  // namespace tickwork
