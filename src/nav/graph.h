#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "nav/octree.h"
#include "nav/terrain.h"

namespace tickwork::nav {

/// The slot of a node's entity handle: for finding, and never for an order.
using NodeIndex = std::uint32_t;

struct Edge {
    NodeIndex to = 0;
    float length = 0;
};

/// The active nodes, kept up to date one at a time. A node's edges are worked out when they are first asked for, from
/// nothing but the nodes and the static bodies, so it makes no difference when that is.
class Graph {
public:
    explicit Graph(World& world);

    /// Notes that the entity may have become a node, ceased to be one, moved or changed its links.
    void Invalidate(Entity entity);
    /// The same for each entity that has become a node, ceased to be one or changed its links without notice.
    void InvalidateDifferent(const World& world);
    /// Catches up with those.
    void Update();
    /// For when the static bodies have changed.
    void ForgetEdges() { ++revision_; }
    /// Rises whenever the edges must be worked out again.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

    /// In entity order.
    [[nodiscard]] std::vector<NodeIndex> Nodes() const;
    [[nodiscard]] Entity EntityOf(NodeIndex node) const { return nodes_.at(node).entity; }
    /// A key to sort by for entity order.
    [[nodiscard]] std::uint32_t OrderOf(NodeIndex node) const;
    [[nodiscard]] vec3 PositionOf(NodeIndex node) const { return nodes_.at(node).position; }
    [[nodiscard]] std::optional<NodeIndex> Find(Entity entity) const;
    /// Whether a node's entity has lost its PathNode or changed its links since the graph last looked.
    [[nodiscard]] bool IsOutdated(NodeIndex node) const;

    std::span<const Edge> EdgesOf(NodeIndex node);

    /// Calls `visit` with the way from a point to each node, nearest first, until it returns false.
    void VisitOutwards(vec3 point, float max_distance, const std::function<bool(const Edge&)>& visit);

    [[nodiscard]] const NavSettings& settings() const { return settings_; }
    [[nodiscard]] const Terrain& terrain() const { return terrain_; }

private:
    struct Node {
        Entity entity;
        vec3 position{0};
        std::vector<Entity> listed;
        std::vector<Edge> edges;
        std::uint64_t revision = 0;  ///< Of the graph, when `edges` were found.
    };

    void Update(Entity entity);
    void Erase(NodeIndex node);
    [[nodiscard]] std::vector<Edge> ListedEdges(const Node& node) const;
    std::vector<Edge> WalkableEdges(NodeIndex node);

    const NavSettings& settings_;
    Terrain terrain_;
    std::unordered_map<NodeIndex, Node> nodes_;
    Octree places_;
    std::vector<Entity> invalid_;       ///< With repeats, and entities that have been released since.
    std::size_t distinct_invalid_ = 0;  ///< When that list was last rid of both.
    std::uint64_t revision_ = 1;
};

}  // namespace tickwork::nav
