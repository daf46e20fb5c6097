#include "tickwork/ai/sight.h"

#include "ai/fixture.h"
#include "tickwork/state/state.h"

namespace tickwork::test {
namespace {

struct Lookout {
    static void OnMessage(Self self, const Message& message) {
        if (message.id != Msg::TargetSeen && message.id != Msg::TargetLost) return;
        const std::string who = message.sender.alive() ? message.sender.name() : "someone";
        self.world().Print(fmt::format("{}{}@{}", message.id == Msg::TargetSeen ? '+' : '-', who, self.world().tick()));
    }
};

class Seeing : public AiTest {
protected:
    Seeing() {
        types.Component<Lookout>("Lookout");
        folder.Write("tickwork.yaml", "physics: {gravity: [0, 0, 0], layers: [{name: thieves}]}");
        folder.Write("prefabs/guard.yaml", "components: {Character: , Sight: {range: 10, angle: 90}, Lookout: }");
        folder.Write("prefabs/thief.yaml", "components: {Character: {layer: thieves}}");
    }
};

TEST_F(Seeing, RangeAngleAndLayersDecideAndItsOwnBodyDoesNot) {
    const Entity guard = Begin(R"(
- prefab: guard
  components: {Sight: {layers: [thieves]}}
  children: [{name: Shield, position: [0, 1.5, 0.6], components: {RigidBody: {motion: kinematic, layer: thieves, size: [2, 2, 0.1]}}}]
- {name: Ahead, prefab: thief, position: [0, 0, 5]}
- {name: BehindHim, prefab: thief, position: [0, 0, 7]}
- {name: Far, prefab: thief, position: [0, 0, 10.2]}
- {name: Edge, prefab: thief, position: [3.9, 0, 4]}
- {name: Aside, prefab: thief, position: [-4.1, 0, 4]}
- {name: Friend, position: [1, 0, 3], components: {Character: }})");
    EXPECT_EQ(Run(3), "+Ahead@1 +BehindHim@1 +Edge@1 ");
    EXPECT_EQ(Of<Sight>(guard)->Targets().size(), 3U);
    guard.set_rotation(AngleAxis(-60, {0, 1, 0}));
    EXPECT_EQ(Run(1), "-Ahead@4 -BehindHim@4 -Edge@4 +Aside@4 ");
}

TEST_F(Seeing, AWallHidesAndALowOneShowsTheHead) {
    Begin(R"(
- prefab: guard
- {name: Thief, prefab: thief, position: [0, 0, 6]}
- {name: Wall, position: [0, 1, 5], components: {RigidBody: {motion: static, size: [4, 2, 0.2]}}})");
    EXPECT_EQ(Run(2), "");
    world->Find("Wall").Translate({0, -0.7F, 0});
    EXPECT_EQ(Run(1), "+Thief@3 ");
}

TEST_F(Seeing, NoticingTakesTimeThatASaveAndARewindKeep) {
    const Entity guard = Begin(R"(
- {prefab: guard, components: {Sight: {notice_time: 0.5}}}
- {name: Thief, prefab: thief, position: [0, 0, 6]})");
    const Entity thief = world->Find("Thief");
    EXPECT_EQ(Run(20), "");
    thief.Teleport({0, 0, -6});
    Run(5);
    EXPECT_NEAR(Of<Sight>(guard)->Awareness(thief), 0.5, 1e-4);
    thief.Teleport({0, 0, 6});
    LoadFromBytes(*world, SaveToBytes(*world));
    const WorldSnapshot before = world->Snapshot();
    EXPECT_EQ(Run(30), "+Thief@40 ");
    world->Restore(before);
    EXPECT_FALSE(Of<Sight>(guard)->Sees(thief));
    EXPECT_EQ(Run(30), "+Thief@40 ");
    EXPECT_TRUE(Of<Sight>(guard)->Sees(thief));
}

TEST_F(Seeing, WhatIsSeenIsLostWhenItGoesOrTheEyeIsShut) {
    const Entity guard = Begin(R"(
- prefab: guard
- {name: A, prefab: thief, position: [1, 0, 6]}
- {name: B, prefab: thief, position: [-1, 0, 6]})");
    Run(1);
    world->Find("A").Destroy();
    EXPECT_EQ(Run(1), "-someone@2 ");
    Of<Sight>(guard).set_enabled(false);
    EXPECT_EQ(Run(1), "-B@2 ");
    Of<Sight>(guard).set_enabled(true);
    EXPECT_EQ(Run(1), "+B@4 ");
}

TEST_F(Seeing, AnUnknownLayerIsRefused) { EXPECT_THROW(Load("- components: {Sight: {layers: [theives]}}"), Error); }

}  // namespace
}  // namespace tickwork::test
