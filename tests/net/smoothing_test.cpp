// Corrections as they are drawn.

#include "net/lan.h"
#include "net/replication/hub.h"
#include "tickwork/physics/physics.h"
#include "tickwork/state/state.h"
#include "tickwork/view/view.h"

namespace tickwork::test {
namespace {

class Smoothed : public Lan {
protected:
    static Transform Drawn(Entity entity) { return entity.world().System<Interpolation>().PoseOf(entity); }

    /// Returns the client's copy of a hero that it predicts.
    Entity HostHero(const std::string& settings = "") {
        folder.Write("tickwork.yaml", settings);
        Host(
            "- {name: Hero, components: {Replicated: {owner: 1}}, children: [{name: Nose, position: [0, 0, 1]}]}\n"
            "- {position: [0, 5, 0], components: {Camera: }}");
        return Join()->Find("Hero");
    }

    /// Runs up to the frame in which the client hears where the server has put the hero.
    void AwaitCorrection(Entity hero) {
        for (int frame = 0; frame < 20 && hero.position() != world->Find("Hero").position(); ++frame) Step();
        ASSERT_EQ(hero.position(), world->Find("Hero").position());
    }
};

TEST_F(Smoothed, ACorrectionIsTakenAtOnceAndShownLittleByLittle) {
    const Entity hero = HostHero("net: {smoothing_time: 0.2}");
    const Ref<Camera> camera = MainCamera(hero.world());
    camera->follows = hero;
    world->Find("Hero").Translate({2, 0, 0});
    world->Find("Hero").Rotate(AngleAxis(90, {0, 1, 0}));
    AwaitCorrection(hero);
    const Entity nose = hero.Children().front();
    EXPECT_TRUE(Near(nose.position(), {3, 0, 0}));
    EXPECT_TRUE(Near(Drawn(nose).position, {0, 0, 1}));

    Step(6);
    EXPECT_TRUE(Near(Drawn(hero).position, {1, 0, 0}));
    EXPECT_TRUE(Near(Drawn(nose).position, {1 + std::sqrt(0.5F), 0, std::sqrt(0.5F)}));
    EXPECT_TRUE(Near(hero.world().System<Physics>().InterpolatedTransform(hero).position, {1, 0, 0}));
    EXPECT_TRUE(Near(hero.world().System<Interpolation>().ViewpointOf(*camera).position, {-1, 5, 0}));
    Step(7);
    EXPECT_EQ(Drawn(hero), hero.world_transform());
}

TEST_F(Smoothed, ATeleportAndALargeErrorJump) {
    const Entity hero = HostHero();
    world->Find("Hero").Translate({1, 0, 0});
    AwaitCorrection(hero);
    EXPECT_TRUE(Near(Drawn(hero).position, {0, 0, 0}));
    world->Find("Hero").Teleport({2, 0, 0});
    AwaitCorrection(hero);
    EXPECT_TRUE(Near(Drawn(hero).position, {2, 0, 0}));
    world->Find("Hero").Translate({4, 0, 0});
    AwaitCorrection(hero);
    EXPECT_TRUE(Near(Drawn(hero).position, {6, 0, 0}));
}

TEST_F(Smoothed, ItOutlastsARestoreAndIsNoPartOfTheState) {
    folder.Write("prefabs/ball.yaml", "name: Ball");
    Begin("- name: Ground");
    net::Smoothing& smoothing = net::Hub::Of(*world).smoothing;
    const WorldSnapshot before = world->Snapshot();
    smoothing.Note(world->Spawn("ball"));
    world->Restore(before);
    const Entity ball = world->Spawn("ball");
    ball.Translate({1, 0, 0});
    const std::uint64_t hash = StateHash(*world);
    smoothing.Absorb();
    EXPECT_TRUE(Near(Drawn(ball).position, {0, 0, 0}));
    EXPECT_EQ(StateHash(*world), hash);
    EXPECT_EQ(world->System<Physics>().InterpolatedTransform(ball).position, vec3(1, 0, 0));

    // A second correction starts from where the first had got to.
    smoothing.Fade(0.075);
    smoothing.Note(ball);
    ball.Translate({1, 0, 0});
    smoothing.Absorb();
    EXPECT_TRUE(Near(Drawn(ball).position, {0.5F, 0, 0}));
}

}  // namespace
}  // namespace tickwork::test
