// What hot reload makes of a changed prefab.

#include "tickwork/state/replay.h"
#include "world/probe.h"

namespace tickwork::test {
namespace {

struct Stats {
    int hp = 0;
    int armor = 0;
};

struct Unit {
    int speed = 0;
    Stats stats;
};

class Reloading : public ProbeTest {
protected:
    Reloading() {
        AddState(types);
        types.Struct<Stats>("Stats").Field("hp", &Stats::hp).Field("armor", &Stats::armor);
        types.Component<Unit>("Unit").Field("speed", &Unit::speed).Field("stats", &Unit::stats);
    }

    /// Returns what the reload printed.
    static std::string Change(Game& game, const std::string& prefab) {
        game.folder.Write("prefabs/thing.yaml", prefab);
        game.Printed();
        Reload(*game);
        return game.Printed();
    }

    static std::string UnitOf(Entity entity) {
        const Unit& unit = *Of<Unit>(entity);
        return fmt::format("{} {} {}", unit.speed, unit.stats.hp, unit.stats.armor);
    }

    static std::string KeysOf(Entity entity) {
        std::string keys;
        for (const Component& component : entity.Components()) keys += component.key() + ' ';
        return keys;
    }
};

TEST_F(Reloading, WhatASceneOrASpawnSetStaysEvenIfItEqualsTheOldValue) {
    Game& game = Begin(
        "{name: Plain, prefab: thing}, {name: Set, prefab: thing, components: {Unit: {speed: 1, stats: {hp: 2}}}}",
        {{"prefabs/thing.yaml", "components: {Unit: {speed: 1, stats: {hp: 2, armor: 3}}}"}});
    game->Spawn("thing", SpawnOptions{.name = "Spawned", .chunk = "cave"}.Set("Unit.stats.armor", 3));
    // The knowledge outlasts a suspension and a save.
    game->SuspendChunk("cave");
    game.Run();
    LoadFromBytes(*game, SaveToBytes(*game));
    game->LoadChunk("cave");

    Change(game, "components: {Unit: {speed: 10, stats: {hp: 20, armor: 30}}}");
    EXPECT_EQ(UnitOf(game->Find("Plain")), "10 20 30");
    EXPECT_EQ(UnitOf(game->Find("Set")), "1 2 30");
    EXPECT_EQ(UnitOf(game->Find("Spawned")), "10 20 3");
}

TEST_F(Reloading, ScaleTagsAndAChildsPlaceFollow) {
    Game& game = Begin(
        "{name: Plain, prefab: thing}, {name: Set, prefab: thing, scale: 2, tags: [a, b], children: [{name: Arm, "
        "position: [1, 0, 0]}]}",
        {{"prefabs/thing.yaml", "{scale: 2, tags: [a, b], children: [{name: Arm, position: [1, 0, 0]}]}"}});
    const Entity plain = game->Find("Plain");
    const Entity set = game->Find("Set");
    plain.AddTag("own");
    Change(
        game,
        "{scale: 3, position: [9, 9, 9], tags: [b, c], children: [{name: Arm, position: [4, 0, 0], active: false}]}");
    EXPECT_EQ(plain.scale(), vec3(3));
    EXPECT_EQ(plain.position(), vec3(0));
    EXPECT_EQ(plain.tags(), (std::vector<std::string>{"b", "c", "own"}));
    EXPECT_EQ(plain.Child("Arm").local_position(), vec3(4, 0, 0));
    EXPECT_FALSE(plain.Child("Arm").active());
    EXPECT_EQ(set.scale(), vec3(2));
    EXPECT_EQ(game->FindByTag("a"), std::vector{set});
    EXPECT_EQ(set.Child("Arm").local_position(), vec3(1, 0, 0));
}

TEST_F(Reloading, ComponentsAndChildrenComeAndGoWithTheirCallbacks) {
    Game& game =
        Begin("{name: A, prefab: thing}",
              {{"prefabs/thing.yaml",
                "{components: {first: {type: Probe}, old: {type: Probe}, Unit: }, children: [" + P("Tail") + "]}"}});
    const Entity entity = game->Find("A");
    AddTo<Unit>(entity);
    game.Run();
    director.verbose = "Create Destroy Restored Start";
    EXPECT_EQ(Change(game,
                     "{components: {first: {type: Probe, other: ./Head/Eye}, new: {type: Probe, other: ./Head}, Unit: "
                     "}, children: [" +
                         P("Head", "children: [" + P("Eye") + "]") + "]}"),
              "A.first Restored, A.old Restored, Tail Restored, A.old Destroy, Tail Destroy, A.new Create, Head "
              "Create, Eye Create");
    EXPECT_EQ(KeysOf(entity), "first new Unit r0 ");
    EXPECT_EQ(entity.Children(), std::vector{game->Find("Head")});
    EXPECT_EQ(Of<Probe>(entity, "new")->other, game->Find("Head"));
    EXPECT_EQ(Of<Probe>(entity, "first")->other, game->Find("Eye"));

    const Verifier verifier(*game);
    EXPECT_EQ(game.Run(2), "A.new Start, Head Start, Eye Start");
    EXPECT_FALSE(verifier.divergence());
    EXPECT_EQ(game.reported, "");
}

TEST_F(Reloading, WhatASceneOrTheGameDecidedAboutPartsStays) {
    Game& game = Begin(
        "{name: Removes, prefab: thing, remove: [Unit]}, {name: Lists, prefab: thing, components: {Probe: {number: "
        "4}}, children: [{name: Tail}, {name: Head}]},"
        "{name: Played, prefab: thing}",
        {{"prefabs/thing.yaml", "{components: {Unit: , Probe: }, children: [{name: Tail}, {name: Hat}]}"}});
    game->Find("Played/Hat").Destroy();
    game->Find("Played/Tail").SetParent({});
    game.Run();
    Change(game, "{components: {Unit: {speed: 1}}, children: [{name: Hat}, {name: Head}]}");
    EXPECT_EQ(KeysOf(game->Find("Removes")), "");
    EXPECT_EQ(KeysOf(game->Find("Lists")), "Unit Probe ");
    EXPECT_EQ(game->Find("Lists").Children().size(), 3);
    EXPECT_EQ(game->Find("Played").Children(), std::vector{game->Find("Played/Head")});
    EXPECT_TRUE(game->Find("/Tail").alive());
}

TEST_F(Reloading, NamesakesAreToldApartByOrderAndAKeyCanChangeItsType) {
    const auto wheel = [](int speed) {
        return fmt::format("{{name: Wheel, components: {{Unit: {{speed: {}}}}}}},", speed);
    };
    Game& game =
        Begin("{name: A, prefab: thing}",
              {{"prefabs/thing.yaml", "{components: {part: {type: Unit}}, children: [" + wheel(1) + wheel(2) + "]}"}});
    Change(game, "{components: {part: {type: Probe, number: 5}}, children: [" + wheel(3) + wheel(4) + wheel(5) + "]}");
    std::string speeds;
    for (const Entity child : game->Find("A").Children()) speeds += std::to_string(Of<Unit>(child)->speed);
    EXPECT_EQ(speeds, "345");
    EXPECT_EQ(KeysOf(game->Find("A")), "part ");
    EXPECT_EQ(Of<Probe>(game->Find("A"))->number, 5);
}

}  // namespace
}  // namespace tickwork::test
