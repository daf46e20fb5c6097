#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "tickwork/world/component_type.h"

namespace tickwork {

namespace ai {
class MachineSystem;
class StateTable;
enum class Action : std::uint8_t;
enum class Level : std::uint8_t { State, SubState };
}  // namespace ai

/// Steps right after its owner's OnTick, hears messages right after its OnMessage, and calls its methods named
/// `State_<Name>_<Action>` and `SubState_<Name>_<Action>`. A C++ owner describes those with `.Method()`.
class StateMachine : public WithHandle {
public:
    static constexpr int kNone = -1;

    std::string first_state;  ///< By name; "" for the first added.

    /// Before the first step only. Every instance of a class must add the same ones in the same order.
    void AddState(std::string_view name, int id) { Add(ai::Level::State, name, id); }
    void AddSubState(std::string_view name, int id) { Add(ai::Level::SubState, name, id); }

    /// Requests, of which the last wins. Asking for the current one cancels a request.
    void ChangeState(int id);
    void ChangeSubState(int id);

    /// For the state or sub state whose handler is running, otherwise the state. Starting again restarts.
    void StartTimer(int id, double seconds);
    void StopTimer(int id);

    // Ids, or kNone.
    [[nodiscard]] int state() const { return IdOf(ai::Level::State, state_); }
    [[nodiscard]] int previous_state() const { return IdOf(ai::Level::State, previous_state_); }
    [[nodiscard]] int sub_state() const { return IdOf(ai::Level::SubState, sub_state_); }
    [[nodiscard]] int previous_sub_state() const { return IdOf(ai::Level::SubState, previous_sub_state_); }
    // Names, or "".
    [[nodiscard]] const std::string& state_name() const { return state_; }
    [[nodiscard]] const std::string& sub_state_name() const { return sub_state_; }
    /// Seconds of tick time since the state was entered, without the time for which the machine was paused.
    [[nodiscard]] double time_in_state() const;
    /// The one being handled; outside a Message handler, one with id 0.
    [[nodiscard]] Message message() const { return message_ != nullptr ? *message_ : Message(); }
    /// The component whose machine this is, or none.
    [[nodiscard]] const Component& owner() const;

private:
    friend class ai::MachineSystem;

    struct Countdown {
        int id = 0;
        bool of_sub_state = false;
        std::int64_t due = 0;  ///< Tick time, in the units of Duration.
        bool ripe = false;     ///< It was due when this step's timers began to fire.
    };

    void Step(Self owner, float dt);
    /// Moves its times on by a pause, in the units of Duration, so that the pause does not count.
    void Postpone(std::int64_t pause);
    void Hear(Self owner, const Message& message);
    /// Goes to a state and a sub state at once, through their handlers. It replaces any request.
    void Impose(Self owner, const std::string& state, const std::string& sub_state);

    void Add(ai::Level level, std::string_view name, int id);
    void Begin(Self owner);
    void SwitchState(Self owner);
    void SwitchSubState(Self owner);
    void EndSubState(Self owner);
    void Update(Self owner, ai::Level level, float dt);
    /// Calls the current state's or sub state's handler, or else the default one.
    void Call(Self owner, ai::Level level, ai::Action action, const void* argument = nullptr);
    /// Returns what a Message handler did: true if it is void, false if it is null.
    bool Invoke(Self owner, ai::Level level, const Method* handler, const void* argument);

    [[nodiscard]] ai::StateTable& table() const;
    [[nodiscard]] int IdOf(ai::Level level, const std::string& name) const;
    [[nodiscard]] std::string NameOf(ai::Level level, int id) const;
    [[nodiscard]] const std::string& Current(ai::Level level) const;
    [[nodiscard]] std::int64_t Now() const;

    // States are kept by name, so that a machine outlives a change of their ids.
    std::string owner_key_;
    std::string state_;
    std::string previous_state_;
    std::string next_state_;
    std::string sub_state_;
    std::string previous_sub_state_;
    std::string next_sub_state_;
    bool sub_state_requested_ = false;
    bool begun_ = false;
    int added_ = 0;
    std::int64_t entered_at_ = 0;
    std::vector<Countdown> timers_;  ///< By due time, then by start.

    bool stepped_ = false;  ///< In this tick; false between ticks.

    // Only while a handler runs.
    ai::Level running_ = ai::Level::State;
    const Message* message_ = nullptr;

    // Caches.
    mutable Component owner_;
    mutable ai::StateTable* table_ = nullptr;
};

/// Gives a component its one machine: a StateMachine of its entity that has no owner yet, or else a new one.
/// Throws Error if it has one already.
Ref<StateMachine> CreateStateMachine(const Component& owner);
inline Ref<StateMachine> CreateStateMachine(Self owner) { return CreateStateMachine(owner.component()); }

}  // namespace tickwork
