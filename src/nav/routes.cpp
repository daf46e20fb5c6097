#include "nav/routes.h"

#include <algorithm>
#include <limits>
#include <queue>
#include <tuple>
#include <unordered_map>

namespace tickwork::nav {
namespace {

constexpr NodeIndex kNoNode = std::numeric_limits<NodeIndex>::max();

/// A*, from whichever of the `entries` to whichever of the `exits` makes the shortest way to `goal`.
std::vector<NodeIndex> Search(Graph& graph, std::span<const Edge> entries, std::span<const Edge> exits, vec3 goal) {
    struct Visit {
        double cost = std::numeric_limits<double>::infinity();
        NodeIndex previous = kNoNode;
        bool done = false;
    };
    using Candidate = std::tuple<double, std::uint32_t, NodeIndex>;  // Equal estimates go by entity order.
    std::unordered_map<NodeIndex, Visit> visits;                     // The goal is kNoNode.
    std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> open;
    const auto offer = [&](NodeIndex node, NodeIndex previous, double cost) {
        Visit& visit = visits[node];
        if (visit.done || cost >= visit.cost) return;
        visit = {cost, previous};
        if (node == kNoNode) {
            open.emplace(cost, kNoNode, node);
        } else {
            open.emplace(cost + glm::distance(graph.PositionOf(node), goal), graph.OrderOf(node), node);
        }
    };

    for (const Edge& entry : entries) offer(entry.to, kNoNode, entry.length);
    while (!open.empty() && std::get<2>(open.top()) != kNoNode) {
        const NodeIndex node = std::get<2>(open.top());
        open.pop();
        Visit& visit = visits[node];
        if (std::exchange(visit.done, true)) continue;
        if (const auto exit = std::ranges::find(exits, node, &Edge::to); exit != exits.end())
            offer(kNoNode, node, visit.cost + exit->length);
        for (const Edge& edge : graph.EdgesOf(node)) offer(edge.to, node, visit.cost + edge.length);
    }

    std::vector<NodeIndex> route;
    for (NodeIndex node = visits[kNoNode].previous; node != kNoNode; node = visits[node].previous)
        route.push_back(node);
    std::ranges::reverse(route);
    return route;
}

/// Where a point joins the graph: the nearest nodes for which `joins(position)` holds, however far off they are.
template <class Joins>
std::vector<Edge> Gates(Graph& graph, vec3 point, Joins joins) {
    constexpr std::size_t kEnoughNearby = 8;
    constexpr std::size_t kEnoughFarOff = 3;
    constexpr int kMostTries = 64;
    std::vector<Edge> gates;
    int tries = 0;
    graph.VisitOutwards(point, Navigation::kAnyDistance, [&](const Edge& edge) {
        const bool nearby = edge.length <= graph.settings().link_distance;
        if (gates.size() >= (nearby ? kEnoughNearby : kEnoughFarOff)) return false;
        if (joins(graph.PositionOf(edge.to))) gates.push_back(edge);
        return nearby || ++tries < kMostTries;
    });
    return gates;
}

/// Leaves out the points that a straight walk can skip. It gallops, so that a long open stretch takes few tries.
std::vector<vec3> CutCorners(const Terrain& terrain, const std::vector<vec3>& points) {
    std::vector<vec3> kept{points.front()};
    for (std::size_t reached = 0; reached + 1 < points.size();) {
        ++reached;  // A link needs no test, and a listed one might fail it.
        std::size_t blocked = points.size();
        for (std::size_t stride = 1; reached + 1 < blocked; stride *= 2) {
            const std::size_t next = reached + std::min(stride, (blocked - reached) / 2);
            (terrain.CanWalk(kept.back(), points[next]) ? reached : blocked) = next;
        }
        kept.push_back(points[reached]);
    }
    return kept;
}

}  // namespace

std::vector<NodeIndex> Route(Graph& graph, NodeIndex from, NodeIndex to) {
    const Edge entry{from};
    const Edge exit{to};
    return Search(graph, {&entry, 1}, {&exit, 1}, graph.PositionOf(to));
}

std::vector<vec3> SmoothRoute(Graph& graph, vec3 from, vec3 to) {
    const Terrain& terrain = graph.terrain();
    const std::vector<Edge> exits = Gates(graph, to, [&](vec3 node) { return terrain.CanWalk(node, to); });
    if (exits.empty()) return {};
    const std::vector<Edge> entries = Gates(graph, from, [&](vec3 node) { return terrain.CanWalk(from, node); });
    const std::vector<NodeIndex> route = Search(graph, entries, exits, to);
    if (route.empty()) return {};

    std::vector<vec3> points{from};
    for (const NodeIndex node : route) points.push_back(graph.PositionOf(node));
    points.push_back(to);
    return CutCorners(terrain, points);
}

}  // namespace tickwork::nav
