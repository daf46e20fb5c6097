#include "nav/graph_keeper.h"
#include "tickwork/nav/nav.h"
#include "tickwork/world/world.h"

namespace tickwork {

void AddNavigation(Registry& types) {
    constexpr const char* kMaxDistance = "max_distance = 1e9";
    // clang-format off
    types.Settings<NavSettings>("NavSettings", "nav")
        .Description("The walker that paths are made for, and how nodes link up")
        .Field("radius", &NavSettings::radius).Range(0.01, 10).Description("Of the walker, in metres")
        .Field("height", &NavSettings::height).Range(0.02, 100).Description("Of the walker, in metres")
        .Field("step_height", &NavSettings::step_height).Range(0, 100).Description("Metres that it steps up")
        .Field("max_slope", &NavSettings::max_slope).Range(0, 89).Description("Degrees that it walks up")
        .Field("max_drop", &NavSettings::max_drop).Range(0, 1000)
            .Description("Metres of the highest ledge that it walks off, without a NavMesh")
        .Field("link_distance", &NavSettings::link_distance).Range(0, 10'000)
            .Description("Metres within which a node without links finds its own")
        .Field("link_height", &NavSettings::link_height).Range(0, 10'000)
            .Description("Metres that such a link may rise or fall")
        .Field("max_links", &NavSettings::max_links).Range(0, 10'000)
            .Description("How many such links a node keeps, nearest first");

    types.Component<PathNode>("PathNode").Category("Navigation").Description("A point of the graph, on the floor")
        .Field("links", &PathNode::links)
            .Description("One-way. Without any, it links to the nodes nearby that can be walked to in a straight line")
        .OnReached([](Self self) { nav::GraphKeeper::Of(self.world()).Reached(self); });

    types.Component<NavMesh>("NavMesh").Category("Navigation")
        .Description("Makes paths follow a mesh that is baked from the static bodies")
        .Field("cell_size", &NavMesh::cell_size).Range(0.02, 10)
            .Description("Metres. Smaller cells find narrower gaps and bake more slowly")
        .Field("cell_height", &NavMesh::cell_height).Range(0.01, 10).Description("Metres")
        .Field("size", &NavMesh::size).Range(0, Navigation::kAnyDistance)
            .Description("Of a box about the entity beyond which it need not reach; 0 is no limit on that axis");

    types.Struct<Path>("Path").Description("A way from one place to another")
        .Field("found", &Path::found).Description("Whether it goes the whole way; if not, it is empty")
        .Field("length", &Path::length).Description("Metres")
        .Field("points", &Path::points).Description("Both ends included")
        .Field("nodes", &Path::nodes).Description("From FindNodePath: the node at each point");

    types.System<Navigation>("Navigation", "nav").Description("Finds paths and nodes")
        .Method("FindPath", &Navigation::FindPath, {"from", "to"})
            .Description("The straight line if it is free, or else a smoothed way over the NavMesh or the nodes")
        .Method("FindNodePath", &Navigation::FindNodePath, {"from", "to"})
            .Description("The shortest route along the links")
        .Method("CanWalk", &Navigation::CanWalk, {"from", "to"})
            .Description("Whether a walker gets there in a straight line")
        .Method("NearestNode", &Navigation::NearestNode, {"position", kMaxDistance}).Description("Or none")
        .Method("VisibleNode", &Navigation::VisibleNode, {"position", kMaxDistance})
            .Description("The nearest that no static body hides from a walker there, or none")
        .Method("RandomNode", &Navigation::RandomNode, {"position = vec3()", kMaxDistance})
            .Description("Drawn from the world's seed, or none")
        .Method("NodesNear", &Navigation::NodesNear, {"position", "max_distance"}).Description("Nearest first")
        .Method("LinksOf", &Navigation::LinksOf, {"node"})
            .Description("Where a node's edges lead, be they listed or found");
    // clang-format on
}

}  // namespace tickwork
