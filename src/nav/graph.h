#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "nav/terrain.h"

namespace tickwork::nav {

/// Counts the active nodes in entity order.
using NodeIndex = std::uint32_t;

struct Edge {
    NodeIndex to = 0;
    float length = 0;
};

/// The active nodes of one moment. A node's edges are worked out when they are first asked for, from nothing but the
/// nodes and the static bodies, so it makes no difference when that is.
class Graph {
public:
    explicit Graph(World& world);

    [[nodiscard]] NodeIndex size() const { return static_cast<NodeIndex>(nodes_.size()); }
    [[nodiscard]] Entity EntityOf(NodeIndex node) const { return nodes_[node].entity; }
    [[nodiscard]] vec3 PositionOf(NodeIndex node) const { return nodes_[node].position; }
    [[nodiscard]] const std::vector<Entity>& ListedLinksOf(NodeIndex node) const { return nodes_[node].listed; }
    [[nodiscard]] std::optional<NodeIndex> Find(Entity entity) const;

    std::span<const Edge> EdgesOf(NodeIndex node);
    /// For when the static bodies have changed.
    void ForgetEdges();

    /// From a point to each node within `radius`, nearest first.
    [[nodiscard]] std::vector<Edge> Near(vec3 point, float radius) const;
    /// Calls `visit(Edge)` in the same order until it returns false, and looks no further afield than it must.
    template <class Visit>
    void VisitOutwards(vec3 point, float max_distance, Visit visit) const {
        std::size_t seen = 0;
        for (float radius = settings_.link_distance + 1; seen < nodes_.size(); radius *= 2) {
            const std::vector<Edge> near = Near(point, std::min(radius, max_distance));
            for (; seen < near.size(); ++seen) {
                if (!visit(near[seen])) return;
            }
            if (radius >= max_distance) return;
        }
    }

    [[nodiscard]] const NavSettings& settings() const { return settings_; }
    [[nodiscard]] const Terrain& terrain() const { return terrain_; }

private:
    struct Node {
        Entity entity;
        vec3 position{0};
        std::vector<Entity> listed;
        std::optional<std::vector<Edge>> edges;
    };

    [[nodiscard]] std::vector<Edge> ListedEdges(const Node& node) const;
    [[nodiscard]] std::vector<Edge> WalkableEdges(NodeIndex node) const;

    const NavSettings& settings_;
    Terrain terrain_;
    std::vector<Node> nodes_;
    std::vector<NodeIndex> by_x_;
    std::vector<NodeIndex> by_slot_;  ///< By the slot of the entity's handle. Other entities' entries mean nothing.
};

}  // namespace tickwork::nav
