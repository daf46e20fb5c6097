#include <algorithm>
#include <limits>

#include "nav/fixture.h"
#include "nav/graph_keeper.h"
#include "tickwork/base/drawing.h"
#include "tickwork/base/random.h"

namespace tickwork::test {
namespace {

std::string Names(const std::vector<Entity>& entities) {
    std::string names;
    for (const Entity entity : entities) names += entity.name();
    return names;
}

class Graphs : public NavTest {
protected:
    std::string Links(std::string_view node) { return Names(nav().LinksOf(Named(node))); }
    std::string Route(std::string_view from, std::string_view to) {
        return Names(nav().FindNodePath(Named(from), Named(to)).nodes);
    }
};

TEST_F(Graphs, ListedLinksAreOneWayAndIgnoreWalls) {
    Begin(Floor() + Wall() + Node("A", {0, 0, -9}, "B") + Node("B", {0, 0, 9}, "C") + Node("C", {4, 0, 12}, "B"));
    const Path path = nav().FindNodePath(Named("A"), Named("C"));
    EXPECT_TRUE(path.found);
    EXPECT_EQ(Names(path.nodes), "ABC");
    EXPECT_FLOAT_EQ(path.length, 23);
    EXPECT_FALSE(nav().FindNodePath(Named("C"), Named("A")).found);
    EXPECT_EQ(Route("A", "A"), "A");
    EXPECT_ERROR(nav().FindNodePath(Named("A"), Named("Wall")), "Wall has no PathNode");
}

TEST_F(Graphs, NodesLinkUpWithinReachAndNotThroughWalls) {
    Begin(Floor() + Wall() + NodesRoundWall() + Node("G", {0, 0, 7}) + Node("H", {0, 0, -7.1}));
    EXPECT_EQ(Links("A"), "B");
    EXPECT_EQ(Links("C"), "BD");
    EXPECT_EQ(Links("F"), "EG");
    EXPECT_EQ(Route("A", "G"), "ABCDEFG");
}

TEST_F(Graphs, TheLimitsAreSettings) {
    folder.Write("tickwork.yaml", "nav: {link_distance: 9, max_links: 2, link_height: 1}");
    Begin(Node("A", {0, 0, 0}) + Node("B", {8, 0, 0}) + Node("C", {0, 0, 7}) + Node("D", {-8.5, 0, 0}) +
          Node("Up", {1, 1.5, 0}));
    EXPECT_EQ(Links("A"), "CB");
}

TEST_F(Graphs, RoutesAreAsShortAsAnExhaustiveSearchFinds) {
    constexpr std::size_t kCount = 40;
    RandomGenerator random{7};
    std::vector<vec3> positions(kCount);
    for (vec3& position : positions) position = {random.Between(0, 99), random.Between(0, 9), random.Between(0, 99)};
    std::vector shortest(kCount, std::vector(kCount, std::numeric_limits<float>::infinity()));
    std::string scene;
    for (std::size_t from = 0; from < kCount; ++from) {
        std::string links;
        for (int link = 0; link < 2; ++link) {
            const auto to = static_cast<std::size_t>(random.Between(0, kCount - 1));
            links += fmt::format("N{},", to);
            shortest[from][to] = glm::distance(positions[from], positions[to]);
        }
        shortest[from][from] = 0;
        scene += Node(fmt::format("N{}", from), positions[from], links);
    }
    for (std::size_t via = 0; via < kCount; ++via) {
        for (std::vector<float>& row : shortest) {
            for (std::size_t to = 0; to < kCount; ++to) row[to] = std::min(row[to], row[via] + shortest[via][to]);
        }
    }
    Begin(scene);
    const std::vector<Entity> nodes = world->Entities();
    for (std::size_t pair = 0; pair < kCount * kCount; ++pair) {
        const Path path = nav().FindNodePath(nodes[pair / kCount], nodes[pair % kCount]);
        const float expected = shortest[pair / kCount][pair % kCount];
        ASSERT_EQ(path.found, std::isfinite(expected));
        ASSERT_NEAR(path.length, path.found ? expected : 0, 0.001);
    }
}

TEST_F(Graphs, APathIsStraightWhereItCanBeAndSkipsNeedlessNodes) {
    Begin(Floor() + Wall() + NodesRoundWall());
    EXPECT_EQ(nav().FindPath({-9, 0, -9}, {9, 1, -9}).points.size(), 2U);
    const Path path = nav().FindPath({-9, 0, -9}, {0, 0, 5});
    ASSERT_EQ(path.points.size(), 4U);
    EXPECT_TRUE(Near(path.points[1], {6, 0, -2}));
    EXPECT_TRUE(Near(path.points[2], {6, 0, 2}));
    EXPECT_TRUE(nav().FindPath({0, 0, -5}, {0, 0, 0.6}).found) << "a goal may be right at a wall";
    EXPECT_FALSE(nav().FindPath({0, 0, -5}, {0, 0, 0}).found) << "but not inside it";
    EXPECT_ERROR(nav().FindPath({0, 0, 0}, {NAN, 0, 0}), "must be finite");
}

TEST_F(Graphs, AWalkerClimbsStairsAndRampsButNoLedge) {
    Begin(Floor() + Stairs() + Block({6, 0, 0}, {2, 0.1, 8}, "Ramp", {-30, 0, 0}) +
          Block({9, 0, 0}, {2, 0.1, 8}, "Steep", {-55, 0, 0}) + Block({-6, 0.4, 0}, {2, 0.8, 2}, "Ledge"));
    EXPECT_TRUE(nav().CanWalk({0, 0, -3}, {0, 2, 5}));
    EXPECT_TRUE(nav().CanWalk({0, 2, 5}, {0, 0, -3}));
    EXPECT_FALSE(nav().CanWalk({0, 2, 5}, {0, 0, 9})) << "too far down";
    EXPECT_TRUE(nav().CanWalk({6, 0, -3}, {6, 1.8, 3}));
    EXPECT_FALSE(nav().CanWalk({6, 0, -3}, {6, 0, 3.4})) << "that is under the ramp";
    EXPECT_FALSE(nav().CanWalk({9, 0, -3}, {9, 2.9, 2}));
    EXPECT_FALSE(nav().CanWalk({-6, 0, -3}, {-6, 0.8, 0}));
    EXPECT_TRUE(nav().CanWalk({-6, 0.8, 0}, {-6, 0, -3}));
}

TEST_F(Graphs, AWalkerNeedsGroundAndRoom) {
    Begin(Floor(20) + Block({16, -0.5, 0}, {10, 1, 10}, "Island") + Block({0, 1.5, 5}, {2, 0.2, 0.2}, "Beam") +
          Block({-5.7, 1, 0}, {1, 2, 0.05}) + Block({-4.3, 1, 0}, {1, 2, 0.05}) +
          "- {position: [0, 0.5, -5], components: {RigidBody: }}\n");
    EXPECT_FALSE(nav().CanWalk({8, 0, 0}, {13, 0, 0}));
    EXPECT_FALSE(nav().CanWalk({0, 0, 3}, {0, 0, 7}));
    EXPECT_FALSE(nav().CanWalk({-5, 0, -2}, {-5, 0, 2})) << "the gap is 0.4 m wide";
    EXPECT_TRUE(nav().CanWalk({0, 0, -3}, {0, 0, -7})) << "loose bodies do not count";
}

TEST_F(Graphs, EveryChangeCountsFromTheNextQuery) {
    folder.Write("prefabs/node.yaml", "{name: N, components: {PathNode: }}");
    Begin(Floor() + Wall() + NodesRoundWall());
    const WorldSnapshot start = world->Snapshot();
    EXPECT_EQ(Route("A", "F"), "ABCDEF");
    Named("C").SetActive(false);
    EXPECT_EQ(Route("A", "F"), "");
    EXPECT_EQ(Route("C", "D"), "");
    const Entity added = world->Spawn("node", {.position = vec3(6, 0, -1)});
    EXPECT_EQ(Route("A", "F"), "ABNDEF");
    added.Translate({0, 0, -9});
    EXPECT_EQ(Route("A", "F"), "");

    PathNode& first = *Of<PathNode>(Named("A"));
    EXPECT_EQ(Links("A"), "B");
    first.links = {Named("E")};
    EXPECT_EQ(Route("A", "F"), "AEF");
    first.links.clear();
    Run(1);
    EXPECT_EQ(Links("A"), "B");
    Named("B").Destroy();
    EXPECT_EQ(Links("A"), "");
    Named("Wall").Destroy();
    EXPECT_EQ(Route("A", "F"), "AF");

    Run(1);
    world->Restore(start);
    EXPECT_EQ(Route("A", "F"), "ABCDEF");
}

TEST_F(Graphs, QueriesFindNearestVisibleAndRandomNodes) {
    Begin(Floor() + Wall() + Node("A", {0, 0, -1}) + Node("B", {0, 0, 12}) + Node("C", {0, 0, -3}));
    const vec3 here(0, 0, 1);
    EXPECT_EQ(nav().NearestNode(here), Named("A"));
    EXPECT_EQ(nav().NearestNode({0, 0, -2}), Named("A")) << "a tie goes by entity order";
    EXPECT_EQ(nav().NearestNode({0, 0, 5000}), Named("B"));
    EXPECT_EQ(nav().NearestNode(here, 1), Entity());
    EXPECT_EQ(nav().VisibleNode(here), Named("B"));
    EXPECT_EQ(nav().VisibleNode(here, 10), Entity());
    EXPECT_EQ(Names(nav().NodesNear(here, 11)), "ACB");
    std::string drawn;
    for (int i = 0; i < 30; ++i) drawn += nav().RandomNode(here, 5).name();
    EXPECT_TRUE(Contains(drawn, "A") && Contains(drawn, "C") && !Contains(drawn, "B")) << drawn;
    EXPECT_EQ(nav().RandomNode(here, 1), Entity());
    EXPECT_ERROR(nav().NearestNode(here, -1), "a distance must be from 0");
}

TEST_F(Graphs, TheOverlayShowsEachTwoWayLinkOnce) {
    Begin(Floor() + Wall() + NodesRoundWall());
    Drawing drawing;
    const System& system = nav();
    system.DrawOverlay({.paths = false}, drawing);
    EXPECT_TRUE(drawing.lines.empty());
    system.DrawOverlay({}, drawing);
    const auto is_link = [](const DrawnLine& line) { return glm::distance(line.from, line.to) > 1; };
    EXPECT_EQ(std::ranges::count_if(drawing.lines, is_link), 5);
}

TEST_F(Graphs, AnswersFollowNodesThatComeMoveAndGoBetweenQueries) {
    folder.Write("prefabs/node.yaml", "components: {PathNode: }");
    Begin(Node("First", {0, 0, 0}));
    // On a coarse lattice, so that many are equally far.
    const auto anywhere = [&] {
        return vec3{world->RandomInt(-6, 6), world->RandomInt(0, 1), world->RandomInt(-6, 6)};
    };
    std::vector<Entity> nodes{Named("First")};
    for (int turn = 0; turn < 1500; ++turn) {
        const auto some = nodes.begin() + world->RandomInt(0, static_cast<int>(nodes.size()) - 1);
        const int action = world->RandomInt(0, 5);
        if (action == 0 && nodes.size() > 1) {
            some->Destroy();
            nodes.erase(some);
        } else if (action == 1) {
            some->set_position(anywhere());
        } else if (action == 2) {
            some->SetActive(!some->active());
        } else {
            nodes.push_back(world->Spawn("node", {.position = anywhere()}));
        }
        if (turn % 50 == 0) Run(1);

        const vec3 from = anywhere();
        const auto distance = [&](Entity node) { return glm::distance(from, node.position()); };
        std::vector<Entity> expected = nodes;
        std::erase_if(expected, [&](Entity node) { return !node.active() || distance(node) > 3; });
        std::ranges::stable_sort(expected, {}, distance);
        ASSERT_EQ(nav().NodesNear(from, 3), expected) << "in turn " << turn;
        ASSERT_EQ(nav().NearestNode(from, 3), expected.empty() ? Entity() : expected.front());
    }
}

TEST_F(Graphs, KeepTheirEdgesThroughARestoreThatLeavesNodesAndWallsAlone) {
    Begin(Floor() + Wall() + NodesRoundWall() + "- {name: Ball, position: [0, 9, 9], components: {RigidBody: }}\n");
    Named("A").Translate({0, 0, 0.1});
    EXPECT_EQ(Route("A", "F"), "ABCDEF");
    const WorldSnapshot snapshot = world->Snapshot();
    // A graph that was built afresh would not have come to this revision.
    nav::GraphKeeper& keeper = nav::GraphKeeper::Of(*world);
    keeper.Current().ForgetEdges();
    const std::uint64_t revision = keeper.Current().revision();
    Run(90);
    Named("Ball").Destroy();
    Of<PathNode>(Named("C"))->links.clear();
    Run(1);
    world->Restore(snapshot);
    EXPECT_EQ(Route("A", "F"), "ABCDEF");
    EXPECT_EQ(keeper.Current().revision(), revision);
}

TEST_F(Graphs, AreRightAfterARestoreThatUndoesOrRedoesAChange) {
    Begin(Floor() + Wall() + NodesRoundWall());
    const WorldSnapshot before = world->Snapshot();  // And before there is a graph.
    const std::vector<std::function<void()>> changes{
        [&] { Named("C").Translate({20, 0, 0}); },   [&] { Named("D").Destroy(); },
        [&] { Named("B").SetActive(false); },        [&] { Of<PathNode>(Named("A"))->links = {Named("F")}; },
        [&] { Named("Wall").Translate({0, 0, 9}); }, [&] { Named("Wall").Destroy(); },
    };
    const auto edges = [&] {
        std::string all;
        for (const Entity node : nav().NodesNear(vec3(0), 99)) all += node.name() + ":" + Links(node.name()) + " ";
        return all;
    };
    const std::string original = edges();
    for (const auto& change : changes) {
        change();
        const std::string changed = edges();
        EXPECT_NE(changed, original);
        world->Restore(before);  // While physics has yet to take a destroyed wall out.
        EXPECT_EQ(edges(), original);
        change();
        Run(1);
        const WorldSnapshot after = world->Snapshot();
        world->Restore(before);
        EXPECT_EQ(edges(), original);
        world->Restore(after);
        EXPECT_EQ(edges(), changed);
        world->Restore(before);
    }
}

}  // namespace
}  // namespace tickwork::test
