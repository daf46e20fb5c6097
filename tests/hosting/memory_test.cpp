// A small world's physics has small tables, which must grow before they overflow and without changing a result.

#include <fstream>

#include "hosting/yard.h"

namespace tickwork::test {
namespace {

/// In MiB.
double AddressSpace() {
    std::ifstream status("/proc/self/status");
    std::string word;
    while (status >> word && word != "VmSize:") {
    }
    double kibibytes = 0;
    EXPECT_TRUE(status >> kibibytes);
    return kibibytes / 1024;
}

class Memory : public YardTest {
protected:
    /// Runs the same frames three times: growing on the way, large from the start, and growing in a restore and a load.
    void ExpectGrowthToChangeNothing(const std::function<void(World&)>& crowd) {
        World world(LoadYard());
        const WorldSnapshot start = world.Snapshot();
        const auto play = [&] {
            RunFrames(world, 60);
            crowd(world);
            return RunFrames(world, 2);
        };
        const std::uint64_t growing = play();
        const std::uint64_t later = RunFrames(world, 5);
        world.Restore(start);
        EXPECT_EQ(play(), growing);

        World loaded(world.project());
        LoadFromBytes(loaded, SaveToBytes(world));
        EXPECT_EQ(RunFrames(loaded, 5), later);
        EXPECT_EQ(RunFrames(*world.Clone(), 5), later);
    }

    /// Each touches all the others, which makes 4,950 contacts.
    static std::vector<Entity> SpawnKnot(World& world, bool awake) {
        std::vector<Entity> balls;
        for (int i = 0; i < 100; ++i) {
            const vec3 position = vec3(30, 9, 0) + vec3(i % 5, i / 25, i / 5 % 5) * 0.05F;
            balls.push_back(world.Spawn("ball", SpawnOptions{.position = position}.Set("RigidBody.awake", awake)));
        }
        return balls;
    }
};

TEST_F(Memory, ARaceReservesLittle) {
    constexpr int kWorlds = 8;
    const Project race = LoadProject(TICKWORK_SOURCE_DIR "/examples/race", StandardTypes());
    World first(race);  // It compiles the scripts.
    RunFrames(first, 30);
    const double before = AddressSpace();
    std::vector<std::unique_ptr<World>> worlds;
    for (int i = 0; i < kWorlds; ++i) RunFrames(*worlds.emplace_back(std::make_unique<World>(race)), 30);
    EXPECT_LT((AddressSpace() - before) / kWorlds, 16);
}

TEST_F(Memory, ManyAwakeBodiesFindRoom) {
    ExpectGrowthToChangeNothing([](World& world) { SpawnPile(world, "crate", 400); });
}

TEST_F(Memory, ManyStaticBodiesFindRoom) {
    ExpectGrowthToChangeNothing([](World& world) { SpawnPile(world, "post", 1200); });
}

TEST_F(Memory, ManyContactsOfFewBodiesFindRoom) {
    ExpectGrowthToChangeNothing([](World& world) { SpawnKnot(world, true); });
}

TEST_F(Memory, TheContactsOfBodiesThatAnotherWakesFindRoom) {
    ExpectGrowthToChangeNothing([](World& world) {
        const Entity ball = SpawnKnot(world, false).back();
        RunFrames(world, 1);
        ASSERT_FALSE(Of<const RigidBody>(ball)->awake);
        world.Spawn("ball", {.position = ball.position() + vec3(0, 0.9F, 0)});
    });
}

TEST_F(Memory, TheContactsOfBodiesThatAJointWakesFindRoom) {
    ExpectGrowthToChangeNothing([](World& world) {
        const std::vector<Entity> knot = SpawnKnot(world, false);
        const Entity far = world.Spawn("ball", {.position = vec3(40, 9, 0)});
        AddTo<Joint>(far, {{"kind", "point"}, {"other", knot.back()}});
        Of<RigidBody>(knot.back())->awake = true;
        world.RunFrame(0.0);  // Physics makes the joint, which would wake that end anyway.
        Of<RigidBody>(knot.back())->awake = false;
    });
}

}  // namespace
}  // namespace tickwork::test
