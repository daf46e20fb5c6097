#include "ai/fixture.h"
#include "tickwork/ai/state_machine.h"

namespace tickwork::test {
namespace {

enum Mood : std::uint8_t { Idle, Hunt, Flee };
enum Move : std::uint8_t { Throw, Duck };

/// Its default handlers print what is called. It has neither OnTick nor OnMessage.
struct Guard : WithHandle {
    Ref<StateMachine> machine;

    void OnCreate(Self self) {
        machine = CreateStateMachine(self);
        machine->AddState("Idle", Idle);
        machine->AddState("Hunt", Hunt);
        machine->AddSubState("Throw", Throw);
        machine->AddSubState("Duck", Duck);
    }

    void Say(const std::string& what) const { entity().world().Print(what); }
    void Enter() const { Say("+" + machine->state_name()); }
    void Leave() const { Say("-" + machine->state_name()); }
    void Over(int id) const { Say(fmt::format("over{}", id)); }
    void TimerUp(int id) const { Say(fmt::format("timer{}@{}", id, entity().world().tick())); }
    void Hear(int id) const { Say(fmt::format("default{}", id)); }
    void SubEnter() const {
        Say("+" + machine->sub_state_name());
        machine->StartTimer(1, 0.1);
    }
    void SubLeave() const { Say("-" + machine->sub_state_name()); }
    void SubTimerUp(int id) const { Say(fmt::format("subtimer{}@{}", id, entity().world().tick())); }
    void SubHear(int id) const { Say(fmt::format("sub{}", id)); }
    [[nodiscard]] bool HuntHear(int id) const {
        Say(fmt::format("hunt{}={}", id, machine->message().value));
        return id == 1000;
    }
};

/// Leaves it to the test to add states.
struct Blank {
    void OnCreate(Self self) { CreateStateMachine(self); }
    void Nothing() {}
};

class Machines : public AiTest {
protected:
    Machines() {
        types.Component<Guard>("Guard")
            .Field("machine", &Guard::machine)
            .Method("State_Default_Enter", &Guard::Enter)
            .Method("State_Default_Leave", &Guard::Leave)
            .Method("State_Default_SubStateOver", &Guard::Over)
            .Method("State_Default_TimerUp", &Guard::TimerUp)
            .Method("State_Default_Message", &Guard::Hear)
            .Method("State_Hunt_Message", &Guard::HuntHear)
            .Method("SubState_Default_Enter", &Guard::SubEnter)
            .Method("SubState_Default_Leave", &Guard::SubLeave)
            .Method("SubState_Default_TimerUp", &Guard::SubTimerUp)
            .Method("SubState_Default_Message", &Guard::SubHear);
    }

    Ref<StateMachine> BeginGuard() { return Of<StateMachine>(Begin("- components: {Guard: {}}")); }
};

TEST_F(Machines, TheLastRequestWinsAndTheCurrentStateCancels) {
    const Ref<StateMachine> machine = BeginGuard();
    EXPECT_EQ(machine->state(), StateMachine::kNone);
    EXPECT_EQ(Run(1), "+Idle ");
    machine->ChangeState(Hunt);
    machine->ChangeState(Idle);
    machine->ChangeSubState(Throw);
    machine->ChangeSubState(Duck);
    EXPECT_EQ(Run(1), "+Duck ");
    machine->ChangeSubState(Throw);
    EXPECT_EQ(Run(1), "-Duck over1 +Throw ");
    machine->ChangeState(Hunt);
    EXPECT_EQ(Run(30), "-Throw over0 -Idle +Hunt ");
    EXPECT_EQ(machine->state(), Hunt);
    EXPECT_EQ(machine->previous_state(), Idle);
    EXPECT_EQ(machine->sub_state(), StateMachine::kNone);
    EXPECT_DOUBLE_EQ(machine->time_in_state(), 29.0 / 60);
}

TEST_F(Machines, TheFirstStateMayBeRequestedOrComeFromTheFile) {
    BeginGuard()->ChangeState(Hunt);
    EXPECT_EQ(Run(1), "+Hunt ");
    const Entity guard = Begin("- components: {Guard: {}, StateMachine: {first_state: Hunt}}");
    EXPECT_EQ(Run(1), "+Hunt ");
    EXPECT_EQ(AllOf<StateMachine>(guard).size(), 1);
}

TEST_F(Machines, TimersBelongToTheirLevelAndCountTicks) {
    for (const int fps : {60, 10}) {
        const Ref<StateMachine> machine = BeginGuard();
        Run(fps, fps);
        machine->StartTimer(1, 0.05);
        machine->StartTimer(2, 0.1);
        machine->StartTimer(3, 0.1);
        machine->StartTimer(1, 0.1);
        machine->StopTimer(3);
        machine->ChangeSubState(Throw);
        EXPECT_EQ(Run(fps, fps), "+Throw timer2@66 timer1@66 subtimer1@67 ");
    }
}

TEST_F(Machines, TimeStandsStillWhileTheMachineOrItsOwnerIsOff) {
    for (const bool owner : {false, true}) {
        const Ref<StateMachine> machine = BeginGuard();
        const Component paused = owner ? machine->owner() : Component(machine);
        Run(1);
        machine->StartTimer(1, 0.5);
        Run(10);
        paused.set_enabled(false);
        ExpectRewinds(100, [&] { return machine->time_in_state(); });
        EXPECT_DOUBLE_EQ(machine->time_in_state(), 10.0 / 60);
        paused.set_enabled(true);
        EXPECT_EQ(Run(30), "timer1@131 ");
    }
}

TEST_F(Machines, MessagesGoToTheStateThenTheSubState) {
    const Ref<StateMachine> machine = BeginGuard();
    machine->ChangeState(Hunt);
    machine->ChangeSubState(Duck);
    Run(1);
    machine.entity().Send({1000, 7});
    machine.entity().Send({1001, 8});
    EXPECT_EQ(printed, "hunt1000=7 sub1000 hunt1001=8 default1001 sub1001 ");
}

TEST_F(Machines, RewindMidAction) {
    const Ref<StateMachine> machine = BeginGuard();
    machine->ChangeSubState(Throw);
    Run(2);
    machine->StartTimer(5, 0.2);
    machine->ChangeSubState(Duck);
    ExpectRewinds(20, [&] { return machine->sub_state(); });
}

TEST_F(Machines, RewindToBeforeTheirClassHadStates) {
    const Entity entity = Begin("- components: {StateMachine: {}}");
    const WorldSnapshot spare = world->Snapshot();
    const std::uint64_t checksum = Checksum(*world);
    AddTo<Guard>(entity);
    EXPECT_EQ(Run(1), "+Idle ");
    const WorldSnapshot guarding = world->Snapshot();

    world->Restore(spare);
    EXPECT_EQ(Checksum(*world), checksum);
    EXPECT_ERROR(Of<StateMachine>(entity)->AddState("Idle", Idle), "has no owner");
    AddTo<Guard>(entity);
    EXPECT_EQ(Run(1), "+Idle ");

    world->Restore(spare);
    world->Restore(guarding);
    Of<StateMachine>(entity)->ChangeState(Hunt);
    EXPECT_EQ(Run(1), "-Idle +Hunt ");
}

TEST_F(Machines, EachComponentHasItsOwnWhichGoesWithIt) {
    const Entity entity = Begin("- components: {a: {type: Guard}, b: {type: Guard}}");
    Of<Guard>(entity, "b")->machine->ChangeState(Hunt);
    EXPECT_EQ(Run(1), "+Idle +Hunt ");
    Of<Guard>(entity, "a").Remove();
    Of<Guard>(entity, "b").set_enabled(false);
    Of<Guard>(entity, "b")->machine->ChangeState(Idle);
    EXPECT_EQ(Run(2), "");
    EXPECT_EQ(AllOf<StateMachine>(entity).size(), 1);
    Of<Guard>(entity).set_enabled(true);
    EXPECT_EQ(Run(1), "-Hunt +Idle ");
}

TEST_F(Machines, MistakesSayWhatTheyAre) {
    types.Component<Blank>("Blank")
        .Method("State_Idel_Enter", &Blank::Nothing)
        .Method("State_Idle_Exit", &Blank::Nothing)
        .Method("State_Idle_Update", &Blank::Nothing);
    const Entity entity = Begin("- components: {Blank: {}}\n- {name: Other, components: {Blank: {}}}");
    const Ref<StateMachine> machine = Of<StateMachine>(entity);
    machine->AddState("Idle", Idle);
    EXPECT_ERROR(CreateStateMachine(Of<Blank>(entity)), "has a state machine already");
    EXPECT_ERROR(machine->AddState("Default", Hunt), "cannot be named 'Default'");
    EXPECT_ERROR(machine->AddState("Idle", Hunt), "duplicate state 'Idle'");
    EXPECT_ERROR(machine->AddState("Hunt", Idle), "has the state 'Idle' (id 0) already");
    EXPECT_ERROR(machine->AddSubState("Rest", -1), "stands for none");
    EXPECT_ERROR(machine->ChangeState(Flee), "unknown state id 2");
    EXPECT_ERROR(machine->ChangeSubState(Duck), "unknown sub state id 1");
    EXPECT_ERROR(machine->StartTimer(1, -1), "0 or more");
    EXPECT_ERROR(Of<StateMachine>(world->Find("Other"))->AddState("Hunt", Hunt), "the same states in the same order");
    Run(1);
    const std::string errors = TakeErrors();
    EXPECT_TRUE(Contains(errors, "State_Idel_Enter matches no state: none was added as 'Idel'; did you mean 'Idle'?"));
    EXPECT_TRUE(Contains(errors, "State_Idle_Exit matches no action"));
    EXPECT_TRUE(Contains(errors, "must be declared as 'void State_Idle_Update(float dt)'"));
    EXPECT_TRUE(Contains(errors, "did not add the state 'Idle'"));
    EXPECT_ERROR(machine->AddState("Flee", Flee), "only before the machine's first step");
}

}  // namespace
}  // namespace tickwork::test
