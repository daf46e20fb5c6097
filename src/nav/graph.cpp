#include "nav/graph.h"

#include <algorithm>

#include "physics/access.h"
#include "tickwork/world/world.h"
#include "world/modules.h"

namespace tickwork::nav {
namespace {

/// The entity's first PathNode that is active and has been told so, or null.
const PathNode* ActiveNodeOf(Entity entity) {
    using detail::Header;
    if (!entity.alive()) return nullptr;
    for (const Self self : detail::All(entity, detail::TypeFor(entity.world(), detail::KeyOf<PathNode>()))) {
        if (detail::HeaderOf(self).Is(Header::kAlive | Header::kActive | Header::kOpen))
            return &physics::Peek<PathNode>(self);
    }
    return nullptr;
}

}  // namespace

Graph::Graph(World& world) : settings_(world.project().Settings<NavSettings>()), terrain_(world, settings_) {
    for (const auto& [self, node] : world.View<const PathNode>()) Update(self.entity());
}

void Graph::Invalidate(Entity entity) {
    invalid_.push_back(entity);
    // Nodes may move for ever without a query.
    if (invalid_.size() <= (2 * distinct_invalid_) + 64) return;
    std::ranges::sort(invalid_, {},
                      [](Entity each) { return std::pair(each.handle().slot, each.handle().generation); });
    invalid_.erase(std::ranges::unique(invalid_).begin(), invalid_.end());
    std::erase_if(invalid_, [&](Entity each) { return !each.alive() && !Find(each); });
    distinct_invalid_ = invalid_.size();
}

void Graph::InvalidateDifferent(const World& world) {
    for (const auto& [index, node] : nodes_) {
        if (IsOutdated(index)) Invalidate(node.entity);
    }
    for (const auto& [self, node] : world.View<const PathNode>()) {
        if (self.active() && !Find(self.entity())) Invalidate(self.entity());
    }
}

void Graph::Update() {
    for (const Entity entity : std::exchange(invalid_, {})) Update(entity);
    distinct_invalid_ = 0;
}

void Graph::Update(Entity entity) {
    const NodeIndex index = entity.handle().slot;
    const PathNode* fields = ActiveNodeOf(entity);
    if (fields == nullptr) {
        if (Find(entity)) Erase(index);
        return;
    }
    if (nodes_.contains(index)) Erase(index);  // Itself, or the entity that had its slot.
    const Node& node = nodes_[index] = {.entity = entity, .position = entity.position(), .listed = fields->links};
    places_.Insert(index, node.position);
    ForgetEdges();
}

void Graph::Erase(NodeIndex node) {
    places_.Erase(node, PositionOf(node));
    nodes_.erase(node);
    ForgetEdges();
}

std::vector<NodeIndex> Graph::Nodes() const {
    std::vector<NodeIndex> all;
    all.reserve(nodes_.size());
    for (const auto& [index, node] : nodes_) all.push_back(index);
    std::ranges::sort(all, {}, [&](NodeIndex node) { return OrderOf(node); });
    return all;
}

std::uint32_t Graph::OrderOf(NodeIndex node) const { return physics::OrderOf(EntityOf(node)); }

std::optional<NodeIndex> Graph::Find(Entity entity) const {
    const auto found = nodes_.find(entity.handle().slot);
    if (found == nodes_.end() || found->second.entity != entity) return std::nullopt;
    return found->first;
}

bool Graph::IsOutdated(NodeIndex node) const {
    const PathNode* fields = ActiveNodeOf(EntityOf(node));
    return fields == nullptr || fields->links != nodes_.at(node).listed;
}

std::span<const Edge> Graph::EdgesOf(NodeIndex node) {
    Node& from = nodes_.at(node);
    if (std::exchange(from.revision, revision_) != revision_)
        from.edges = from.listed.empty() ? WalkableEdges(node) : ListedEdges(from);
    return from.edges;
}

void Graph::VisitOutwards(vec3 point, float max_distance, const std::function<bool(const Edge&)>& visit) {
    const auto order = [&](NodeIndex node) { return OrderOf(node); };
    places_.VisitOutwards(point, max_distance, order, [&](NodeIndex node, float distance) {
        if (ActiveNodeOf(EntityOf(node)) != nullptr) return visit({node, distance});
        // A destroyed node is gone at once, but its OnDeactivate comes at the end of the frame.
        if (!EntityOf(node).alive()) Invalidate(EntityOf(node));
        return true;
    });
}

std::vector<Edge> Graph::ListedEdges(const Node& node) const {
    std::vector<Edge> edges;
    for (const Entity link : node.listed) {
        if (const std::optional<NodeIndex> to = Find(link))
            edges.push_back({*to, glm::distance(node.position, PositionOf(*to))});
    }
    return edges;
}

std::vector<Edge> Graph::WalkableEdges(NodeIndex node) {
    constexpr float kRounding = 1.00001F;  // Nodes that are meant to be just that far apart do link.
    const vec3 from = PositionOf(node);
    std::vector<Edge> edges;
    VisitOutwards(from, settings_.link_distance * kRounding, [&](const Edge& edge) {
        if (std::ssize(edges) == settings_.max_links) return false;
        const vec3 to = PositionOf(edge.to);
        if (edge.to != node && std::abs(to.y - from.y) <= settings_.link_height && terrain_.CanWalk(from, to))
            edges.push_back(edge);
        return true;
    });
    return edges;
}

}  // namespace tickwork::nav
