#include "tickwork/ai/moving.h"

#include <algorithm>
#include <sstream>

#include "ai/fixture.h"
#include "base/files.h"
#include "nav/level.h"
#include "support/data.h"
#include "support/rig.h"

namespace tickwork::test {
namespace {

struct Diary {
    static void OnMessage(Self self, const Message& message) {
        if (message.id == Msg::TurningDone) self.world().Print("turned");
        if (message.id == Msg::Stuck) self.world().Print("stuck");
        if (message.id != Msg::EndOfPath) return;
        const std::string stop = message.amount < 0 ? "" : std::to_string(static_cast<int>(message.amount));
        self.world().Print((message.value == 1 ? "arrived" : "gave-up") + stop);
    }
};

class Moving : public AiTest {
protected:
    Moving() {
        types.Component<Diary>("Diary");
        folder.Write("prefabs/mover.yaml", "components: {Character: {}, CharMover: {}, Diary: {}}");
        folder.Write("prefabs/finder.yaml", "{prefab: mover, components: {PathFinder: {}}}");
    }

    void Enter(const std::string& level, std::string_view prefab, vec3 position) {
        Begin(level);
        walker = world->Spawn(prefab, {.position = position});
    }

    /// Runs until `done()`, for `seconds` at most. Returns what was printed.
    template <class Done>
    std::string RunUntil(Done done, int seconds) {
        std::string said;
        for (int frame = 0; frame < seconds * 60 && !done(); ++frame) said += Run(1);
        return said;
    }

    std::string WalkTo(vec3 goal, int seconds = 10) {
        mover().MoveTo(goal);
        return RunUntil([&] { return !mover().moving(); }, seconds);
    }

    std::string FindWayTo(vec3 goal, int seconds = 20) {
        finder().MoveTo(goal);
        return RunUntil([&] { return !finder().moving(); }, seconds);
    }

    CharMover& mover() { return *Of<CharMover>(walker); }
    PathFinder& finder() { return *Of<PathFinder>(walker); }
    float speed() { return glm::length(Of<Character>(walker)->velocity); }

    Entity walker;
};

TEST_F(Moving, AMoverNeverOvershootsOrOrbits) {
    Enter(Floor(200), "mover", {0, 0, 0});
    for (const float max_speed : {0.8F, 6.0F, 300.0F}) {
        for (const float acceleration : {0.0F, 2.0F}) {
            for (const vec3 offset : {vec3(0.4, 0, 0), vec3(0, 0, -2)}) {
                mover().max_speed = max_speed;
                mover().acceleration = acceleration;
                mover().turn_rate = 120;
                mover().MoveTo(walker.position() + walker.forward() * 50.0F);
                Run(20);
                const vec3 start = walker.position();
                const vec3 way = walker.rotation() * offset;
                mover().MoveTo(start + way);
                float distance = glm::length(way);
                const auto arrived = [&] {
                    const float before = std::exchange(distance, glm::distance(walker.position(), start + way));
                    EXPECT_LE(distance, before + 0.001F);
                    return !mover().moving();
                };
                EXPECT_EQ(RunUntil(arrived, 8), "");
                EXPECT_FALSE(mover().moving());
                EXPECT_LT(distance, 0.25);
                EXPECT_LT(speed(), 0.05);
            }
        }
    }
}

TEST_F(Moving, ItReachesAnySpeedWithinASecondEvenFacingAway) {
    Enter(Floor(200), "mover", {0, 0, 0});
    for (const float max_speed : {1.0F, 40.0F}) {
        mover().max_speed = max_speed;
        mover().MoveTo(walker.position() - walker.forward() * 90.0F);
        Run(50);
        EXPECT_NEAR(speed(), max_speed, 0.01);
        mover().Stop();
        Run(1);
        EXPECT_LT(speed(), 0.01);
    }
}

TEST_F(Moving, TurningIsCappedAndAnnouncedOnce) {
    Enter(Floor(), "mover", {0, 0, 0});
    mover().turn_rate = 90;
    mover().TurnTo({5, 3, 0});
    EXPECT_EQ(Run(30), "");
    EXPECT_NEAR(ToEuler(walker.rotation()).y, 45, 0.01);
    EXPECT_EQ(Run(60), "turned ");
    EXPECT_TRUE(Near(walker.forward(), {1, 0, 0}, 0.002F));
    EXPECT_ERROR(mover().TurnTo({NAN, 0, 0}), "must be finite");
}

TEST_F(Moving, GaitsSetTheSpeeds) {
    Enter(Floor(), "mover", {0, 0, 0});
    mover().SetGait("run");
    EXPECT_EQ(mover().max_speed, 4.5);
    EXPECT_EQ(mover().gait(), "run");
    EXPECT_ERROR(mover().SetGait("wlak"), "did you mean 'walk'");
    EXPECT_ERROR(Load("- components: {CharMover: {gaits: [{name: a}, {name: a}]}}"), "two gaits named 'a'");
}

TEST_F(Moving, ItSteersRoundAWallACrateAndABystander) {
    Enter(Floor() + Block({0, 1, -6}, {4, 2, 0.5}) +
              "- {name: Crate, position: [0, 0.5, 0], components: {RigidBody: }}\n" +
              "- {position: [0, 0, 5], components: {Character: }}\n",
          "mover", {0, 0, -10});
    EXPECT_EQ(WalkTo({0, 0, -3}), "");
    EXPECT_EQ(WalkTo({0, 0, 3}), "");
    EXPECT_EQ(WalkTo({0, 0, 7}), "");
    EXPECT_TRUE(Near(walker.position(), {0, 0, 7}, 0.25F));
    EXPECT_TRUE(Near(world->Find("Crate").position(), {0, 0.5, 0}, 0.05F));
}

TEST_F(Moving, ARingOfMoversCrossesOver) {
    Begin(Floor());
    std::vector<std::pair<Entity, vec3>> ring;
    for (int i = 0; i < 10; ++i) {
        const vec3 start = AngleAxis(36 * static_cast<float>(i), {0, 1, 0}) * vec3(0, 0, 5);
        ring.emplace_back(world->Spawn("mover", {.position = start}), -start);
        Of<CharMover>(ring.back().first)->MoveTo(-start);
    }
    Run(80);
    ExpectRewinds(40, [&] { return ring[3].first.position(); });
    Run(300);
    for (const auto& [entity, goal] : ring) EXPECT_TRUE(Near(entity.position(), goal, 0.25F));
}

TEST_F(Moving, TwoPassEachOtherInACorridor) {
    Enter(Floor() + Block({-1.3, 1, 0}, {1, 2, 20}) + Block({1.3, 1, 0}, {1, 2, 20}), "mover", {0, 0, -5});
    Of<CharMover>(world->Spawn("mover", {.position = vec3(0, 0, 5)}))->MoveTo({0, 0, -5});
    EXPECT_EQ(WalkTo({0, 0, 5}, 5), "");
    EXPECT_FALSE(mover().moving());
}

TEST_F(Moving, ItTakesStairsStraightAndNoDetourOverAnEdge) {
    Enter(Floor() + Stairs() + Block({1, 2.5, 4.5}, {1, 1, 0.5}), "mover", {0, 0, -2});
    EXPECT_EQ(WalkTo({0, 2, 3}, 3), "");
    EXPECT_NEAR(walker.position().x, 0, 0.01);
    WalkTo({1.2, 2, 3.3});
    WalkTo({1.2, 2, 6.5});
    EXPECT_TRUE(Near(walker.position(), {1.2, 2, 6.5}, 0.25F));
}

TEST_F(Moving, ItSaysOnceThatItIsStuckAndGoesOnWhenItCan) {
    Enter(Floor() + Block({0, 1, 0}, {3, 2, 3}), "mover", {0, 0, -4});
    EXPECT_EQ(WalkTo({0, 0, 0}, 8), "stuck ");
    EXPECT_TRUE(mover().stuck());
    world->Find("Block").Destroy();
    Run(120);
    EXPECT_FALSE(mover().moving() || mover().stuck());
}

TEST_F(Moving, ClipsFollowTheSpeed) {
    WriteRig(folder);
    EXPECT_ERROR(Load("- components: {Model: {file: rig.gltf}, CharMover: {run_clip: Trun}}"), "did you mean 'Turn'");
    walker = Begin(R"(
- prefab: mover
  components: {Model: {file: rig.gltf}, Animator: {}, CharMover: {walk_clip: Rise, run_clip: Turn, max_speed: 0.75}}
)" + Floor());
    const Ref<Animator> animator = Of<Animator>(walker);
    mover().MoveTo({0, 0, 12});
    Run(60);
    EXPECT_EQ(animator->clip, "Rise");
    EXPECT_NEAR(animator->speed, 0.5, 0.01);
    mover().SetGait("run");
    Run(60);
    EXPECT_EQ(animator->clip, "Turn");
    Run(180);
    EXPECT_EQ(animator->clip, "");
}

TEST_F(Moving, AMoverWithoutACharacterIsAnError) {
    Begin("- components: {CharMover: }");
    Run(1);
    EXPECT_TRUE(Contains(TakeErrors(), "needs a Character"));
}

TEST_F(Moving, AFinderArrivesOnceByNodesOrByMeshAtAnySpeed) {
    for (const std::string& ways : {NodesRoundWall(), Meshed()}) {
        Enter(Floor() + Wall() + ways, "finder", {0, 0, -3});
        for (const float max_speed : {3.0F, 60.0F}) {
            mover().max_speed = max_speed;
            const vec3 goal(0, 0, walker.position().z < 0 ? 3 : -3);
            EXPECT_EQ(FindWayTo(goal, 7), "arrived ");
            EXPECT_TRUE(Near(walker.position(), goal, 0.25F));
            EXPECT_LT(speed(), 0.05);
            EXPECT_EQ(Run(10), "");
        }
    }
}

TEST_F(Moving, AMoveThatIsReplacedOrStoppedSendsNothing) {
    Enter(Floor() + Wall(), "finder", {0, 0, -3});
    finder().MoveTo({9, 0, -3});
    Run(20);
    ExpectRewinds(20, [&] { return walker.position(); });
    EXPECT_EQ(FindWayTo({0, 0, -5}), "arrived ");
    EXPECT_EQ(FindWayTo(walker.position()), "arrived ");
    EXPECT_EQ(FindWayTo({0, 0, 0}), "gave-up ");
    finder().MoveTo({9, 0, -3});
    Run(20);
    finder().Stop();
    EXPECT_EQ(Run(20), "");
    EXPECT_LT(speed(), 0.01);
}

TEST_F(Moving, ItGivesUpAfterFiveSecondsAtAShutGate) {
    Enter(Floor() + "- {position: [0, 1, 0], components: {RigidBody: {motion: kinematic, size: [30, 2, 1]}}}\n",
          "finder", {0, 0, -1});
    EXPECT_TRUE(FindWayTo({0, 0, 5}).ends_with("stuck gave-up "));
    EXPECT_NEAR(world->time(), 5.5, 0.6);
    EXPECT_EQ(Run(30), "");
}

TEST_F(Moving, ItFindsAnotherWayWhenAWallAppears) {
    Enter(Floor() + Wall() + NodesRoundWall(), "finder", {0, 0, -6});
    world->Find("Wall").SetActive(false);
    finder().MoveTo({0, 0, 4});
    Run(10);
    EXPECT_EQ(finder().path().size(), 1U);
    world->Find("Wall").SetActive(true);
    EXPECT_EQ(RunUntil([&] { return !finder().moving(); }, 12), "arrived ");
}

TEST_F(Moving, ItWaitsToLandAndPausesWhileSwitchedOff) {
    Enter(Floor(), "finder", {0, 6, 0});
    finder().MoveTo({6, 0, 0});
    Run(80);
    Of<PathFinder>(walker).set_enabled(false);
    EXPECT_EQ(Run(20), "");
    EXPECT_LT(speed(), 0.01);
    Of<PathFinder>(walker).set_enabled(true);
    EXPECT_EQ(Run(180), "arrived ");
}

TEST_F(Moving, ACrowdGetsRoundTheSameCorner) {
    Begin(Floor() + Wall() + Meshed());
    for (int i = 0; i < 6; ++i) {
        const vec3 start((i % 3) + 1, 0, i < 3 ? -2 : 2);
        Of<PathFinder>(world->Spawn("finder", {.position = start}))->MoveTo(start * vec3(1, 1, -2));
    }
    EXPECT_EQ(Run(480), "arrived arrived arrived arrived arrived arrived ");
}

TEST_F(Moving, ACrowdDoesNotJamADoor) {
    Begin(Floor() + Block({-8.1, 1, 0}, {15, 2, 0.4}) + Block({8.1, 1, 0}, {15, 2, 0.4}) + Meshed());
    for (int i = 0; i < 12; ++i)
        Of<PathFinder>(world->Spawn("finder", {.position = vec3(i - 5.5, 0, 3)}))->MoveTo({i - 5.5, 0, -6});
    const std::string said = Run(900);
    EXPECT_FALSE(Contains(said, "gave-up"));
    for (const auto& [self, each] : world->View<PathFinder>()) EXPECT_FALSE(each.moving());
}

TEST_F(Moving, CrowdsQueueAtANarrowDoorFromOneSideOrBoth) {
    for (const auto& [from_north, from_south] : {std::pair(25, 0), std::pair(10, 10)}) {
        Begin(Floor(40) + Block({-10.5, 1, 0}, {20, 2, 0.4}) + Block({10.5, 1, 0}, {20, 2, 0.4}) + Meshed());
        std::string expected;
        for (int i = 0; i < from_north + from_south; ++i) {
            const int side = i < from_north ? 1 : -1;
            const int row = (i < from_north ? i : i - from_north) / 5;
            const int column = (i % 5) - 2;
            const Entity each = world->Spawn("finder", {.position = vec3(column, 0, side * (3 + row))});
            Of<PathFinder>(each)->MoveTo({2 * column, 0, -side * (17 - (2 * row))});
            expected += "arrived ";
        }
        Run(120);
        ExpectRewinds(30, [&] { return world->Entities().back().position(); });
        std::string said;
        while (said.size() < expected.size() && world->time() < 60) said += Run(60);
        EXPECT_EQ(said, expected);
    }
}

TEST_F(Moving, AWholeCrowdGivesUpAtAShutGate) {
    Begin(Floor() + "- {position: [0, 1, 0], components: {RigidBody: {motion: kinematic, size: [30, 2, 1]}}}\n");
    for (int i = 0; i < 6; ++i)
        Of<PathFinder>(world->Spawn("finder", {.position = vec3(0, 0, -2 - i)}))->MoveTo({0, 0, 5});
    EXPECT_FALSE(Contains(Run(60 * 30), "arrived"));
    for (const auto& [self, each] : world->View<PathFinder>()) EXPECT_FALSE(each.moving());
}

TEST_F(Moving, WithoutAMoverItShowsWaypoints) {
    walker = Begin("- {position: [0, 0, -3], components: {PathFinder: {}, Diary: {}}}\n" + Floor() + Wall() +
                   NodesRoundWall());
    finder().MoveTo({0, 0, 3});
    Run(1);
    EXPECT_NEAR(finder().remaining(), 16.17, 0.01);
    for (const vec3 expected : {vec3(6, 0, -2), vec3(6, 0, 2), vec3(0, 0, 3)}) {
        EXPECT_TRUE(Near(finder().waypoint(), expected));
        walker.set_position(expected);
        EXPECT_EQ(Run(1), expected.x == 0 ? "arrived " : "");
    }
}

TEST_F(Moving, APatrolWaitsLoopsAndResumes) {
    walker = Begin(R"(
- prefab: finder
  components: {PathFinder: {route: [{position: [1, 0, 0], wait: 2}, {place: Post}, {position: [0, 0, 99]}]}}
- {name: Post, position: [1, 0, 1]}
)" + Floor());
    EXPECT_EQ(Run(160), "arrived0 ");
    EXPECT_TRUE(Near(walker.position(), {1, 0, 0}, 0.25F));
    EXPECT_EQ(Run(170), "arrived1 gave-up2 arrived0 ");
    EXPECT_EQ(FindWayTo({0, 0, 1}), "arrived ");
    EXPECT_EQ(Run(150), "");
    finder().route = {{.position = {1, 0, 0}}, {.position = {1, 0, 1}}};
    finder().AddStop({0, 0, 1});
    finder().patrol_mode = PatrolMode::BackAndForth;
    finder().Patrol();
    EXPECT_TRUE(Run(300).starts_with("arrived1 arrived2 arrived1 arrived0 arrived1 "));
    finder().patrol_mode = PatrolMode::Once;
    EXPECT_TRUE(Run(200).ends_with("arrived2 "));
    EXPECT_FALSE(finder().patrolling());
}

TEST_F(Moving, ACharacterWalksEveryQueryOfRecastsTestLevel) {
    if (!std::filesystem::exists(DataFolder() / "nav_test.obj")) GTEST_SKIP() << "there is no nav_test.obj";
    folder.Write("models/level.obj", ReadFile(DataFolder() / "nav_test.obj"));
    Enter("- components: {RigidBody: {motion: static, shape: mesh, model: level.obj}, NavMesh: }", "finder", vec3(0));
    mover().SetGait("run");
    std::istringstream queries(ReadText(DataFolder() / "nav_mesh_test.txt"));
    int walked = 0;
    for (std::string word; queries >> word;) {
        if (word != "pf") continue;
        vec3 from;
        vec3 to;
        queries >> from.x >> from.y >> from.z >> to.x >> to.y >> to.z;
        const Path path = world->System<Navigation>().FindPath(from, to);
        if (!path.found) continue;
        SCOPED_TRACE(Yaml(from) + " to " + Yaml(to));
        walker.Teleport(from);
        const double start = world->time();
        EXPECT_EQ(FindWayTo(to, 60), "arrived ");
        EXPECT_TRUE(Near(walker.position(), to, 0.25F));
        EXPECT_LT(world->time() - start, (1.2 * path.length / mover().max_speed) + 1);
        ++walked;
    }
    EXPECT_EQ(walked, 21);
}

}  // namespace
}  // namespace tickwork::test
