// RPCs, owned entities and prediction.

#include "net/lan.h"
#include "tickwork/audio/audio.h"
#include "tickwork/physics/physics.h"
#include "tickwork/state/replay.h"

namespace tickwork::test {
namespace {

using Rpcs = Lan;

constexpr std::string_view kPhone = R"(
    enum Tone { low, high }
    class Note { string text; int count; }
    class Phone : Component {
        void OnMessage(const Message &in message) override {
            Note note; note.text = "n"; note.count = message.value;
            array<int> numbers = {4, 5};
            if (message.id == 1000) Ask(message.value, "hi", high, numbers, note, this, vec3(0, 0, 2));
            if (message.id == 1001) Tell(world.Spawn("phone"));
            if (message.id == 1002) { Tell(entity); entity.Destroy(); }
        }
        [ServerRpc] void Ask(int n, const string &in text, Tone tone, const array<int> &in numbers, Note note, Phone@ self,
                             vec3 at = vec3(1, 2, 3)) {
            Print("ask:" + n + text + tone + numbers[1] + note.text + note.count + (self is this) + at.z);
        }
        [ClientRpc] void Tell(Entity other) { Print("tell:" + other.name); }
    })";

TEST_F(Rpcs, TypedArgumentsArriveOnceAndInOrderDespiteLoss) {
    Script(kPhone);
    folder.Write("prefabs/phone.yaml", "components: {Replicated: , Phone: }");
    Host("- {name: A, prefab: phone, components: {Replicated: {owner: 1}}}");
    Guest& guest = Join();
    network.weather = {0.05, 0.05, 0.3, 0.3};
    std::string expected;
    for (int n = 0; n < 20; ++n) {
        guest->Find("A").Send({.id = 1000, .value = n});
        expected += fmt::format("ask:{0}hi15n{0}true2 ", n);
        Step();
    }
    Step(120);
    EXPECT_EQ(Printed(), expected);
    EXPECT_EQ(guest.Printed(), "");
}

TEST_F(Rpcs, AClientRpcComesAfterTheSpawnsAndBeforeTheRemovalsThatItMentions) {
    Script(kPhone);
    folder.Write("tickwork.yaml", "net: {bandwidth: 2000}");
    folder.Write("prefabs/phone.yaml", "components: {Replicated: , Phone: }");
    Host("- {name: A, prefab: phone}");
    Guest& guest = Join();
    for (int i = 0; i < 40; ++i) world->Spawn("phone");
    world->Find("A").Send({.id = 1001});
    world->Find("A").Send({.id = 1002});
    Step(12);
    EXPECT_EQ(guest.Printed(), "");
    Step(120);
    EXPECT_EQ(guest.Printed(), "tell:phone tell:A ");
    EXPECT_FALSE(guest->Find("A").alive());
    EXPECT_EQ(Printed(), "");
}

TEST_F(Rpcs, AClientCannotCallOnWhatItDoesNotOwn) {
    Script(kPhone);
    folder.Write("prefabs/phone.yaml", "components: {Replicated: , Phone: }");
    Host("- {name: A, prefab: phone}");
    Guest& guest = Join();
    guest->Find("A").Send({.id = 1000});
    EXPECT_TRUE(Contains(TakeErrors(), "this client does not own A"));
    // The server does not take the client's word for it.
    Of<Replicated>(guest->Find("A"))->owner = 1;
    guest->Find("A").Send({.id = 1000});
    Step(6);
    EXPECT_EQ(Printed(), "");
    EXPECT_EQ(guest.client->state(), ClientState::Connected);
}

TEST_F(Rpcs, AreInheritedOverriddenMixedInAndCalledByTimers) {
    Script(R"(
        mixin class Horn { [ServerRpc] void Honk(float pitch) { Print("honk" + pitch); } }
        class Base : Component {
            [ServerRpc] void Go(int n) { Print("base" + n); }
            [ServerRpc] protected void Stop() { Print("stop"); }
        }
        class Derived : Base, Horn {
            [ServerRpc] void Go(int n) override { Print("derived" + n); Base::Go(n + 1); }
            void OnStart() override { if (net.is_client) { cast<Base>(this).Go(1); Honk(2); CallLater(Callback(Stop), 0); } }
        })");
    Host("- {components: {Replicated: {owner: 1}, Derived: }}");
    Guest& guest = Join();
    EXPECT_EQ(Printed(), "derived1 base2 honk2 stop ");
    EXPECT_EQ(guest.Printed(), "");
}

struct Bell {
    int rung = 0;

    void Ring(Self self, const std::vector<std::string>& words) {
        rung += static_cast<int>(words.size());
        self.world().System<Net>().Call(self.component(), "Echo", {words.back()});
    }
    void Echo(Self self, const std::string& word) const { self.world().Print(word); }
};

TEST_F(Rpcs, WorkFromCppAndBetweenCppAndScripts) {
    types.Component<Bell>("Bell")
        .Field("rung", &Bell::rung)
        .Replicated()
        .Method("Ring", &Bell::Ring, {"words"})
        .ServerRpc()
        .Method("Echo", &Bell::Echo, {"word"})
        .ClientRpc();
    Script(
        R"(class Hand : Component { void OnMessage(const Message &in m) override { Bell::Of(entity).Ring({"dong"}); } })");
    Host("- {name: A, components: {Replicated: {owner: 1}, Bell: , Hand: }}");
    Guest& guest = Join();
    const Ref<Bell> bell = Of<Bell>(guest->Find("A"));
    guest->System<Net>().Call(bell, "Ring", {Value(Value::List{"a", "ding"})});
    bell.entity().Send({});
    Step(12);
    EXPECT_EQ(guest.Printed(), "ding dong ");
    EXPECT_EQ(bell->rung, 3);
    EXPECT_ERROR(guest->System<Net>().Call(bell, "Rng"), "did you mean 'Ring'");
    EXPECT_ERROR(guest->System<Net>().Call(bell, "Ring", {7}), "expected array<string>");
}

class Ownership : public Lan {
protected:
    void HostGame(const std::string& settings = "", const std::string& prefab = "runner") {
        folder.Write("tickwork.yaml", "input: {go: [w], turn: [a], jump: [space]}\n" + settings);
        folder.Write("prefabs/runner.yaml", "components: {Replicated: , Character: , Runner: }");
        folder.Write(
            "prefabs/car.yaml",
            "position: [0, 0.5, 0]\ncomponents: {Replicated: , RigidBody: {size: [2, 1, 4], friction: 0.1}, Car: }");
        folder.Write("prefabs/spark.yaml", "name: Spark");
        Script(R"(
            class Lobby : Component {
                string prefab;
                void OnClientJoined(int client) override {
                    SpawnOptions options;
                    options.name = "P" + client;
                    options.Set("Replicated.owner", client);
                    world.Spawn(prefab, options).Translate(vec3(20 * client, 0, 0));
                }
            }
            class Runner : Component {
                [Replicated] int jumps;
                int ticks;
                int messages;
                Timer timer;
                void OnTick(float dt) override {
                    ticks++;
                    Character@ body = Character::Of(entity);
                    body.wanted_velocity = vec3(input.Axis("turn"), 0, input.Axis("go")) * 5;
                    if (!input.Pressed("jump")) return;
                    jumps++;
                    body.Jump(4);
                    Print("jump");
                    audio.Play("hop", entity.position);
                    entity.Send(Message(1000));
                    world.Spawn("spark");
                    timer = CallLater(Callback(Land), 1);
                }
                void OnMessage(const Message &in message) override { messages++; }
                void Land() { Print("land"); }
            }
            class Car : Component {
                void OnTick(float dt) override {
                    RigidBody@ body = RigidBody::Of(entity);
                    body.AddForce(entity.forward * input.Axis("go") * 8);
                    body.angular_velocity = vec3(0, input.Axis("turn") * 60, 0);
                }
            })");
        Host(
            "- {position: [0, -0.5, 0], components: {RigidBody: {motion: static, size: [400, 1, 400]}, Lobby: "
            "{prefab: " +
            prefab + "}}}");
    }

    void Wander(Guest& guest, int frames) {
        for (int frame = 0; frame < frames; ++frame) {
            guest->input().Set("go", frame % 50 < 35 ? 1 : -0.5F);
            guest->input().Set("turn", static_cast<float>((frame / 20 % 3) - 1));
            guest->input().Set("jump", frame % 70 == 5 ? 1 : 0);
            Step();
        }
        for (const char* action : {"go", "turn", "jump"}) guest->input().Set(action, 0);
    }
};

TEST_F(Ownership, EachClientDrivesOnlyItsOwn) {
    HostGame();
    Guest& first = Join();
    Guest& second = Join();
    first->input().Set("go", 1);
    world->input().Set("turn", 1);
    Step();
    EXPECT_GT(first->Find("P1").position().z, 0.05);
    Step(59);
    first->input().Set("go", 0);
    Step(30);
    for (const World* each : {&*world, &first.client->world(), &second.client->world()}) {
        EXPECT_TRUE(Near(each->Find("P1").position(), {20, 0, 5}, 0.05F));
        EXPECT_TRUE(Near(each->Find("P2").position(), {40, 0, 0}, 0.05F));
    }
    EXPECT_TRUE(first->System<Net>().Owns(first->Find("P1")));
    EXPECT_FALSE(first->System<Net>().Owns(first->Find("P2")));
}

TEST_F(Ownership, WithoutLossACharacterOnOpenGroundNeedsNoCorrection) {
    network.weather = {.delay = 0.15, .jitter = 0.04, .duplication = 0.2};
    HostGame();
    Guest& guest = Join();
    Wander(guest, 400);
    Step(70);
    EXPECT_EQ(guest.client->corrections(), 0);
    EXPECT_GT(world->Find("P1").position().z, 10);
    EXPECT_TRUE(Near(guest->Find("P1").position(), world->Find("P1").position()));
    EXPECT_EQ(Of("Runner", world->Find("P1")).Get("jumps"), Value(6));
}

TEST_F(Ownership, ACorrectionRepeatsTheTicksButNotTheirEffects) {
    network.weather.delay = 0.15;
    HostGame();
    Guest& guest = Join();
    Step(30);
    const Component runner = Of("Runner", guest->Find("P1"));
    const std::int64_t ticks = runner.Get("ticks").AsInteger();
    std::size_t sounds = 0;
    world->Find("P1").Translate({3, 0, 0});
    guest->input().Set("jump", 1);
    guest->input().Set("go", 1);
    for (int frame = 0; frame < 30; ++frame) {
        Step();
        sounds += guest->System<Audio>().sounds().size();
    }
    EXPECT_EQ(guest.client->corrections(), 1);
    EXPECT_TRUE(Near(guest->Find("P1").position() * vec3(1, 0, 1), {23, 0, 2.5}, 0.01F));
    EXPECT_EQ(runner.Get("ticks").AsInteger(), ticks + 30);
    EXPECT_EQ(runner.Get("jumps"), Value(1));
    EXPECT_EQ(runner.Get("messages"), Value(1));
    EXPECT_TRUE(Timer(runner.Get("timer").As<detail::TimerHandle>()).pending());
    EXPECT_EQ(sounds, 1);
    EXPECT_EQ(guest->FindAll("Spark").size(), 1);
    Step(60);
    EXPECT_EQ(guest.Printed(), "jump land ");
}

TEST_F(Ownership, ACarIsPredictedAndCorrected) {
    network.weather.delay = 0.1;
    HostGame("", "car");
    Guest& guest = Join();
    Step(40);
    const std::int64_t settled = guest.client->corrections();
    Wander(guest, 120);
    EXPECT_LE(guest.client->corrections() - settled, 2);
    EXPECT_GT(glm::distance(guest->Find("P1").position(), world->Find("P1").position()), 0.3);

    Of<RigidBody>(world->Find("P1"))->AddImpulse({3, 0, 0});
    Step(300);
    EXPECT_GT(guest.client->corrections(), settled);
    EXPECT_LE(guest.client->corrections() - settled, 6);
    EXPECT_TRUE(Near(guest->Find("P1").position(), world->Find("P1").position(), 0.01F));

    Of<Replicated>(world->Find("P1"))->owner = 0;
    Step(20);
    EXPECT_EQ(Of<RigidBody>(guest->Find("P1"))->motion, Motion::Kinematic);
}

TEST_F(Ownership, WhatALeaverOwnedIsDestroyedOrReleased) {
    for (const bool releases : {false, true}) {
        server.reset();
        HostGame(releases ? "net: {when_owner_leaves: release}" : "");
        Join().client->Leave();
        Step(3);
        ASSERT_EQ(world->Find("P1").alive(), releases);
    }
    EXPECT_EQ(Of<Replicated>(world->Find("P1"))->owner, 0);
}

TEST_F(Ownership, ASilentClientLetsGoAndIsThenDropped) {
    HostGame("net: {timeout: 2}");
    Guest& guest = Join();
    guest->input().Set("go", 1);
    Step(10);
    network.Cut(1);
    Step(60);
    EXPECT_EQ(Of<Character>(world->Find("P1"))->wanted_velocity, vec3(0));
    Step(65);
    EXPECT_TRUE(Contains(logged, "client 1 left: the client has gone silent"));
    EXPECT_EQ(guest.client->state(), ClientState::Failed);
    EXPECT_EQ(guest.client->reason(), "the server has gone silent");
}

TEST_F(Ownership, AServerReplaysWithoutANetworkAndNoStateEscapesItsSaves) {
    network.weather = {0.05, 0.05, 0.2, 0.2};
    HostGame();
    const std::filesystem::path file = folder.path() / "run.replay";
    {
        const Recorder recorder(*world, file, {.light = true, .host_edits = false, .from_start = true});
        const Verifier verifier(*world);
        Guest& guest = Join();
        Wander(guest, 40);
        guest.client->Leave();
        Step(20);
        EXPECT_FALSE(verifier.divergence());
    }
    std::string replayed;
    Replay replay(file);
    replay.Begin(world->project(), {.print = [&](std::string_view line) { (replayed += line) += ' '; }});
    while (replay.Step()) continue;
    EXPECT_FALSE(replay.divergence());
    EXPECT_TRUE(Contains(replayed, "jump"));
    EXPECT_EQ(replayed, Printed());
}

TEST_F(Lan, ATestClientDrivesWhatItOwnsAndARecordingHoldsThat) {
    folder.Write("tickwork.yaml", "input: {jump: [space]}");
    Script(R"(class Hero : Component {
        int held = 0;
        void OnClientJoined(int client) override { Replicated::Of(entity).owner = client; }
        void OnTick(float dt) override { if (input.Pressed("jump")) Print("jump"); if (input.Down("jump")) held++; }
        void OnMessage(const Message &in message) override { net.AddTestClient(); }
    })");
    const Entity hero = Begin("- components: {Replicated: , Hero: }");
    const std::filesystem::path file = folder.path() / "run.replay";
    {
        const Recorder recorder(*world, file);
        EXPECT_EQ(ServerNet().AddTestClient(), 1);
        ServerNet().SetTestInput(1, "jump", 1);
        EXPECT_EQ(Run(60), "jump ");
        EXPECT_EQ(Of("Hero", hero).Get("held"), Value(60));
    }
    Replay replay(file);
    std::string replayed;
    replay.Begin(world->project(), {.print = [&](std::string_view line) { replayed += line; }});
    while (replay.Step()) continue;
    EXPECT_FALSE(replay.divergence());
    EXPECT_EQ(replayed, "jump");

    hero.Send({.id = 1000});
    EXPECT_TRUE(Contains(TakeErrors(), "only between frames"));
    ServerNet().RemoveTestClient(1);
    EXPECT_FALSE(hero.alive());
    EXPECT_ERROR(ServerNet().SetTestInput(1, "jump", 0), "there is no client 1");
    Host("- name: Ground");
    EXPECT_ERROR(ServerNet().AddTestClient(), "only for a game that runs alone");
}

#ifdef TICKWORK_AUDIO
TEST_F(Lan, TheRaceExampleSeatsItsPlayersAndTheServerTimesTheirLaps) {
    network.weather = {.delay = 0.04, .loss = 0.05};
    Host(LoadProject(TICKWORK_SOURCE_DIR "/examples/race", types, {{{"scene", "lobby"}}}));
    Guest& first = Join();
    Step(200);
    EXPECT_EQ(first->scene(), "lobby");
    Guest& second = Join();
    Step(220);
    EXPECT_TRUE(first->System<Net>().Owns(first->Find("Amber")));
    EXPECT_TRUE(second->System<Net>().Owns(second->Find("Cobalt")));

    second->input().Set("throttle", -1);
    Step(60);
    EXPECT_LT(glm::length(Of<RigidBody>(world->Find("Cobalt"))->velocity), 0.1);
    second.client->Leave();
    while (first.printed.empty() && world->time() < 60) Step();
    EXPECT_GT(glm::length(Of<RigidBody>(world->Find("Cobalt"))->velocity), 10);
    EXPECT_TRUE(Contains(first.printed, "lap 1  Amber    0:3"));
    EXPECT_TRUE(printed.starts_with(first.printed));
}
#endif

TEST_F(Lan, HistoryAndRecordingsHoldATestClientsInput) {
    folder.Write("tickwork.yaml", "input: {x: [d]}");
    Script(
        R"(class Walker : Component { void OnTick(float dt) override { entity.Translate(vec3(input.Axis("x"), 0, 0)); } })");
    const Entity walker = Begin("- components: {Replicated: , Walker: }");
    const int client = Of<Replicated>(walker)->owner = ServerNet().AddTestClient();
    const std::filesystem::path file = folder.path() / "run.replay";
    {
        const Recorder recorder(*world, file, {.light = true});
        for (int frame = 0; frame < 100; ++frame) {
            ServerNet().SetTestInput(client, "x", static_cast<float>(frame % 2));
            Run(1);
        }
    }
    EXPECT_LT(std::filesystem::file_size(file), 100U * 70);
    History history(*world, 20);
    for (int frame = 0; frame < 20; ++frame) {
        ServerNet().SetTestInput(client, "x", frame >= 10 ? 1 : 0);
        Run(1);
    }
    history.Rewind(105);
    while (history.Step()) continue;
    EXPECT_EQ(walker.position().x, 60);
}

}  // namespace
}  // namespace tickwork::test
