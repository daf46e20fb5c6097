#include "tickwork/nav/nav.h"

#include "base/fail.h"
#include "nav/graph_keeper.h"
#include "nav/mesh_keeper.h"
#include "nav/routes.h"
#include "physics/limits.h"
#include "tickwork/base/float_mode.h"

namespace tickwork {
namespace {

using nav::Edge;
using nav::Graph;
using nav::NodeIndex;

void CheckPoint(vec3 point) { physics::Checked(point, physics::kFarthest, "a position"); }

void CheckRange(vec3 position, float max_distance) {
    CheckPoint(position);
    physics::Checked(max_distance, 0, Navigation::kAnyDistance, "a distance");
}

/// Nothing for a node that is switched off or destroyed.
std::optional<NodeIndex> IndexOf(const Graph& graph, Entity entity) {
    if (const std::optional<NodeIndex> index = graph.Find(entity)) return index;
    if (!Of<PathNode>(entity)) Fail("{} has no PathNode", entity.path());
    return std::nullopt;
}

std::vector<Entity> EndsOf(const Graph& graph, std::span<const Edge> edges) {
    std::vector<Entity> nodes;
    for (const Edge& edge : edges) nodes.push_back(graph.EntityOf(edge.to));
    return nodes;
}

template <class Test>
Entity NearestThat(Graph& graph, vec3 position, float max_distance, Test passes) {
    CheckRange(position, max_distance);
    Entity nearest;
    graph.VisitOutwards(position, max_distance, [&](const Edge& edge) {
        if (passes(graph.PositionOf(edge.to))) nearest = graph.EntityOf(edge.to);
        return nearest == Entity();
    });
    return nearest;
}

Path PathThrough(std::vector<vec3> points) {
    double length = 0;
    for (std::size_t i = 1; i < points.size(); ++i) length += glm::distance(points[i - 1], points[i]);
    return {.found = !points.empty(), .length = static_cast<float>(length), .points = std::move(points)};
}

}  // namespace

void PathNode::OnActivate(Self self) {
    Watch(self.entity());  // Not only once there is a graph, which outlives a restore to the time before it.
    nav::GraphKeeper::Of(self.world()).Switched(self.entity());
}

void PathNode::OnDeactivate(Self self) { nav::GraphKeeper::Of(self.world()).Switched(self.entity()); }
void NavMesh::OnStart(Self self) { nav::MeshKeeper::Of(self.world()).Current(); }

Navigation::Navigation(World& world)
    : world_(world),
      graph_(std::make_unique<nav::GraphKeeper>(world)),
      mesh_(std::make_unique<nav::MeshKeeper>(world)) {}

Navigation::~Navigation() = default;

Path Navigation::FindPath(vec3 from, vec3 to) {
    const StandardFloatMode float_mode;
    CheckPoint(from);
    CheckPoint(to);
    if (nav::Mesh* mesh = mesh_->Current()) return PathThrough(mesh->FindPath(from, to));
    Graph& graph = graph_->Current();
    from = graph.terrain().Grounded(from);
    to = graph.terrain().Grounded(to);
    return PathThrough(graph.terrain().CanWalk(from, to) ? std::vector{from, to} : SmoothRoute(graph, from, to));
}

Path Navigation::FindNodePath(Entity from, Entity to) {
    const StandardFloatMode float_mode;
    Graph& graph = graph_->Current();
    const std::optional<NodeIndex> first = IndexOf(graph, from);
    const std::optional<NodeIndex> last = IndexOf(graph, to);
    if (!first || !last) return {};
    const std::vector<NodeIndex> route = Route(graph, *first, *last);
    std::vector<vec3> points;
    for (const NodeIndex node : route) points.push_back(graph.PositionOf(node));
    Path path = PathThrough(std::move(points));
    for (const NodeIndex node : route) path.nodes.push_back(graph.EntityOf(node));
    return path;
}

bool Navigation::CanWalk(vec3 from, vec3 to) {
    const StandardFloatMode float_mode;
    CheckPoint(from);
    CheckPoint(to);
    if (nav::Mesh* mesh = mesh_->Current()) return mesh->CanWalk(from, to);
    return nav::Terrain(world_, world_.project().Settings<NavSettings>()).CanWalk(from, to);
}

Entity Navigation::NearestNode(vec3 position, float max_distance) {
    const StandardFloatMode float_mode;
    return NearestThat(graph_->Places(), position, max_distance, [](vec3 /*node*/) { return true; });
}

Entity Navigation::VisibleNode(vec3 position, float max_distance) {
    const StandardFloatMode float_mode;
    Graph& graph = graph_->Places();
    return NearestThat(graph, position, max_distance,
                       [&](vec3 node) { return graph.terrain().CanSee(position, node); });
}

Entity Navigation::RandomNode(vec3 position, float max_distance) {
    const StandardFloatMode float_mode;
    const std::vector<Entity> nodes = NodesNear(position, max_distance);
    if (nodes.empty()) return {};
    return nodes[static_cast<std::size_t>(world_.RandomInt(0, static_cast<int>(nodes.size()) - 1))];
}

std::vector<Entity> Navigation::NodesNear(vec3 position, float max_distance) {
    const StandardFloatMode float_mode;
    CheckRange(position, max_distance);
    Graph& graph = graph_->Places();
    std::vector<Entity> nodes;
    graph.VisitOutwards(position, max_distance, [&](const Edge& edge) {
        nodes.push_back(graph.EntityOf(edge.to));
        return true;
    });
    return nodes;
}

std::vector<Entity> Navigation::LinksOf(Entity node) {
    const StandardFloatMode float_mode;
    Graph& graph = graph_->Current();
    const std::optional<NodeIndex> index = IndexOf(graph, node);
    return index ? EndsOf(graph, graph.EdgesOf(*index)) : std::vector<Entity>();
}

void Navigation::Run(Stage stage) {
    if (stage == Stage::BetweenFrames) graph_->EndFrame();
}

void Navigation::Moved(Entity entity) { graph_->Moved(entity); }

Value Navigation::Save(const StateScope& scope) {
    if (!scope.whole_world) graph_->Drop();  // A suspended chunk goes without callbacks.
    return {};
}

void Navigation::Load(const Value& /*state*/, const StateScope& scope) {
    graph_->Drop();
    if (scope.whole_world) {
        for (const auto& [self, node] : world_.View<const PathNode>()) Watch(self.entity());
    }
    for (const Entity entity : scope.entities) {
        if (Of<PathNode>(entity)) Watch(entity);
    }
}

void Navigation::Restore(const SystemSnapshot* /*from*/, const Restoration& restoration) {
    graph_->Restored(restoration);
}

}  // namespace tickwork
