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

/// Organises a component that behaves differently at different times, such as a guard who idles and then hunts. That
/// component is the machine's owner, and gets it from CreateStateMachine. See docs/state-machines.md.
///
/// The machine takes a step right after its owner's OnTick, and hears each message right after its OnMessage. It calls
/// the owner's handlers, which are the methods named `State_<Name>_<Action>` and `SubState_<Name>_<Action>`. A C++
/// owner describes those with `.Method()`. A sub state is a smaller activity within a state, and ends with it.
class StateMachine : public WithHandle {
public:
    static constexpr int kNone = -1;

    std::string first_state;  ///< The name of the state to start in, or "" for the first that was added.

    /// These add a state or a sub state, with the name that its handlers use and an id of your choice. Every instance
    /// of a class must add the same ones in the same order, before the machine's first step. They throw Error
    /// otherwise, for a name or an id that is taken, and for the name `Default`.
    void AddState(std::string_view name, int id) { Add(ai::Level::State, name, id); }
    void AddSubState(std::string_view name, int id) { Add(ai::Level::SubState, name, id); }

    /// Requests a change of state, which the machine's next step carries out. The last request wins, and asking for the
    /// current state cancels it. Throws Error for an unknown id, and in a sub state's handler.
    void ChangeState(int id);
    /// Requests a sub state in the same way, or none with kNone. Any handler may call it.
    void ChangeSubState(int id);

    /// Has the TimerUp handler called with `id` after `seconds` of tick time. The timer belongs to the state or sub
    /// state whose handler is running, and otherwise to the state, and is dropped when that ends. Starting it again
    /// restarts it. Throws Error for a negative delay.
    void StartTimer(int id, double seconds);
    /// Stops the timer that StartTimer would restart, if there is one.
    void StopTimer(int id);

    // These return ids, or kNone if there is no such state.
    [[nodiscard]] int state() const { return IdOf(ai::Level::State, state_); }
    [[nodiscard]] int previous_state() const { return IdOf(ai::Level::State, previous_state_); }
    [[nodiscard]] int sub_state() const { return IdOf(ai::Level::SubState, sub_state_); }
    [[nodiscard]] int previous_sub_state() const { return IdOf(ai::Level::SubState, previous_sub_state_); }
    // These return the current names, or "" if there is no such state.
    [[nodiscard]] const std::string& state_name() const { return state_; }
    [[nodiscard]] const std::string& sub_state_name() const { return sub_state_; }
    /// Returns the seconds of tick time since the state was entered, without the time for which the machine was paused.
    [[nodiscard]] double time_in_state() const;
    /// Returns the whole message that is being handled. Outside a Message handler, it returns one whose id is 0.
    [[nodiscard]] Message message() const { return message_ != nullptr ? *message_ : Message(); }
    /// Returns the component whose machine this is, or none.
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

/// Gives a component its machine, usually from OnCreate. It takes a StateMachine of the entity that has no owner yet,
/// or else adds a new one. Throws Error if the component has a machine already.
Ref<StateMachine> CreateStateMachine(const Component& owner);
inline Ref<StateMachine> CreateStateMachine(Self owner) { return CreateStateMachine(owner.component()); }

}  // namespace tickwork
