#include <set>

#include <gmock/gmock.h>

#include "base/hash.h"
#include "net/common/secure_transport.h"
#include "net/party.h"
#include "net/rollback/link.h"
#include "net/rollback/sounds.h"
#include "tickwork/net/session.h"
#include "tickwork/view/view.h"

namespace tickwork::test {
namespace {

using testing::HasSubstr;

/// Each player changes their mind about five times a second.
void Fidget(int player, std::int64_t frame, const std::function<void(std::string_view, float)>& set) {
    const std::uint64_t whim =
        MixWords(static_cast<std::uint64_t>(player), static_cast<std::uint64_t>((frame + player) / 12));
    set("x", static_cast<float>(whim % 9) / 4 - 1);
    set("fire", (whim >> 8U) % 2 == 0 ? 1 : 0);
}

class Rollback : public Party {
protected:
    void Settings(int players, std::string_view net = "input_delay: 0") const {
        folder.Write("tickwork.yaml",
                     fmt::format("players: {}\ninput: {{x: [d], fire: [space]}}\nnet: {{{}}}", players, net));
    }

    /// Player 2 holds `fire` from one frame up to another.
    void Fire(std::int64_t from, std::int64_t until) {
        hands = [=](int player, std::int64_t frame, const auto& set) {
            set("fire", player == 2 && frame >= from && frame < until ? 1 : 0);
        };
    }

    static constexpr std::string_view kProbe = "- components: {Probe: }";
    static constexpr std::string_view kCounter = R"(
        class Probe : Component {
            float sum;
            void OnUpdate(float dt) override {
                for (int player = 1; player <= input.players; player++) sum += input.Player(player).Axis("x") * player;
            }
        })";
};

TEST_F(Rollback, WhatAGuestTypesIntoAMenuReachesEveryone) {
    Settings(2);
    Script(R"(class Probe : Component {
        string name;
        void OnUpdate(float dt) override {
            name = ui.TextField("Name", name);
            if (world.frame == 29) Print(name + " by " + ui.player);
        }
    })");
    hands = [typed = std::make_shared<bool>()](int player, std::int64_t frame, const auto& set) {
        if (player != 2 || frame < 5 || std::exchange(*typed, true)) return;
        set("ui_accept", 1);
        for (const char32_t letter : std::u32string_view(U"Zoöö")) {
            set("ui_text", static_cast<float>(letter));
            set("ui_text", 0);
        }
    };
    Host(kProbe, {.frames = 30});
    Dial({.frames = 30});
    Finish();
    for (const Machine& machine : machines) EXPECT_EQ(machine.printed, "Zoöö by 2 ");
}

class RollbackInBadWeather : public Rollback, public testing::WithParamInterface<int> {};

TEST_P(RollbackInBadWeather, EveryMachinePrintsAndEndsAsTheGameDoesAlone) {
    constexpr int kFrames = 130;
    Settings(GetParam());
    folder.Write("prefabs/ball.yaml", "components: {RigidBody: {shape: sphere, restitution: 0.5}, Ball: }");
    folder.Write("prefabs/shot.yaml", "components: {RigidBody: {shape: sphere, radius: 0.1}}");
    Script(R"(
        class Arena : Component {
            void OnCreate() override {
                Print("begin " + world.RandomInt(0, 1000));
                for (int player = 1; player <= input.players; player++)
                    Ball::Of(world.Spawn("ball", vec3(player * 1.2f, 0.5f, 0))).pad = input.Player(player);
            }
        }
        class Ball : Component {
            InputOfPlayer pad;
            void OnTick(float dt) override {
                RigidBody::Of(entity).AddForce(vec3(pad.Axis("x") * 30, 0, 0));
                if (pad.Pressed("fire")) Start(Callback(Shoot));
            }
            void OnContact(const Contact &in contact) override { Print(pad.player + " hits " + contact.other.id); }
            void Shoot() {
                Entity shot = world.Spawn("shot", entity.position + vec3(0, 1, world.Random()));
                audio.Play("shot", entity.position, entity);
                Wait(0.4);
                Print("shot " + shot.position.y);
                shot.Destroy();
            }
        }
        class Guard : Component {
            StateMachine@ machine;
            void OnCreate() override { @machine = CreateStateMachine(); machine.AddState("Idle", 0); machine.AddState("Chase", 1); }
            void State_Idle_Message(int id) {
                if (id != Msg::SoundHeard) return;
                Print("heard in " + world.frame);
                CharMover::Of(entity).MoveTo(machine.message.position);
                machine.ChangeState(1);
            }
            void State_Chase_Enter() { machine.StartTimer(0, 0.3); }
            void State_Chase_TimerUp(int id) { Print("chase to " + entity.position.z); machine.ChangeState(0); }
        })");
    folder.Write("sounds/ai_reaction_sounds.yaml", "- {match: [shot], radius: 50}");
    network.weather = {.delay = 0.15, .jitter = 0.02, .loss = 0.2, .duplication = 0.05};
    hands = Fidget;
    Host(R"(
- {position: [0, -0.5, 0], components: {RigidBody: {motion: static, size: [99, 1, 99]}, Arena: }}
- {position: [0, 0, 4], components: {Character: , CharMover: , SoundListener: , Guard: }})",
         {.frames = kFrames});
    for (int guest = 1; guest < GetParam(); ++guest) Dial({.frames = kFrames});
    Finish();

    const std::string alone = PlayAlone(kFrames);
    for (const char* word : {"hits", "shot", "heard", "chase"}) EXPECT_THAT(alone, HasSubstr(word));
    for (const Machine& machine : machines) {
        EXPECT_EQ(machine->state(), RollbackState::Closed) << machine->reason();
        EXPECT_EQ(machine.printed, alone);
        EXPECT_EQ(StateHash(machine->confirmed_world()), StateHash(*world));
        EXPECT_EQ(StateHash(machine->world()), StateHash(*world));
        EXPECT_GT(machine->rollbacks(), 5);
    }
}

INSTANTIATE_TEST_SUITE_P(Players, RollbackInBadWeather, testing::Values(2, 8), testing::PrintToStringParamName());

TEST_F(Rollback, TheGameStartsWhenEveryPlayerIsThereAndTheHostsRulesCount) {
    Settings(3, "input_delay: 4");
    Script(kCounter);
    hands = Fidget;
    const Machine& host = Host(kProbe, {.frames = 40});
    const Machine& third =
        Dial({.player = 3}, LoadProject(folder.path(), types, {{{"net.input_delay", "0"}, {"seed", "5"}}}));
    Step(100);
    EXPECT_EQ(host->state(), RollbackState::Waiting);
    EXPECT_EQ(third->state(), RollbackState::Waiting);
    EXPECT_EQ(third->player(), 3);
    EXPECT_EQ(host->frame(), 0);

    const Machine& second = Dial();
    Finish();
    EXPECT_EQ(second->player(), 2);
    EXPECT_EQ(host->rollbacks(), 0) << "the delay covers the network's";
    PlayAlone(40, 4);
    for (const Machine& machine : machines) EXPECT_EQ(StateHash(machine->confirmed_world()), StateHash(*world));
}

TEST_F(Rollback, ClocksComeIntoStepAndNobodyPassesTheWindow) {
    Settings(2, "input_delay: 0, rollback_window: 20");
    network.weather = {.delay = 0.1, .jitter = 0.01, .loss = 0.1};
    const Machine& host = Host("- name: Empty");
    Machine& guest = Dial();
    StepUntil([&] { return host->frame() == 100; });
    guest.is_frozen = true;
    Step(60);
    EXPECT_EQ(host->frame(), host->confirmed_frames() + 20);

    guest.is_frozen = false;
    Step(200);
    const std::int64_t before = host->frame();
    Step(300);
    EXPECT_LE(std::abs(host->frame() - guest->frame()), 2);
    EXPECT_GE(host->frame() - before, 298) << "once in step, neither waits";
}

TEST_F(Rollback, LinesErrorsAndSoundsOfAMispredictedFrameNeverHappened) {
    Settings(2);
    Script(R"(
        class Probe : Component {
            void OnUpdate(float dt) override {
                if (world.frame == 28) audio.Play("always", vec3());
                if (input.Player(2).Pressed("fire")) audio.Play("parry", vec3());
                if (world.frame != 32) return;
                bool parried = input.Player(2).Down("fire");
                Print(parried ? "parried" : "hurt");
                if (!parried) audio.Play("ouch", vec3());
                array<int> none;
                none[parried ? 1 : 2] = 0;
            }
        })");
    network.weather.delay = 0.15;
    Fire(26, 40);
    const Machine& host = Host(kProbe, {.frames = 60});
    const Machine& guest = Dial({.frames = 60});
    std::string heard;
    std::vector<std::uint64_t> stopped;
    StepUntil([&] {
        const auto& audio = host->world().System<Audio>();
        for (const SoundEvent& sound : audio.sounds()) heard += fmt::format("{}@{} ", sound.name, host->frame() - 1);
        stopped.insert(stopped.end(), audio.stopped().begin(), audio.stopped().end());
        return host->frame() == 60;
    });
    Finish();
    EXPECT_THAT(heard, testing::MatchesRegex("always@28 ouch@32 parry@3. "));
    const std::vector<Effect> sounds = host.EffectsOf(Effect::Kind::Sound);
    ASSERT_EQ(sounds.size(), 3U);
    EXPECT_EQ(sounds[2].frame, 26);
    EXPECT_EQ(stopped, std::vector{sounds[1].id});
    EXPECT_EQ(host.EffectsOf(Effect::Kind::StopSound).at(0).id, sounds[1].id);

    for (const Machine& machine : machines) {
        EXPECT_EQ(machine.printed, "parried ");
        ASSERT_EQ(machine->world().errors().size(), 1U);
        EXPECT_THAT(machine->world().errors()[0].diagnostic.message, HasSubstr("1"));
        EXPECT_EQ(machine.EffectsOf(Effect::Kind::Error).size(), 1U);
    }
    const Effect line = host.EffectsOf(Effect::Kind::Print).at(0);
    EXPECT_EQ(line.frame, 32);
    EXPECT_EQ(line.id, guest.EffectsOf(Effect::Kind::Print).at(0).id);
    EXPECT_NE(line.id, host.EffectsOf(Effect::Kind::Error).at(0).id);
    EXPECT_NE(TakeErrors(), "");
}

TEST(SoundLedger, ASoundThatACorrectionMovesALittleGoesOnPlaying) {
    using Ledger = net::rollback::SoundLedger;
    const auto step = [](std::int64_t frame) { return Ledger::Entry{frame, 7, {"step"}}; };
    Ledger ledger;
    const Ledger::Verdict first = ledger.Revise(0, {step(10), step(14), step(30)});
    ASSERT_EQ(first.started.size(), 3U);
    const Ledger::Verdict second = ledger.Revise(8, {step(12), step(14), step(40)});
    ASSERT_EQ(second.started.size(), 1U);
    EXPECT_EQ(second.started[0].frame, 40);
    ASSERT_EQ(second.stopped.size(), 1U);
    EXPECT_EQ(second.stopped[0].event.id, first.started[2].event.id);
}

TEST_F(Rollback, ACorrectionIsShownLittleByLittle) {
    Settings(2);
    Script(
        R"(class Probe : Component { void OnTick(float dt) override { entity.Translate(vec3(input.Player(2).Axis("fire") * 0.1f, 0, 0)); } })");
    network.weather.delay = 0.15;
    Fire(60, 1000);
    const Machine& host = Host("- {name: Runner, components: {Probe: }}");
    Dial();
    float real = 0;
    float drawn = 0;
    float real_leap = 0;
    float drawn_leap = 0;
    StepUntil([&] {
        const Entity runner = host->world().Find("Runner");
        const float now = host->world().System<Interpolation>().PoseOf(runner).position.x;
        real_leap = std::max(real_leap, runner.position().x - std::exchange(real, runner.position().x));
        drawn_leap = std::max(drawn_leap, now - std::exchange(drawn, now));
        return host->frame() == 100;
    });
    EXPECT_GT(real_leap, 0.8);
    EXPECT_LT(drawn_leap, 0.25);
    EXPECT_NEAR(drawn, real - 0.1, 1e-3);
}

TEST_F(Rollback, TheSlotsAreTheHostsAndAGuestsOwnAreLeftAlone) {
    Settings(2);
    Script(R"(
        class Probe : Component {
            int presses;
            void OnCreate() override { Print("slots " + saves.Slots().length()); }
            void OnRestored() override { Print("restored with " + presses); }
            void OnUpdate(float dt) override {
                if (input.Player(2).Pressed("fire")) presses++;
                if (world.frame == 20 && presses == 0) saves.SaveTo("mispredicted");
                if (world.frame == 25) saves.SaveTo("quick");
                if (input.Player(2).Released("fire")) saves.LoadFrom("quick");
            }
        })");
    folder.Write(".guest/quick.save", "the guest's own");
    network.weather = {.delay = 0.1, .loss = 0.2};
    Fire(19, 40);
    const Machine& host = Host(kProbe, {.frames = 70});
    Dial({.frames = 70});
    Finish();
    EXPECT_EQ(PlayAlone(70), "slots 0 restored with 1 ");
    for (const Machine& machine : machines) {
        EXPECT_EQ(machine.printed, "slots 0 restored with 1 ");
        EXPECT_EQ(StateHash(machine->confirmed_world()), StateHash(*world));
        EXPECT_EQ(StateHash(machine->world()), StateHash(*world));
    }
    EXPECT_EQ(host.EffectsOf(Effect::Kind::Save).size(), 1U);
    EXPECT_EQ(ListFiles(folder.path() / ".host", "", {".save"}), std::vector<std::string>{"quick.save"});
    EXPECT_EQ(ReadFile(folder.path() / ".guest/quick.save"), "the guest's own");
}

TEST_F(Rollback, APlayerLeavesAndComesBackWhileASpectatorWatches) {
    Settings(3, "input_delay: 1, timeout: 1");
    Script(std::string(kCounter) + R"(
        class Ears : Component {
            void OnUpdate(float dt) override {
                if (input.Player(3).Pressed("fire")) Print("down");
                if (input.Player(3).Released("fire")) Print("up");
            }
        })");
    network.weather = {.delay = 0.05, .jitter = 0.02, .loss = 0.2};
    hands = [](int player, std::int64_t frame, const auto& set) {
        set("x", static_cast<float>((frame / 7) % 3));
        set("fire", player == 3 ? 1 : 0);
    };
    const Machine& host =
        Host("- components: {Probe: , Ears: }", {.frames = 500, .record = folder.path() / "host.replay"});
    Dial({.player = 2});
    Machine& crashing = Dial({.player = 3});
    StepUntil([&] { return host->frame() == 50; });
    const Machine& refused = Dial();
    const Machine& spectator = Dial({.spectate = true});
    StepUntil([&] { return host->frame() == 130; });
    EXPECT_EQ(refused->reason(), "the game is full: it has 3 players");
    EXPECT_FALSE(refused->admitted());

    const Machine& too_late = Dial({.frames = 100, .spectate = true});
    StepUntil([&] { return too_late->over(); });
    EXPECT_THAT(too_late->reason(), HasSubstr("was to leave at 100"));

    crashing.is_frozen = true;
    StepUntil([&] { return host->frame() == 260; });
    EXPECT_THAT(host.logged, HasSubstr("player 3 left: the guest has gone silent"));
    EXPECT_EQ(host.printed, "down up ");
    const Machine& back = Dial({.record = folder.path() / "back.replay"});
    StepUntil([&] { return host->frame() == 450; });
    EXPECT_EQ(back->player(), 3);
    EXPECT_LE(std::abs(back->frame() - host->frame()), 2);
    EXPECT_LE(std::abs(spectator->frame() - host->frame()), 4);
    Finish();

    EXPECT_EQ(host.printed, "down up down ");
    EXPECT_EQ(spectator.printed, "up down ");
    for (const Machine* machine : {&back, &spectator}) {
        EXPECT_EQ((*machine)->reason(), "the host has left: it was to end at frame 500");
        EXPECT_EQ(StateHash((*machine)->confirmed_world()), StateHash(host->confirmed_world()));
    }
    for (const char* file : {"host.replay", "back.replay"}) {
        Replay replay(folder.path() / file);
        replay.Begin(*project, {.print = [](std::string_view /*line*/) {}});
        while (replay.Step()) continue;
        EXPECT_EQ(StateHash(replay.world()), StateHash(host->confirmed_world())) << file;
    }
}

TEST_F(Rollback, QuitEndsTheGameInTheSameFrameEverywhere) {
    Settings(2);
    Script(R"(
        class Probe : Component {
            void OnUpdate(float dt) override { if (world.frame == 30 ? !input.Player(2).Down("fire") : world.frame == 50) world.Quit(); }
        })");
    network.weather.delay = 0.1;
    Fire(29, 99);
    Host(kProbe);
    Dial();
    Finish();
    for (const Machine& machine : machines) {
        EXPECT_EQ(machine->state(), RollbackState::Closed);
        EXPECT_EQ(machine->confirmed_frames(), 51);
    }
}

/// Reads what is no part of the game.
struct Clockwatcher {
    int seen = 0;
    void OnUpdate(Self self, float /*dt*/) {
        if (self.world().frame() == 40) seen = self.world().options().interpret_scripts ? 1 : 2;
    }
};

TEST_F(Rollback, ADesyncNamesTheFrameEntityAndFieldAndLeavesRecordings) {
    Settings(3);
    types.Component<Clockwatcher>("Clockwatcher").Field("seen", &Clockwatcher::seen);
    network.weather = {.delay = 0.15, .loss = 0.2};
    const Machine& host = Host("- {name: Odd, components: {Clockwatcher: }}", {.frames = 100});
    const Machine& sound = Dial({.player = 2});
    const Machine& odd = Dial({.world = {.interpret_scripts = true}, .player = 3});
    Finish();

    EXPECT_EQ(odd->state(), RollbackState::Failed);
    const std::string cause =
        "out of sync in frame 40: Odd (id 1) Clockwatcher.seen is 2 on the host and 1 on the guest";
    EXPECT_EQ(odd->reason(), cause);
    EXPECT_THAT(host.logged, HasSubstr("player 3 left: " + cause));
    EXPECT_EQ(sound->confirmed_frames(), 100);
    EXPECT_FALSE(sound->desync());
    for (const Machine* machine : {&host, &odd}) {
        const Desync desync = (*machine)->desync().value_or(Desync());
        EXPECT_EQ(desync.player, 3);
        EXPECT_EQ(desync.divergence.frame, 40);
        EXPECT_GT(Replay(desync.recording).frame_count(), 40);
    }
}

TEST_F(Rollback, ADesyncInTheLastFrameIsFoundToo) {
    Settings(2);
    types.Component<Clockwatcher>("Clockwatcher").Field("seen", &Clockwatcher::seen);
    network.weather.delay = 0.1;
    Host("- components: {Clockwatcher: }", {.frames = 41});
    Dial({.world = {.interpret_scripts = true}, .frames = 41});
    Finish();
    for (const Machine& machine : machines) EXPECT_TRUE(machine->desync());
}

TEST_F(Rollback, AHostObjectOfOneMachineIsNoPartOfTheGame) {
    Settings(2);
    Script(kCounter);
    struct Renderer {
    } renderer;
    Registry with_renderer = StandardTypes();
    with_renderer.Provide("Renderer", renderer);
    hands = Fidget;
    const Machine& host = Host(kProbe, {.frames = 60});
    const Project other = LoadProject(folder.path(), with_renderer);
    Dial({}, other);
    Step(20);
    Dial({.spectate = true}, other);
    Finish();
    for (const Machine& machine : machines) EXPECT_EQ(machine->confirmed_frames(), host->frame()) << machine->reason();
}

TEST_F(Rollback, TrafficDoesNotGrowWithTheWorld) {
    Settings(2);
    Script(kCounter);
    hands = Fidget;
    std::set<std::size_t> totals;
    for (const int entities : {1, 200}) {
        std::string scene;
        for (int i = 0; i < entities; ++i) (scene += kProbe) += '\n';
        machines.clear();
        network = net::SimulatedNetwork();
        Host(scene, {.frames = 30});
        Dial();
        Finish();
        totals.insert(network.bytes_to_clients);
    }
    EXPECT_EQ(totals.size(), 1U);
}

TEST_F(Rollback, AnotherProjectAKeyAndAClientAreRefused) {
    Settings(2);
    Script(kCounter);
    const std::string key(16, 'k');
    const Machine& host = Host(kProbe, {.key = key});
    const Machine& keyless = Dial();
    Client client(*project, network.Connect(), {.key = key});
    Script(std::string(kCounter) + "// changed");
    const Machine& other = Dial({.key = key}, Load(kProbe));
    for (int i = 0; i < 10; ++i) {
        Step();
        client.RunFrame(FrameLength(0, 60));
    }
    EXPECT_THAT(keyless->reason(), HasSubstr("asks for a key"));
    EXPECT_THAT(other->reason(), HasSubstr("scripts/main.as"));
    EXPECT_THAT(client.reason(), HasSubstr("rollback game"));
    EXPECT_EQ(host->state(), RollbackState::Waiting);
}

TEST_F(Rollback, AGuestThatBreaksTheRulesIsDroppedAndTheGameGoesOn) {
    namespace wire = net::rollback;
    Settings(2);
    const Machine& host = Host("- name: Empty");
    const auto inputs = [](wire::Frame until, const wire::Changes& changes) {
        return wire::Inputs{.in_step = true, .until = until, .frames = {{until - 1, changes}}};
    };
    const std::vector<wire::Message> offences{
        inputs(1, {{0, 1, 1}}),   inputs(1, {{2, 1, 2}}),
        inputs(100'000, {}),      inputs(1, wire::Changes(wire::kMostChanges + 1, {0, 1, 2})),
        wire::OutOfSync{100'000}, wire::Evidence(),
        wire::Application()};
    for (const wire::Message& offence : offences) {
        net::SecureTransport transport(network.Connect(), net::Role::Client, "", net::Netcode::Rollback);
        const wire::Link link(transport, transport.Receive().value_or(Transport::Event()).peer);
        const auto say = [&](const wire::Message& message) {
            link.Send(message);
            for (int i = 0; i < 3; ++i) {
                Step();
                while (transport.Receive()) continue;
            }
        };
        say(wire::Application{net::FingerprintOf(*project), "main"});
        say(wire::Inputs{.in_step = true});
        machines.front().logged.clear();
        say(offence);
        EXPECT_THAT(host.logged, HasSubstr("player 2 left: the guest sent bad data")) << offence.index();
    }
    const std::int64_t before = host->confirmed_frames();
    Step(10);
    EXPECT_EQ(host->confirmed_frames(), before + 10);
}

}  // namespace
}  // namespace tickwork::test
