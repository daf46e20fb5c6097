#include "nav/graph.h"

#include <algorithm>
#include <numeric>

#include "tickwork/world/world.h"

namespace tickwork::nav {

Graph::Graph(World& world) : settings_(world.project().Settings<NavSettings>()), terrain_(world, settings_) {
    for (const auto& [self, node] : world.View<PathNode>()) {
        const Entity entity = self.entity();
        if (!self.active() || Find(entity)) continue;
        Watch(entity);
        if (entity.handle().slot >= by_slot_.size()) by_slot_.resize(entity.handle().slot + 1);
        by_slot_[entity.handle().slot] = size();
        nodes_.push_back({entity, entity.position(), node.links});
    }
    by_x_.resize(nodes_.size());
    std::iota(by_x_.begin(), by_x_.end(), 0);
    std::ranges::sort(by_x_, {}, [&](NodeIndex node) { return std::pair(PositionOf(node).x, node); });
}

std::optional<NodeIndex> Graph::Find(Entity entity) const {
    const std::uint32_t slot = entity.handle().slot;
    if (slot >= by_slot_.size() || EntityOf(by_slot_[slot]) != entity) return std::nullopt;
    return by_slot_[slot];
}

std::span<const Edge> Graph::EdgesOf(NodeIndex node) {
    Node& from = nodes_[node];
    if (!from.edges) from.edges = from.listed.empty() ? WalkableEdges(node) : ListedEdges(from);
    return *from.edges;
}

void Graph::ForgetEdges() {
    for (Node& node : nodes_) node.edges.reset();
}

std::vector<Edge> Graph::Near(vec3 point, float radius) const {
    const auto across = [&](NodeIndex node) { return PositionOf(node).x - point.x; };
    std::vector<Edge> near;
    for (auto next = std::ranges::lower_bound(by_x_, -radius, {}, across);
         next != by_x_.end() && across(*next) <= radius; ++next) {
        const float distance = glm::distance(point, PositionOf(*next));
        if (distance <= radius) near.push_back({*next, distance});
    }
    std::ranges::sort(near, {}, [](const Edge& edge) { return std::pair(edge.length, edge.to); });
    return near;
}

std::vector<Edge> Graph::ListedEdges(const Node& node) const {
    std::vector<Edge> edges;
    for (const Entity link : node.listed) {
        if (const std::optional<NodeIndex> to = Find(link))
            edges.push_back({*to, glm::distance(node.position, PositionOf(*to))});
    }
    return edges;
}

std::vector<Edge> Graph::WalkableEdges(NodeIndex node) const {
    constexpr float kRounding = 1.00001F;  // Nodes that are meant to be just that far apart do link.
    const vec3 from = PositionOf(node);
    std::vector<Edge> edges;
    for (const Edge& edge : Near(from, settings_.link_distance * kRounding)) {
        if (std::ssize(edges) == settings_.max_links) break;
        const vec3 to = PositionOf(edge.to);
        if (edge.to != node && std::abs(to.y - from.y) <= settings_.link_height && terrain_.CanWalk(from, to))
            edges.push_back(edge);
    }
    return edges;
}

}  // namespace tickwork::nav
