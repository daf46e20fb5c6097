#include "world/probe.h"

namespace tickwork::test {
namespace {

using Factory = ProbeTest;

TEST_F(Factory, SpawnTakesAnyMixOfOptions) {
    Game& game = Begin(P("Cart", "position: [10, 0, 0], rotation: [0, 90, 0]"),
                       {{"prefabs/pair.yaml", "{prefab: probe, tags: [loot], children: [" + P("Lid") + "]}"}});
    director.verbose = "Created";
    const Entity cart = game->Find("Cart");
    SpawnOptions options{
        .name = "Box", .position = vec3(1, 2, 3), .parent = cart, .chunk = "cave", .id = 3, .silent = true};
    const Entity box = game->Spawn("pair", options.Set("Probe.number", 7).Set("Lid/Probe.other", cart));

    EXPECT_LT(glm::distance(box.position(), vec3(1, 2, 3)), 1e-5F);
    EXPECT_EQ(Of<Probe>(box)->number, 7);
    const Entity lid = game->Find("Cart/Box/Lid");
    EXPECT_EQ(Of<Probe>(lid)->other, cart);
    EXPECT_EQ(lid.Child("../.."), cart);
    EXPECT_EQ(game->FindById(3), box);
    EXPECT_EQ(game->FindByTag("loot"), std::vector{box});
    EXPECT_EQ(game->FindByChunk("cave"), (std::vector{box, lid}));
    EXPECT_EQ(game->FindByComponent("Probe"), (std::vector{cart, box, lid}));
    EXPECT_EQ(game.Printed(), "");

    game->BroadcastCreated(box);
    game->BroadcastCreated(box);
    EXPECT_EQ(game.Printed(),
              "Cart Created Box, Box Created Box, Lid Created Box, Cart Created Lid, Box Created Lid, Lid Created Lid");
    EXPECT_EQ(lid.id(), 2);
    EXPECT_EQ(game->Spawn("probe").id(), 4);
}

struct Brittle {
    Brittle() { throw std::runtime_error("cracked"); }
};

TEST_F(Factory, ARefusedSpawnCreatesNothing) {
    types.Component<Brittle>("Brittle");
    Game& game = Begin(
        P("A"), {{"prefabs/vase.yaml", "{prefab: probe, children: [{name: Rim, id: 9, components: {Brittle: }}]}"}});
    const Census before = game->Count();
    EXPECT_ERROR(game->Spawn("prob"), "did you mean 'probe'?");
    EXPECT_ERROR(game->Spawn("probe", {.id = 1}), "the id 1 is taken by A");
    EXPECT_ERROR(game->Spawn("probe", {.name = "a/b"}), "name");
    EXPECT_ERROR(game->Spawn("probe", {.position = vec3(NAN)}), "finite");
    EXPECT_ERROR(game->Spawn("probe", SpawnOptions().Set("Probe.number", 101)), "from 0 to 100");
    EXPECT_ERROR(game->Spawn("probe", SpawnOptions().Set("Prob.number", 1)), "did you mean 'Probe'?");
    EXPECT_ERROR(AddTo<Probe>(game->Find("A"), {{"numbr", 1}}), "did you mean 'number'?");
    EXPECT_THROW(game->Spawn("vase"), std::runtime_error);
    EXPECT_THROW(AddTo<Brittle>(game->Find("A")), std::runtime_error);
    EXPECT_EQ(game->Count(), before);
    EXPECT_EQ(game->Spawn("probe").id(), 2);
    EXPECT_EQ(game->Spawn("probe", {.id = 9}).id(), 9);
    game.Run();
}

TEST_F(Factory, APrefabFindsWhatItNamesOutsideItselfWhenSpawned) {
    Game& game = Begin(P("Tower"), {{"prefabs/guard.yaml", "components: {Probe: {other: Tower}}"}});
    EXPECT_EQ(Of<Probe>(game->Spawn("guard"))->other, game->Find("Tower"));
    game->Find("Tower").set_name("Ruin");
    EXPECT_ERROR(game->Spawn("guard"), "refers to 'Tower'");
    EXPECT_TRUE(game->Spawn("guard", SpawnOptions().Set("Probe.other", Entity())).alive());
}

TEST_F(Factory, LookUpsFollowRenamesTagsAndDeaths) {
    Game& game =
        Begin(P("Twin", "children: [" + P("Kid") + "]") + P("Twin", "children: [" + P("Kid") + "]") + P("Solo"));
    const std::vector<Entity> twins = game->FindAll("Twin");
    EXPECT_EQ(game->Find("Twin"), twins.at(0));
    EXPECT_ERROR(game->Find("Twin/Kid"), "ambiguous");
    twins[0].set_name("Elder");
    EXPECT_EQ(game->Find("Twin/Kid").parent(), twins.at(1));
    twins[0].set_name("Twin");
    twins[1].AddTag("red");
    twins[0].AddTag("red");
    EXPECT_EQ(game->FindByTag("red"), twins);
    twins[0].Destroy();
    EXPECT_EQ(game->Find("Twin"), twins[1]);
    twins[1].RemoveTag("red");
    EXPECT_TRUE(game->FindByTag("red").empty());
}

struct Clock {
    virtual ~Clock() = default;
    [[nodiscard]] virtual int Hour() const { return 12; }
    void OnUpdate(Self self, float /*dt*/) const { self.world().Print("clock " + std::to_string(Hour())); }
};
struct FakeClock : Clock {
    [[nodiscard]] int Hour() const override { return 3; }
};
struct Bank {
    Clock* clock = nullptr;
    void OnUpdate(Self self, float /*dt*/) const { self.world().Print("bank at " + std::to_string(clock->Hour())); }
};
struct Purse {
    Bank* bank = nullptr;
    std::shared_ptr<int> coins = std::make_shared<int>();
    static void OnUpdate(Self self, float /*dt*/) { self.world().Print("purse of " + self.entity().name()); }
};
struct Shopper {
    Purse* purse = nullptr;
};

class Services : public ProbeTest {
protected:
    Services() {
        types.Component<Shopper>("Shopper").Inject(&Shopper::purse);
        types.EntityService<Purse>("Purse").Inject(&Purse::bank);
        types.Service<Bank>("Bank").Inject(&Bank::clock);
    }
    void AddClocks() {
        types.Service<Clock>("Clock");
        types.Service<FakeClock>("FakeClock").Base<Clock>();
    }
};

TEST_F(Services, RunBeforeEntitiesInOrderOfDependency) {
    AddClocks();
    director.verbose = "Update";
    Game& game = Begin(P("A") + "{name: B, components: {a: {type: Shopper}, b: {type: Shopper}}}");
    EXPECT_EQ(game.Run(), "clock 12, bank at 12, purse of B, A Update");
    const Entity b = game->Find("B");
    EXPECT_EQ(Of<Shopper>(b, "a")->purse, Of<Shopper>(b, "b")->purse);
    EXPECT_NE(AddTo<Shopper>(game->Find("A"))->purse, Of<Shopper>(b)->purse);
    EXPECT_EQ(Of<Shopper>(b)->purse->bank, &game->Service<Bank>());
    EXPECT_EQ(game.Run(), "clock 12, bank at 12, purse of A, purse of B, A Update");
}

TEST_F(Services, ABindingSwapsInAFake) {
    AddClocks();
    EXPECT_EQ(Begin("", {{"tickwork.yaml", "bindings: {Clock: FakeClock}"}}).Run(), "clock 3, bank at 3");
    EXPECT_ERROR(Begin("", {{"tickwork.yaml", "bindings: {Clock: Bank}"}}).Run(), "Bank does not derive from Clock");
}

TEST_F(Services, AMissingOneNamesTheChain) {
    EXPECT_ERROR(Begin("").Run(), "Shopper -> Purse -> Bank -> ?: an injected service is missing");
}

struct Egg;
struct Hen {
    Egg* egg = nullptr;
};
struct Egg {
    Hen* hen = nullptr;
};

TEST_F(Factory, ACycleOfServicesNamesTheChain) {
    types.Service<Hen>("Hen").Inject(&Hen::egg);
    types.Service<Egg>("Egg").Inject(&Egg::hen);
    EXPECT_ERROR(Begin("").Run(), "Hen -> Egg -> Hen: these services depend on each other in a cycle");
}

TEST_F(Services, DestructionLeavesNothing) {
    AddClocks();
    Game& game = Begin("", {{"scenes/cave.yaml", "entities: [" + P("A", "id: 50, components: {Shopper: }") + "]"}});
    std::string heard;
    const Subscription created = game->OnEntityCreated([&](Entity entity) { heard += '+' + entity.name(); });
    Subscription destroyed = game->OnEntityDestroyed([&](Entity entity) { heard += '-' + entity.name(); });
    game->LoadChunk("cave");
    EXPECT_ERROR(game->LoadChunk("cave"), "already loaded");
    const Ref<Probe> probe = Of<Probe>(game->FindById(50));
    probe.CallLater(&Probe::Ring, 10);
    probe.Subscribe("news", &Probe::Hear);
    const std::weak_ptr<int> coins = Of<Shopper>(probe.entity())->purse->coins;
    EXPECT_EQ(game->Count(), (Census{1, 2, 1, 1, 1, 1}));

    game->UnloadChunk("cave");
    game.Run();
    EXPECT_EQ(game->Count(), Census());
    EXPECT_TRUE(coins.expired());
    EXPECT_FALSE(probe.alive());
    EXPECT_ERROR(probe->number, "has been destroyed");
    destroyed.reset();
    game->LoadChunk("cave");
    game->DestroyAll();
    game.Run();
    EXPECT_EQ(game->Count(), Census());
    EXPECT_EQ(heard, "+A-A+A");
}

struct Meddler {
    Entity victim;
    Meddler() = default;
    Meddler(Meddler&& other) noexcept : victim(std::exchange(other.victim, {})) {}
    ~Meddler() {
        if (!victim.alive()) return;
        EXPECT_ERROR(victim.Destroy(), "may not change the world");
    }
};

TEST_F(Factory, ADestructorCannotChangeTheWorld) {
    types.Component<Meddler>("Meddler").Field("victim", &Meddler::victim);
    Game& game = Begin(P("A") + "{name: M, components: {Meddler: {victim: A}}}");
    game->Find("M").Destroy();
    game.Run();
    EXPECT_TRUE(game->Find("A").alive());
}

}  // namespace
}  // namespace tickwork::test
