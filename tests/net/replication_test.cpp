#include <set>

#include "net/common/cipher.h"
#include "net/lan.h"
#include "support/rig.h"
#include "tickwork/model/model.h"
#include "tickwork/physics/physics.h"
#include "tickwork/state/state.h"

namespace tickwork::test {
namespace {

using Replication = Lan;

constexpr std::string_view kWitness = R"(
    class Thing : Component {
        [Replicated] int hp = 1;
        [Replicated] Entity friend_of;
        int secret = 1;
        void OnCreate() override { if (net.is_client) Print("create:" + entity.name + ":" + hp + ":" + entity.position.x); }
        void OnDestroy() override { if (net.is_client) Print("destroy:" + entity.name); }
    }
    class Extra : Component { [Replicated] string text; void OnCreate() override { Print("extra:" + text); } }
    class Witness : Service {
        void OnConnected() override { Print("connected:" + net.client + ":" + world.Entities().length()); }
        void OnDisconnected(const string &in reason) override { Print("disconnected:" + reason); }
        void OnClientJoined(int client) override { Print("joined:" + client); }
        void OnClientLeft(int client) override { Print("left:" + client); }
    }
    class Keeper : Component { [Inject] Witness@ witness; }
)";
constexpr std::string_view kThing = "components: {Replicated: , Thing: }";

TEST_F(Replication, ClientsComeAndGoInPairsAndKeepTheirNumbers) {
    Script(kWitness);
    Host("- {name: Ground, components: {Keeper: }}\n- {name: A, components: {Replicated: , Thing: }}");
    Guest& first = Join();
    EXPECT_EQ(first.Printed(), "connected:1:1 create:A:1:0 ");
    first.client->Leave("tea");
    EXPECT_EQ(first.Printed(), "disconnected:tea ");
    Guest& second = Join();
    EXPECT_EQ(Printed(), "joined:1 left:1 joined:2 ");
    EXPECT_EQ(ServerNet().Clients(), std::vector{2});
    EXPECT_TRUE(Contains(logged, "client 1 left: tea"));

    second.Printed();
    server->Close("closing time");
    Step(2);
    EXPECT_EQ(second.Printed(), "disconnected:closing time ");
    EXPECT_EQ(second.client->state(), ClientState::Closed);
    EXPECT_EQ(Printed(), "left:2 ");
}

TEST_F(Replication, AReferenceIntoAChunkThatWasSuspendedIsDeadOnBothSides) {
    Script(kWitness);
    folder.Write("scenes/cave.yaml", "entities: [{name: Rock}, {name: Bat, components: {Replicated: }}]");
    folder.Write("prefabs/thing.yaml", kThing);
    Host("- {name: A, prefab: thing}\n- {name: B, prefab: thing}");
    world->LoadChunk("cave");
    Of("Thing", world->Find("A")).Set("friend_of", world->Find("Rock"));
    Of("Thing", world->Find("B")).Set("friend_of", world->Find("Bat"));
    const Guest& guest = Join();
    EXPECT_EQ(SharedState(guest.client->world()), SharedState(*world));
    world->SuspendChunk("cave");
    Step(20);
    world->LoadChunk("cave");
    Step(20);
    EXPECT_TRUE(guest->Find("Rock").alive());
    EXPECT_EQ(SharedState(guest.client->world()), SharedState(*world));
}

TEST_F(Replication, AnEntitysInputIsSetOnlyWhereItComesFrom) {
    folder.Write("tickwork.yaml", "input: {walk: [w]}");
    const Entity entity = Begin("- {name: A, components: {Replicated: }}");
    Of<Replicated>(entity)->owner = ServerNet().AddTestClient();
    world->input(entity).Set("walk", 1);
    Run(1);
    EXPECT_EQ(world->input(entity).Axis("walk"), 1);
    EXPECT_EQ(world->input().Axis("walk"), 0);

    Host("- {name: A, components: {Replicated: {owner: 1}}}");
    Join();
    EXPECT_ERROR(world->input(world->Find("A")).Set("walk", 1), "it comes from client 1");
}

TEST_F(Replication, ClientsThatAreStillThereLeaveAsTheRunEnds) {
    Script(kWitness);
    Host("- {name: Ground, components: {Keeper: }}");
    Join();
    Join();
    server->Close();
    world->End();
    EXPECT_EQ(Printed(), "joined:1 joined:2 left:1 left:2 ");
}

#ifdef TICKWORK_AI
TEST_F(Replication, AWalkerIsOnlyShownAndHasTheVelocityThatItIsShownAt) {
    Script(R"(class Guard : Component { void OnMessage(const Message &in m) override { Print("told"); } })");
    Host(R"(
- {position: [0, -0.5, 0], components: {RigidBody: {motion: static, size: [99, 1, 99]}}}
- name: Guard
  components:
    {Replicated: , Character: , Guard: , CharMover: {max_speed: 2},
     PathFinder: {give_up_time: 1, route: [{position: [0, 0, 40]}]}}
)");
    Guest& guest = Join();
    Step(90);
    const auto velocity = [&] { return Of<Character>(guest->Find("Guard"))->velocity; };
    EXPECT_LT(glm::distance(velocity(), vec3(0, 0, 2)), 0.1F);
    Of("CharMover", world->Find("Guard")).Set("max_speed", 0);
    Step(240);
    EXPECT_EQ(velocity(), vec3(0));
    EXPECT_EQ(guest.Printed(), "");
}
#endif

TEST_F(Replication, AServerThatClosesLeavesItsClientsWithItsLastState) {
    Script(kWitness);
    Host("- {name: A, components: {Replicated: , Thing: }}");
    Guest& guest = Join();
    network.weather = {.delay = 0.02, .loss = 0.9};
    Of("Thing", world->Find("A")).Set("hp", 0);
    world->Find("A").Translate({1, 2, 3});
    server->Close();
    Step(400);
    EXPECT_EQ(guest.client->state(), ClientState::Closed);
    EXPECT_EQ(SharedState(guest.client->world()), SharedState(*world));
}

TEST_F(Replication, ASpawnHasTheServersIdAndOnlyItsMarkedFields) {
    Script(kWitness);
    folder.Write("prefabs/thing.yaml", "components: {Replicated: , Thing: {secret: 2}}\nchildren: [{name: Hat}]");
    Host("- name: Ground");
    Guest& guest = Join();
    guest.Printed();
    std::string announced;
    const Subscription listener = guest->OnEntityCreated([&](Entity entity) { announced += entity.name() + " "; });
    const Entity thing =
        world->Spawn("thing", SpawnOptions{.position = vec3(2.5, 0, 0)}.Set("Thing.hp", 7).Set("Thing.secret", 9));
    Step(6);
    EXPECT_EQ(guest.Printed(), "create:thing:7:2.5 ");
    EXPECT_EQ(announced, "thing Hat ");
    const Entity replica = guest->FindById(thing.id());
    EXPECT_EQ(replica.prefab(), "thing");
    EXPECT_EQ(Of("Thing", replica).Get("secret"), Value(2));
    for (const Entity own : {replica.Child("Hat"), guest->Find("Ground"), guest->Spawn("thing")})
        EXPECT_GE(own.id(), std::int64_t{1} << 52U);
}

TEST_F(Replication, ParentsComeFirstAndTheRestInEntityOrder) {
    Script(kWitness);
    folder.Write("prefabs/thing.yaml", kThing);
    Host("- name: Ground");
    std::vector<Entity> things;
    for (const char* name : {"A", "B", "C", "D"}) things.push_back(world->Spawn("thing", {.name = name}));
    things[1].SetParent(things[3]);
    things[2].SetParent(world->Find("Ground"));
    Guest& guest = Join();
    EXPECT_TRUE(Contains(guest.Printed(), "create:A:1:0 create:D:1:0 create:B:1:0 create:C:1:0 "));
    EXPECT_EQ(SharedState(guest.client->world()), SharedState(*world));
}

TEST_F(Replication, ChangesOfMakeUpFollowOnTheSameEntity) {
    Script(kWitness);
    folder.Write("prefabs/thing.yaml", kThing);
    Host("- name: Ground");
    const Entity parent = world->Spawn("thing", {.name = "P", .position = vec3(1, 2, 3)});
    const Entity child = world->Spawn("thing", {.name = "C", .parent = parent});
    Guest& guest = Join();
    const Entity replica = guest->Find("C");
    guest.Printed();

    child.SetParent({});
    parent.SetParent(child);
    child.SetActive(false);
    child.set_name("Renamed");
    child.AddTag("odd");
    const Component extra = AddTo("Extra", child, {{"text", "new"}});
    Of("Thing", child).set_enabled(false);
    Step(20);
    EXPECT_EQ(guest.Printed(), "extra:new ");
    EXPECT_EQ(SharedState(guest.client->world()), SharedState(*world));
    EXPECT_TRUE(replica.HasTag("odd"));

    extra.Remove();
    parent.SetParent({});
    child.Destroy();
    Step(20);
    EXPECT_EQ(guest.Printed(), "destroy:Renamed ");
    EXPECT_EQ(SharedState(guest.client->world()), SharedState(*world));
}

TEST_F(Replication, AnEntityCanBeginAndStopBeingReplicated) {
    folder.Write("prefabs/box.yaml", "components: {Model: {color: [1, 0, 0]}}\nchildren: [{name: Lid}]");
    Host("- name: Ground");
    Guest& guest = Join();
    const Entity box = world->Spawn("box");
    const Component replicated = AddTo<Replicated>(box);
    Step(6);
    ASSERT_TRUE(guest->Find("box/Lid").alive());
    EXPECT_EQ(Of<Model>(guest->FindById(box.id()))->color, vec3(1, 0, 0));
    replicated.Remove();
    Step(6);
    EXPECT_EQ(guest->Entities().size(), 1);
}

TEST_F(Replication, ALateClientEndsWithTheSameAndHearsNothingOfWhatIsGone) {
    Script(kWitness);
    folder.Write("prefabs/thing.yaml", kThing);
    Host("- {name: Doomed, prefab: thing}\n- {name: Kept, prefab: thing}");
    Guest& early = Join();
    const Entity passing = world->Spawn("thing", {.name = "Passing"});
    Step(10);
    passing.Destroy();
    world->Find("Doomed").Destroy();
    Of("Thing", world->Find("Kept")).Set("hp", 3);
    Step(10);
    Guest& late = Join();
    EXPECT_EQ(late.Printed(), "connected:2:0 create:Kept:3:0 ");
    EXPECT_EQ(SharedState(late.client->world()), SharedState(early.client->world()));
}

TEST_F(Replication, AClientMayTakeLongerToLoadThanItMayBeSilent) {
    Script(kWitness);
    folder.Write("tickwork.yaml", "net: {timeout: 1}");
    folder.Write("prefabs/thing.yaml", kThing);
    Host("- {name: Doomed, prefab: thing}");
    Guest& slow = Dial();
    Step(2);  // As far as its answer to the challenge.
    for (int frame = 0; frame < 180; ++frame) {
        if (frame == 90) world->Find("Doomed").Destroy();
        if (frame == 100) world->Spawn("thing");
        network.Pass(FrameLength(0, 60));
        server->RunFrame(FrameLength(0, 60));
    }
    EXPECT_EQ(Printed(), "");
    Step(12);
    EXPECT_EQ(slow.Printed(), "connected:1:0 create:thing:1:0 ");
}

TEST_F(Replication, EveryKindOfFieldTravels) {
    Script(R"(
        enum Mood { calm, cross }
        class Item { string name; Mood mood; array<vec3> spots; private int own = 4; }
        class Bag : Component {
            [Replicated] bool open; [Replicated] int8 small; [Replicated] uint64 large; [Replicated] double exact;
            [Replicated] quat turn; [Replicated] array<Item> items; [Replicated] Bag@ other; [Replicated] Model@ look;
            [Replicated] private string hidden;
            void OnStart() override {
                if (!net.is_server) return;
                open = true; small = -128; large = 0xFFFFFFFFFFFFFFFF; exact = 0.1; turn = quat(0, 1, 0, 0); hidden = "é";
                items.resize(2); items[1].name = "axe"; items[1].mood = cross; items[1].spots.insertLast(vec3(1, 2, 3));
                @other = this; @look = Model::Of(world.Find("Ground"));
            }
        })");
    Host(
        "- {name: Ground, components: {Model: }}\n- components: {Replicated: {fields: [Model.color]}, Bag: , Model: }");
    Guest& guest = Join();
    const Entity bag = world->FindByComponent("Bag").front();
    Of<Model>(bag)->color = vec3(0.5, 0, 1);
    Step(6);
    EXPECT_TRUE(Contains(SharedState(*world).at(bag.id()), "axe"));
    EXPECT_EQ(SharedState(guest.client->world()), SharedState(*world));
    EXPECT_EQ(Of<Model>(guest->FindById(bag.id()))->color, vec3(0.5, 0, 1));
}

TEST_F(Replication, ReferencesInFilesCrossBetweenWhatIsSentAndWhatIsLoaded) {
    Script("class Pointer : Component { Entity at; }");
    folder.Write("prefabs/cart.yaml", R"(
        components: {Replicated: , Pointer: {at: ./Rack/Load}}
        children:
          - name: Rack
            components: {Pointer: {at: Yard/Post}}
            children: [{name: Load, components: {Replicated: , Pointer: {at: ..}}}])");
    Host(R"(
        - {name: Switch, components: {Pointer: {at: Door/Knob}}}
        - {name: Yard, children: [{name: Post}]}
        - {name: Door, components: {Replicated: , Pointer: {at: Yard/Post}}, children: [{name: Knob}]})");
    for (const char* name : {"One", "Two"}) world->Spawn("cart", {.name = name});
    Guest& guest = Join();
    for (const Entity pointer : world->FindByComponent("Pointer")) {
        const auto target = [](Entity entity) {
            return Entity(Of("Pointer", entity).Get("at").As<detail::EntityHandle>());
        };
        ASSERT_TRUE(target(guest->Find(pointer.path())).alive()) << pointer.path();
        EXPECT_EQ(target(guest->Find(pointer.path())).path(), target(pointer).path());
    }
}

TEST_F(Replication, ASceneChangeKeepsWhatPersists) {
    Script(kWitness);
    folder.Write("prefabs/thing.yaml", kThing);
    folder.Write("scenes/cave.yaml", "entities: [{name: Rock}, {name: Bat, prefab: thing}]");
    Host("- name: Tree\n- {name: Hero, prefab: thing}\n- {name: Bird, prefab: thing}");
    Guest& guest = Join();
    guest.Printed();
    guest->LoadScene("cave");
    Step(6);
    EXPECT_EQ(guest->scene(), "main");

    world->Persist(world->Find("Hero"));
    for (int visit = 0; visit < 2; ++visit) {
        world->LoadScene("cave");
        Step(10);
        EXPECT_EQ(guest.Printed(), visit == 0 ? "destroy:Bird create:Bat:1:0 " : "destroy:Bat create:Bat:1:0 ");
        EXPECT_EQ(SharedState(guest.client->world()), SharedState(*world));
        EXPECT_EQ(guest->Entities().size(), 3);
    }
}

TEST_F(Replication, TheServersWordOutlastsWhatAClientDoes) {
    Script(R"(class Meddler : Component {
        [Replicated] int count;
        void OnUpdate(float dt) override { if (net.is_client) { count++; entity.Translate(vec3(1, 0, 0)); entity.Destroy(); } }
    })");
    Host("- {position: [0, 9, 0], components: {Replicated: , Meddler: , RigidBody: {gravity_scale: 0}}}");
    Guest& guest = Join();
    EXPECT_EQ(SharedState(guest.client->world()), SharedState(*world));
    EXPECT_EQ(Of<RigidBody>(guest->Entities().front())->motion, Motion::Kinematic);
}

TEST_F(Replication, PosesAreInterpolatedButATeleportIsNot) {
    Script(R"(class Walker : Component {
        void OnTick(float dt) override { if (net.is_server) entity.Translate(vec3(6 * dt, 0, 0)); }
        void OnTransformReset() override { Print("reset"); }
    })");
    network.weather = {.delay = 0.05, .jitter = 0.02};
    Host("- {name: W, components: {Replicated: , Walker: }}");
    Guest& guest = Join();
    Step(90);
    const Entity replica = guest->Find("W");
    for (int frame = 0; frame < 30; ++frame) {
        const float before = replica.position().x;
        Step();
        EXPECT_NEAR(replica.position().x - before, 0.1, 0.015);
    }
    EXPECT_NEAR(world->Find("W").position().x - replica.position().x, 6 * 0.18, 0.25);

    world->Find("W").Teleport({0, 100, 0});
    for (int frame = 0; frame < 20; ++frame) {
        Step();
        EXPECT_TRUE(replica.position().y == 0 || replica.position().y == 100);
    }
    EXPECT_EQ(guest.Printed(), "reset ");
}

TEST_F(Replication, AnimationFollowsAndCostsNothingWhileItPlays) {
    WriteRig(folder);
    Host("- {name: A, components: {Replicated: , Model: {file: rig.gltf}, Animator: {clip: Rise, loop: true}}}");
    Step(70);
    Guest& guest = Join();
    const Ref<Animator> own = Of<Animator>(world->Find("A"));
    const Ref<Animator> replica = Of<Animator>(guest->Find("A"));
    EXPECT_NEAR(replica->time(), own->time(), 0.04);
    network.bytes_to_clients = 0;
    Step(120);
    EXPECT_LE(network.bytes_to_clients, 40 * (12 + net::Cipher::kOverhead));

    own->loop = false;
    for (int time = 0; time < 2; ++time) {
        own->Play("Turn");
        Step(30);
        EXPECT_EQ(replica->clip, "Turn");
        EXPECT_NEAR(replica->time(), own->time(), 0.04);
        Step(45);
        EXPECT_FALSE(replica->playing());
    }
}

TEST_F(Replication, InterestFollowsTheViewpoint) {
    Script(kWitness);
    folder.Write("tickwork.yaml", "net: {interest_radius: 10}");
    folder.Write("prefabs/thing.yaml", kThing);
    Host(R"(
        - {name: Eye}
        - {name: Near, prefab: thing, position: [9, 0, 0], components: {Thing: {friend_of: Far}}}
        - {name: Far, prefab: thing, position: [50, 0, 0]}
        - {name: Sun, prefab: thing, position: [900, 0, 0], components: {Replicated: {always: true}}}
        - {name: Mine, prefab: thing, position: [800, 0, 0], components: {Replicated: {owner: 1}}}
        - {name: Roommate, prefab: thing, position: [700, 0, 0]})");
    Guest& guest = Join();
    const auto seen = [&] {
        Step(6);
        std::set<std::string> names;
        for (const Entity entity : guest->FindByComponent("Thing")) names.insert(entity.name());
        return names;
    };
    using Names = std::set<std::string>;
    EXPECT_EQ(seen().size(), 5);
    const Entity eye = world->Find("Eye");
    ServerNet().SetViewpoint(1, eye);
    EXPECT_EQ(seen(), (Names{"Near", "Sun", "Mine"}));
    eye.set_position({-1.5, 0, 0});
    EXPECT_TRUE(seen().contains("Near"));
    eye.set_position({-3, 0, 0});
    EXPECT_FALSE(seen().contains("Near"));

    eye.set_position({0, 0, 0});
    for (const char* name : {"Eye", "Roommate"}) world->Find(name).set_chunk("room");
    EXPECT_EQ(seen(), (Names{"Near", "Sun", "Mine", "Roommate"}));
    world->Find("Far").set_position({0, 0, -5});
    EXPECT_TRUE(seen().contains("Far"));
    EXPECT_EQ(Of("Thing", guest->Find("Near")).Get("friend_of"), Value(guest->Find("Far")));
}

TEST_F(Replication, AClientHasTheChunksAroundItsViewpoint) {
    folder.Write("tickwork.yaml", "net: {interest_radius: 20}\nchunks: {size: 100}");
    folder.Write("scenes/chunks/0_0.yaml",
                 "entities: [{name: Hut}, {name: Hen, position: [50, 0, 50], components: {Replicated: }}]");
    folder.Write("scenes/chunks/1_0.yaml", "entities: [{name: Mill}]");
    folder.Write("scenes/hall.yaml", "entities: [{name: Table}]");
    Host("- {name: Eye, position: [50, 0, 50], components: {ChunkLoader: {radius: 60}}}");
    world->LoadChunk("hall");
    Guest& guest = Join();
    const auto has = [&](const char* name) { return guest->Find(name).alive(); };
    ServerNet().SetViewpoint(1, world->Find("Eye"));
    Step(6);
    EXPECT_TRUE(has("Hut") && has("Hen") && has("Table") && !has("Mill"));

    world->UnloadChunk("hall");
    world->Find("Eye").set_position({190, 0, 50});
    Step(6);
    EXPECT_TRUE(!has("Hut") && !has("Hen") && !has("Table") && has("Mill"));
    world->Find("Eye").set_position({900, 0, 50});
    Step(20);
    ASSERT_FALSE(world->Find("Hen").alive());
    world->Find("Eye").set_position({50, 0, 50});
    Step(20);
    EXPECT_TRUE(has("Hut") && has("Hen"));
    EXPECT_EQ(SharedState(guest.client->world()), SharedState(*world));
}

class Crowded : public Lan {
protected:
    void HostCrowd(int count) {
        folder.Write("prefabs/dot.yaml", "components: {Replicated: }");
        Host("- name: Ground");
        for (int i = 0; i < count; ++i) dots.push_back(world->Spawn("dot", {.position = vec3(i, 0, 0)}));
    }

    /// Returns the bytes that were sent.
    double Move(int frames) {
        network.bytes_to_clients = 0;
        for (int frame = 0; frame < frames; ++frame) {
            for (const Entity dot : dots) {
                dot.Translate(dot.forward() * 0.2F);
                dot.Rotate(AngleAxis(1.5F, {0, 1, 0}));
            }
            Step();
        }
        return static_cast<double>(network.bytes_to_clients);
    }

    std::vector<Entity> dots;
};

TEST_F(Crowded, AMoveTakesAtMostTwelveBytesAndRestNone) {
    network.weather.delay = 0.05;
    HostCrowd(200);
    Guest& guest = Join();
    Move(30);
    EXPECT_LE(Move(30) / 10 / 200, 12);
    Step(30);
    network.bytes_to_clients = 0;
    Step(30);
    EXPECT_LE(network.bytes_to_clients, 10 * (12 + net::Cipher::kOverhead));
    EXPECT_EQ(SharedState(guest.client->world()), SharedState(*world));
}

TEST_F(Crowded, ASmallBudgetIsKeptAndStarvesNothing) {
    folder.Write("tickwork.yaml", "net: {bandwidth: 5000}");
    HostCrowd(100);
    Guest& guest = Join();
    EXPECT_LT(guest->Entities().size(), 100);
    EXPECT_LE(Move(180), 3 * 5000 + 2500);
    for (const Entity dot : dots) EXPECT_LT(glm::distance(guest->FindById(dot.id()).position(), dot.position()), 8);
    Step(90);
    EXPECT_EQ(SharedState(guest.client->world()), SharedState(*world));
}

TEST_F(Replication, AFieldTooLargeForADatagramArrivesAllTheSame) {
    Script(kWitness);
    Host("- {name: A, components: {Replicated: , Extra: }}");
    Guest& guest = Join();
    Of("Extra", world->Find("A")).Set("text", std::string(20'000, 'x'));
    Step(20);
    EXPECT_EQ(SharedState(guest.client->world()), SharedState(*world));
}

TEST_F(Replication, WhatCannotBeSentIsTheServersErrorAndDropsNobody) {
    Script("class Gauge : Component { [Replicated] float level = 1; }");
    Host("- {name: A, components: {Replicated: , Gauge: }}");
    Guest& guest = Join();
    Of("Gauge", world->Find("A")).Set("level", INFINITY);
    Step(6);
    EXPECT_TRUE(Contains(TakeErrors(), "cannot send Gauge.level: a number is not finite"));
    EXPECT_EQ(guest.client->state(), ClientState::Connected);
    EXPECT_EQ(Of("Gauge", guest->Find("A")).Get("level"), Value(1.0F));
}

TEST_F(Replication, ClientsStartOverWhenTheServerLoads) {
    Script(kWitness);
    folder.Write("prefabs/thing.yaml", kThing);
    Host("- {name: A, prefab: thing, components: {Thing: {secret: 5}}}");
    Join();
    const std::string save = SaveToBytes(*world);
    guests.front().client->Leave();
    Guest& guest = Join();
    world->Find("A").Destroy();
    world->Spawn("thing");
    Step(6);
    Printed();
    LoadFromBytes(*world, save);
    Step(12);
    EXPECT_EQ(Printed(), "joined:2 left:1 ");
    EXPECT_EQ(SharedState(guest.client->world()), SharedState(*world));
    EXPECT_EQ(Of("Thing", guest->Find("A")).Get("secret"), Value(5));
    Join();
    EXPECT_EQ(Printed(), "joined:3 ");
}

TEST_F(Replication, MarksThatCannotWorkAreRefusedAtLoad) {
    const auto error_of = [&](const std::string& script, const std::string& entity = "name: A") {
        Script(script);
        return ErrorOf([&] { return Load("- " + entity); });
    };
    const auto in_class = [&](const std::string& members) {
        return error_of("class C : Component { " + members + " }");
    };
    EXPECT_TRUE(Contains(in_class("[Replicated] dictionary d;"), "C.d cannot be sent"));
    EXPECT_TRUE(Contains(in_class("[Replicated] void F() {}"), "[Replicated] belongs on a field"));
    EXPECT_TRUE(Contains(in_class("[ServerRpc] int x;"), "belong on a method"));
    EXPECT_TRUE(Contains(in_class("[ServerRpc] int F() { return 1; }"), "an RPC returns void"));
    EXPECT_TRUE(Contains(in_class("[ServerRpc] void F(int &out x) {}"), "passed by value"));
    EXPECT_TRUE(Contains(in_class("[ServerRpc] void F(int) {}"), "each with a name"));
    EXPECT_TRUE(Contains(in_class("[ClientRpc] void F(Timer t) {}"), "C.F cannot be sent"));
    EXPECT_TRUE(Contains(in_class("[ClientRpc] void F() {} void F(int x) {}"), "cannot be overloaded"));
    EXPECT_TRUE(Contains(error_of("class S : Service { [Replicated] int x; }"), "only a component's own members"));
    EXPECT_TRUE(
        Contains(error_of("class A : Component { [ServerRpc] void F() {} } class B : A { void F() override {} }"),
                 "its override"));
    EXPECT_TRUE(Contains(error_of("", "components: {Replicated: {fields: [Model.colour]}}"), "did you mean 'color'"));
}

}  // namespace
}  // namespace tickwork::test
