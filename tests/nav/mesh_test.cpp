#include <algorithm>

#include "base/files.h"
#include "nav/fixture.h"

namespace tickwork::test {
namespace {

class NavMeshes : public NavTest {
protected:
    void Start(const std::string& entities) {
        world.emplace(
            Load(entities),
            WorldOptions{.report = [this](const Diagnostic& error) { reported += error.ToString(); },
                         .cache_folder = folder.path() / "cache",
                         .progress = [this](std::string_view /*task*/, double part) { baked.push_back(part); }});
    }

    std::vector<vec3> Across() { return nav().FindPath({1, 0, -5}, {1, 0, 5}).points; }
    /// Since it was last asked.
    std::size_t TilesBaked() { return std::exchange(baked, {}).size(); }

    std::vector<double> baked;
};

TEST_F(NavMeshes, APathGoesRoundAWallAtTheWalkersRadius) {
    Start(Floor() + Wall() + Meshed());
    const Path path = nav().FindPath({1, 0, -5}, {1, 0, 5});
    ASSERT_TRUE(path.found);
    EXPECT_NEAR(path.length, 13.6, 0.5);
    EXPECT_TRUE(Near(path.points.front(), {1, 0, -5}, 0.21F));
    EXPECT_TRUE(Near(path.points.back(), {1, 0, 5}, 0.21F));
    EXPECT_GE(std::ranges::max(path.points, {}, [](vec3 point) { return point.x; }).x, 5.29);
    EXPECT_EQ(nav().FindPath({-13, 0, -2}, {13, 0, -13}).points.size(), 2U) << "across the seams of tiles";
    EXPECT_TRUE(nav().CanWalk({-13, 0, -2}, {13, 0, -13}));
    EXPECT_FALSE(nav().CanWalk({1, 0, -5}, {1, 0, 5}));
}

TEST_F(NavMeshes, OnlyAWholeWayIsFound) {
    Start(Floor() + Block({0, 1.5, 0}, {6, 3, 6}) + Block({22, -0.5, 0}, {10, 1, 10}) + Meshed());
    EXPECT_FALSE(nav().FindPath({9, 0, 0}, {22, 0, 0}).found);
    EXPECT_FALSE(nav().FindPath({9, 0, 0}, {0, 0, 0}).found);
    EXPECT_FALSE(nav().FindPath({9, 0, 0}, {0, 3, 0}).found);
    EXPECT_FALSE(nav().FindPath({9, 0, 0}, {1e9, 0, 0}).found);
    EXPECT_TRUE(Near(nav().FindPath({9, 0, 0}, {3.1, 0, 0}).points.back(), {3.1, 0, 0}, 0.21F));
}

TEST_F(NavMeshes, ItClimbsStairsAndFitsThroughADoor) {
    Start(Floor() + Stairs() + Block({-8, 1, -5}, {15, 2, 0.2}) + Block({8, 1, -5}, {15, 2, 0.2}) + Meshed());
    EXPECT_TRUE(nav().FindPath({5, 0, -9}, {0, 2, 5}).found);
}

TEST_F(NavMeshes, WithoutGroundThereIsNoPath) {
    Start(Meshed());
    EXPECT_TRUE(Across().empty());
}

TEST_F(NavMeshes, AChangeBakesOnlyItsTilesAndGivesWhatAFreshBakeWould) {
    const std::string rest = Floor(50) + Meshed();
    Start(rest + Wall());
    Run(1);
    EXPECT_TRUE(std::ranges::is_sorted(baked) && baked.back() < 1);
    EXPECT_EQ(TilesBaked(), 16U);
    Named("Wall").Translate({3, 0, 0});
    const std::vector<vec3> after = Across();
    EXPECT_EQ(TilesBaked(), 4U);
    Named("Wall").Destroy();
    EXPECT_EQ(Across().size(), 2U);

    Start(rest + Block({3, 1.5, 0}, {10, 3, 1}));
    EXPECT_EQ(Across(), after);
}

TEST_F(NavMeshes, TheCacheIsByContentAndSurvivesDamage) {
    const std::string level = Floor() + Wall() + Meshed();
    Start(level);
    const std::vector<vec3> fresh = Across();
    EXPECT_EQ(TilesBaked(), 4U);
    Start(level);
    EXPECT_EQ(Across(), fresh);
    EXPECT_EQ(TilesBaked(), 0U);

    const std::string file = ListFiles(folder.path(), "cache", {".navmesh"}).at(0);
    std::string flipped = ReadFile(folder.path() / file);
    flipped[flipped.size() / 2] ^= 1;
    for (const std::string& damaged : {flipped, flipped.substr(0, 5)}) {
        folder.Write(file, damaged);
        Start(level);
        EXPECT_EQ(Across(), fresh);
        EXPECT_EQ(TilesBaked(), 4U);
    }

    folder.Write("tickwork.yaml", "nav: {radius: 0.9}");
    Start(level);
    EXPECT_NE(Across(), fresh);
}

TEST_F(NavMeshes, ARestoreBakesOnlyWhatItChanges) {
    Start(Floor() + Wall() + Meshed() + "- {name: Ball, position: [0, 9, 9], components: {RigidBody: }}\n");
    const std::vector<vec3> round = Across();
    const WorldSnapshot snapshot = world->Snapshot();
    std::filesystem::remove_all(folder.path() / "cache");
    TilesBaked();
    Run(90);
    world->Restore(snapshot);
    EXPECT_EQ(Across(), round);
    EXPECT_EQ(TilesBaked(), 0U);

    Named("Wall").Translate({0, 0, 9});
    EXPECT_EQ(Across().size(), 2U);
    TilesBaked();
    world->Restore(snapshot);
    EXPECT_EQ(Across(), round);
    EXPECT_GT(TilesBaked(), 0U);
}

TEST_F(NavMeshes, ACacheThatCannotBeWrittenIsNoError) {
    folder.Write("cache", "a file, not a folder");
    Start(Floor() + Wall() + Meshed());
    EXPECT_FALSE(Across().empty());
}

TEST_F(NavMeshes, CellsTooFineForRecastAreRefused) {
    folder.Write("tickwork.yaml", "nav: {height: 2.6}");
    Start(Floor() + Meshed());
    Of<NavMesh>(Named("Mesh"))->cell_height = 0.01F;
    EXPECT_ERROR(Across(), "larger `cell_height`");
}

TEST_F(NavMeshes, AVastFloorAsksForASize) {
    Start(Floor(90'000) + Meshed());
    EXPECT_ERROR(Across(), "give the NavMesh a `size`");
    Of<NavMesh>(Named("Mesh"))->size = {20, 0, 20};
    EXPECT_EQ(Across().size(), 2U);
    Of<NavMesh>(Named("Mesh"))->cell_size = 0;
    EXPECT_ERROR(Across(), "0.02");
}

TEST_F(NavMeshes, EveryWalkBetweenTheSeamsOfAnEmptyFloorIsFree) {
    Start(Floor(50) + Meshed());
    std::vector<vec3> points;
    for (const float x : {-19.2F, -4.0F, 0.0F, 4.0F, 19.2F}) {
        for (const float z : {-19.2F, -4.0F, 0.0F, 4.0F, 19.2F}) points.emplace_back(x, 0, z);
    }
    for (const vec3 from : points) {
        for (const vec3 to : points) EXPECT_TRUE(nav().CanWalk(from, to)) << Yaml(from) << " to " << Yaml(to);
    }
}

TEST_F(NavMeshes, ASolidHasGroundOnTopAndBelowButNotInside) {
    Start(Floor(60) + Block({0, 2, 0}, {10, 6, 10}, "Turned", {0, 30, 0}) + Block({20, 6, 0}, {8, 6, 8}, "Raised") +
          "- {position: [-20, 0, 0], components: {RigidBody: {motion: static, shape: sphere, radius: 6}}}\n" +
          Meshed());
    EXPECT_FALSE(nav().CanWalk({1, 0, 1}, {2, 0, -1}));
    EXPECT_TRUE(nav().CanWalk({1, 5, 1}, {2, 5, -1}));
    EXPECT_FALSE(nav().CanWalk({-21, 0, 1}, {-20, 0, -1}));
    EXPECT_TRUE(nav().CanWalk({13, 0, 1}, {27, 0, 1}));
    EXPECT_FALSE(nav().CanWalk({19, 3, 1}, {21, 3, 1}));
}

TEST_F(NavMeshes, RampsLeadUpATowerWithMoreStoreysThanRecastLinks) {
    constexpr int kStoreys = 100;
    std::string tower = Meshed();
    for (int storey = 0; storey < kStoreys; ++storey) {
        const double y = (2.4 * storey) - 0.1;
        tower += Block({4, y, 9}, {2, 0.2, 6}) + Block({8, y + 0.6, 7.5}, {6.12, 0.2, 3}, "Up", {0, 0, 11.31}) +
                 Block({12, y + 1.2, 9}, {2, 0.2, 6}) +
                 Block({8, y + 1.8, 10.5}, {6.12, 0.2, 3}, "Back", {0, 0, -11.31});
    }
    Start(tower);
    const Path path = nav().FindPath({4, 0, 9}, {4, 2.4 * (kStoreys - 1), 9});
    ASSERT_TRUE(path.found);
    EXPECT_GT(path.length, 12 * (kStoreys - 1));
    EXPECT_FALSE(nav().CanWalk({4, 0, 9}, {4, 2.4, 8}));
}

}  // namespace
}  // namespace tickwork::test
