// Prediction of what a state machine, a PathFinder and a CharMover drive.

#include "net/lan.h"
#include "support/rig.h"
#include "tickwork/ai/moving.h"
#include "tickwork/ai/state_machine.h"
#include "tickwork/audio/audio.h"
#include "tickwork/model/model.h"

namespace tickwork::test {
namespace {

constexpr std::string_view kScout = R"(
    enum Doing { Idle, Walk, Turn, Rest, Stunned }
    class Scout : Component {
        [Replicated] int trips;
        int stuns;
        int messages;
        StateMachine@ machine;
        Task chatter;

        void OnCreate() override {
            @machine = CreateStateMachine();
            array<string> names = {"Idle", "Walk", "Turn", "Rest", "Stunned"};
            for (uint id = 0; id < names.length(); id++) machine.AddState(names[id], id);
        }
        CharMover@ Mover() { return CharMover::Of(entity); }
        void OnMessage(const Message &in message) override { messages++; }
        void State_Default_Message(int id) { if (id == 1000) machine.ChangeState(Stunned); }

        void State_Idle_Enter() { Print("idle"); }
        void State_Idle_Update(float dt) { if (input.Pressed("go")) machine.ChangeState(Walk); }
        void State_Walk_Enter() {
            trips++;
            Print("walk");
            audio.Play("step", entity.position);
            chatter = Start(function() { Wait(1); Print("chatter"); });
            Mover().MoveTo(entity.position + vec3(0, 0, 1.5));
        }
        void State_Walk_Update(float dt) { if (!Mover().moving) machine.ChangeState(Turn); }
        void State_Turn_Enter() { Mover().TurnTo(entity.position + vec3(9, 0, 0)); }
        void State_Turn_Message(int id) { if (id == Msg::TurningDone) machine.ChangeState(Rest); }
        void State_Rest_Enter() { Print("rest"); machine.StartTimer(0, 0.2); }
        void State_Rest_TimerUp(int id) { machine.ChangeState(Idle); }
        void State_Stunned_Enter() { stuns++; Mover().Stop(); machine.StartTimer(0, 1); }
        void State_Stunned_TimerUp(int id) { machine.ChangeState(Walk); }
    })";

class PredictedAgents : public Lan {
protected:
    /// The client joins late, so that the two clocks differ.
    Guest& HostScout() {
        folder.Write("tickwork.yaml", "input: {go: [w]}");
        Script(kScout);
        Host(R"(
- {position: [0, -0.5, 0], components: {RigidBody: {motion: static, size: [12, 1, 12]}, NavMesh: }}
- {name: Scout, components: {Replicated: {owner: 1}, Character: , CharMover: , PathFinder: , Scout: }})");
        Step(7);
        Guest& guest = Join();
        Step(20);
        return guest;
    }

    void Press(Guest& guest) {
        guest->input().Set("go", 1);
        Step();
        guest->input().Set("go", 0);
    }

    void ExpectAgreement(Guest& guest) {
        const Entity own = guest->Find("Scout");
        const Entity servers = world->Find("Scout");
        EXPECT_TRUE(Near(own.position(), servers.position(), 0.003F));
        EXPECT_TRUE(Near(own.forward(), servers.forward(), 0.003F));
        EXPECT_EQ(Of<StateMachine>(own)->state_name(), Of<StateMachine>(servers)->state_name());
        EXPECT_EQ(Of("Scout", own).Get("trips"), Of("Scout", servers).Get("trips"));
    }
};

TEST_F(PredictedAgents, NeedHardlyACorrectionUnderDelayAndLoss) {
    network.weather = {.delay = 0.1, .jitter = 0.02, .loss = 0.1};
    Guest& guest = HostScout();
    for (int trip = 0; trip < 2; ++trip) {
        Press(guest);
        Step(9);
        EXPECT_GT(glm::distance(guest->Find("Scout").position(), world->Find("Scout").position()), 0.01);
        Step(110);
    }
    EXPECT_LE(guest.client->corrections(), 1);
    EXPECT_GT(world->Find("Scout").position().z, 2.4);
    ExpectAgreement(guest);
    EXPECT_EQ(guest.Printed(), Printed());
}

TEST_F(PredictedAgents, CorrectedInEveryUpdateTheyKeepTheirTimingAndDoNothingTwice) {
    network.weather.delay = 0.1;
    Guest& guest = HostScout();
    const Component own = Of("Scout", guest->Find("Scout"));
    const Component servers = Of("Scout", world->Find("Scout"));
    std::vector<std::string> own_states;
    std::vector<std::string> servers_states;
    std::size_t sounds = 0;
    Press(guest);
    for (int frame = 0; frame < 120; ++frame) {
        // It disturbs nothing, but the client cannot have foreseen it.
        world->Find("Scout").set_scale(vec3(1 + (static_cast<float>(frame) * 1e-6F)));
        Step();
        sounds += guest->System<Audio>().sounds().size();
        own_states.push_back(Of<StateMachine>(own.entity())->state_name());
        servers_states.push_back(Of<StateMachine>(servers.entity())->state_name());
        if (frame == 40) {
            EXPECT_TRUE(own.Get("chatter").As<detail::TimerHandle>().serial != 0);
        }
    }
    for (const char* state : {"Walk", "Turn", "Rest"})
        EXPECT_EQ(std::ranges::count(own_states, state), std::ranges::count(servers_states, state)) << state;
    EXPECT_EQ(sounds, 1);
    EXPECT_EQ(own.Get("messages"), Value(1));
    EXPECT_TRUE(Contains(printed, "rest"));
    EXPECT_EQ(guest.Printed(), Printed());
    ExpectAgreement(guest);
}

TEST_F(PredictedAgents, ACorrectionDoesNotStartAClipOver) {
    network.weather.delay = 0.1;
    WriteRig(folder);
    folder.Write("tickwork.yaml", "input: {go: [w]}");
    Script(R"(class Mime : Component {
        void OnTick(float dt) override { if (input.Pressed("go")) Animator::Of(entity).Play("Turn"); }
    })");
    Host(
        "- {name: A, components: {Replicated: {owner: 1}}, children: [{components: {Model: {file: rig.gltf}, "
        "Animator: {clip: Rise}, Mime: }}]}");
    Guest& guest = Join();
    world->Find("A").Translate({1, 0, 0});
    Press(guest);
    Step(19);
    EXPECT_EQ(guest.client->corrections(), 1);
    EXPECT_NEAR(Of<Animator>(guest->Find("A").Children().front())->time(), 20.0 / 60, 0.001);
}

TEST_F(PredictedAgents, OneCorrectionIsEnoughAfterAShove) {
    network.weather.delay = 0.1;
    Guest& guest = HostScout();
    Press(guest);
    Step(15);
    world->Find("Scout").Translate({1, 0, 0});
    Step(130);
    EXPECT_EQ(guest.client->corrections(), 1);
    ExpectAgreement(guest);
}

TEST_F(PredictedAgents, AStateThatTheServerChoseIsEnteredAndEndsOnTime) {
    network.weather.delay = 0.1;
    Guest& guest = HostScout();
    Press(guest);
    Step(15);
    world->Find("Scout").Send({.id = 1000});
    Step(30);
    EXPECT_EQ(Of<StateMachine>(guest->Find("Scout"))->state_name(), "Stunned");
    EXPECT_EQ(Of("Scout", guest->Find("Scout")).Get("stuns"), Value(1));
    // The walk that follows is foreseen.
    const std::int64_t corrections = guest.client->corrections();
    EXPECT_GT(corrections, 0);
    Step(150);
    EXPECT_EQ(guest.client->corrections(), corrections);
    EXPECT_EQ(Of("Scout", guest->Find("Scout")).Get("trips"), Value(2));
    ExpectAgreement(guest);
}

TEST_F(PredictedAgents, APathThatTheServerChoseIsFollowedAhead) {
    network.weather.delay = 0.1;
    Guest& guest = HostScout();
    Of<PathFinder>(world->Find("Scout"))->MoveTo({-4, 0, 0});
    Step(40);
    EXPECT_LT(guest->Find("Scout").position().x, world->Find("Scout").position().x - 0.2);
    Step(100);
    EXPECT_EQ(guest.client->corrections(), 1);
    EXPECT_LT(world->Find("Scout").position().x, -3.5);
    EXPECT_FALSE(Of<PathFinder>(guest->Find("Scout"))->moving());
    ExpectAgreement(guest);
}

}  // namespace
}  // namespace tickwork::test
