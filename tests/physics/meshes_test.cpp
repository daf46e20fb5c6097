#include "physics/for_modules.h"
#include "physics/rig.h"
#include "support/data.h"

namespace tickwork::test {
namespace {

using Meshes = RigTest;

constexpr std::string_view kPyramid =
    "v -1 0 -1\nv 1 0 -1\nv 1 0 1\nv -1 0 1\nv 0 1 0\nf 1 2 3 4\nf 2 1 5\nf 3 2 5\nf 4 3 5\nf 1 4 5\n";

TEST_F(Meshes, AHullRestsOnItsBaseAndABallOnAMesh) {
    folder.Write("models/pyramid.obj", kPyramid);
    StartOnFloor(R"(
- {name: Hull, position: [9, 2, 0], components: {RigidBody: {shape: convex, model: pyramid.obj}}}
- position: [0, 3, 0]
  rotation: [180, 0, 0]
  components: {RigidBody: {motion: kinematic, shape: mesh, model: pyramid.obj}}
- {name: Ball, position: [0.2, 5, 0], components: {RigidBody: {shape: sphere}}}
)");
    Run(120);
    EXPECT_TRUE(Near(At("Hull"), {9, 0, 0}));
    EXPECT_TRUE(Near(At("Ball"), {0.2, 3.5, 0}));
}

TEST_F(Meshes, AMissingOrBrokenModelIsALoadError) {
    folder.Write("models/broken.glb", "not a model");
    for (const char* file : {"gone.obj", "broken.glb"}) {
        const std::string scene = fmt::format("- components: {{RigidBody: {{shape: convex, model: {}}}}}", file);
        EXPECT_ERROR(Load(scene), "scenes/main.yaml:2:");
        EXPECT_ERROR(Load(scene), file);
    }
}

TEST_F(Meshes, StaticTrianglesAreInTheWorldAndFollowChanges) {
    folder.Write("models/pyramid.obj", kPyramid);
    Start(R"(
- {name: Hill, position: [0, 5, 0], scale: [1, 2, 1], components: {RigidBody: {motion: static, shape: mesh, model: pyramid.obj}}}
- {name: Walls, components: {RigidBody: {motion: static, parts: [{position: [9, 0, 0]}, {position: [-9, 0, 0]}]}}}
- {name: Loose, position: [0, 20, 0], components: {RigidBody: {}}}
)");
    const std::vector<vec3> corners = physics::StaticTriangles(*world);
    ASSERT_EQ(corners.size(), (6 + 24) * 3U);
    EXPECT_NEAR(std::ranges::max(corners, {}, [](vec3 corner) { return corner.y; }).y, 7, 1e-4);
    EXPECT_NEAR(std::abs(corners.back().x), 9, 0.51);
    const std::uint64_t revision = physics::StaticRevision(*world);
    Run(5);
    world->Restore(world->Snapshot());
    EXPECT_EQ(physics::StaticRevision(*world), revision);
    Find("Walls").Translate({0, 1, 0});
    EXPECT_NE(physics::StaticRevision(*world), revision);
}

TEST_F(Meshes, CharactersWalkARealDungeonWithoutFallingThrough) {
    const std::filesystem::path dungeon = DataFolder() / "dungeon.obj";
    if (!std::filesystem::exists(dungeon)) GTEST_SKIP() << dungeon << " is absent";
    folder.Write("models/dungeon.obj", ReadFile(dungeon));
    folder.Write("prefabs/walker.yaml", "components: {Character: }");
    Start("- components: {RigidBody: {motion: static, shape: mesh, model: dungeon.obj}}");

    // Each starts on a large, level triangle, and wanders wherever there is ground ahead.
    const std::vector<vec3> corners = physics::StaticTriangles(*world);
    std::vector<Entity> walkers;
    for (std::size_t i = 0; i < corners.size() && walkers.size() < 12; i += 3) {
        const vec3 middle = (corners[i] + corners[i + 1] + corners[i + 2]) / 3.0F;
        const vec3 area = glm::cross(corners[i + 1] - corners[i], corners[i + 2] - corners[i]);
        const bool level = area.y > 3 && glm::normalize(area).y > 0.95F;
        if (level && physics().OverlapSphere(middle + vec3(0, 1.2, 0), 1).empty() &&
            physics().OverlapSphere(middle, 6).size() == 1)
            walkers.push_back(world->Spawn("walker", {.position = middle + vec3(0, 0.1, 0)}));
    }
    ASSERT_GE(walkers.size(), 5U);
    const auto ground_below = [&](vec3 point) {
        return physics().Raycast(point + vec3(0, 0.9, 0), {0, -1, 0}, 2, {.only_static = true}).found;
    };
    float walked = 0;
    for (int tick = 0; tick < 1800; ++tick) {
        for (const Entity walker : walkers) {
            Character& character = *Of<Character>(walker);
            const bool blocked = glm::length(character.velocity) < 1;
            if (blocked)
                character.wanted_velocity =
                    AngleAxis(static_cast<float>(world->Random() * 360), {0, 1, 0}) * vec3(5, 0, 0);
            if (!ground_below(walker.position() + character.wanted_velocity / 8.0F))
                character.wanted_velocity = vec3(0);
            walked += glm::length(character.velocity) / 60;
        }
        std::vector<vec3> before;
        before.reserve(walkers.size());
        for (const Entity walker : walkers) before.push_back(walker.position());
        Run();
        for (std::size_t i = 0; i < walkers.size(); ++i) {
            const vec3 path = walkers[i].position() - before[i];
            if (glm::length(path) < 1e-6F) continue;
            ASSERT_FALSE(
                physics().Raycast(before[i] + vec3(0, 0.5, 0), path, glm::length(path), {.only_static = true}).found)
                << "a walker went through a triangle in tick " << tick;
        }
    }
    for (const Entity walker : walkers) EXPECT_TRUE(ground_below(walker.position()));
    EXPECT_GT(walked / static_cast<float>(walkers.size()), 75);
}

}  // namespace
}  // namespace tickwork::test
