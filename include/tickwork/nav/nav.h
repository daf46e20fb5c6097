#pragma once

#include <memory>
#include <vector>

#include "tickwork/world/registry.h"

namespace tickwork {

namespace nav {
class GraphKeeper;
class MeshKeeper;
}  // namespace nav

/// The `nav` section of tickwork.yaml. It gives the size of the walker that all paths are made for, and limits the
/// links that nodes find for themselves. Lengths are in metres.
struct NavSettings {
    float radius = 0.3F;
    float height = 1.8F;
    float step_height = 0.4F;  ///< The highest ledge that the walker climbs.
    float max_slope = 50;      ///< The steepest ground that it walks on, in degrees.
    float max_drop = 1;        ///< The highest ledge that it walks off. A NavMesh has no drops.
    float link_distance = 5;   ///< How far a node looks for others to link to.
    float link_height = 2;     ///< The greatest difference in height between the ends of a link.
    int max_links = 32;        ///< The most links that one node finds. The nearest are kept.
};

/// A component that marks a place on the floor that paths may go through. Do not keep a pointer to one past the end of
/// a frame.
struct PathNode {
    /// The nodes that a walker can go to from here. Such a link is one-way, and is not checked. If the list is empty,
    /// the node links itself to those nearby that a walker can reach in a straight line.
    std::vector<Entity> links;

    static void OnActivate(Self self);
    static void OnDeactivate(Self self);
};

/// A component that makes paths follow a map of the walkable ground, so that a level needs no nodes. The map is baked
/// from the static bodies, and follows their changes. If several are active, only the first counts.
struct NavMesh {
    float cell_size = 0.15F;   ///< The width of a cell of the grid that it is baked on, in metres.
    float cell_height = 0.1F;  ///< The height of such a cell, in metres.
    /// The size of a box about the entity, beyond which the mesh need not reach. 0 is no limit on that axis.
    vec3 size{0};

    /// Bakes the mesh, so that the first query does not have to.
    static void OnStart(Self self);
};

/// The result of a search. There are no partial paths: if the goal cannot be reached, `found` is false.
struct Path {
    bool found = false;
    float length = 0;           ///< Metres.
    std::vector<vec3> points;   ///< Its corners in the world, with both ends. It is empty if none was found.
    std::vector<Entity> nodes;  ///< The node at each point. Only FindNodePath fills this in.
};

/// Finds paths round the static bodies of a level. It is `nav` in scripts, and `world.System<Navigation>()` in C++. To
/// have an entity walk a path, use a PathFinder. See docs/navigation.md.
///
/// Every answer is for the nodes and static bodies as they are at the time of the call. Those count only once they are
/// active, so do not ask before OnStart. Of equally near nodes, the first in entity order comes first. Distances are in
/// metres. A point that is not finite, or a negative distance, throws Error.
class Navigation final : public System {
public:
    static constexpr float kAnyDistance = 1e9F;

    explicit Navigation(World& world);
    ~Navigation() override;

    /// Returns a path between two places in the world. It is the straight line if that is free, and otherwise a
    /// smoothed way over the NavMesh or, if there is none, over the nodes.
    Path FindPath(vec3 from, vec3 to);
    /// Returns the shortest path along the links from one node to another, without smoothing. None is found if either
    /// node is switched off. Throws Error for an entity without a PathNode.
    Path FindNodePath(Entity from, Entity to);
    /// Returns whether a walker gets there in a straight line, with room beside the static bodies and ground under it.
    bool CanWalk(vec3 from, vec3 to);

    // These find only active nodes within `max_distance` of `position`. The first three return none if there is none.
    Entity NearestNode(vec3 position, float max_distance = kAnyDistance);
    /// Returns the nearest node that no static body hides from an eye at the walker's height above `position`.
    Entity VisibleNode(vec3 position, float max_distance = kAnyDistance);
    /// Picks a node with the world's random numbers.
    Entity RandomNode(vec3 position = vec3(0), float max_distance = kAnyDistance);
    /// Returns all such nodes, nearest first.
    std::vector<Entity> NodesNear(vec3 position, float max_distance);
    /// Returns the nodes that a node's links lead to, whether it lists them or found them itself. Throws Error for an
    /// entity without a PathNode.
    std::vector<Entity> LinksOf(Entity node);

private:
    friend class nav::GraphKeeper;
    friend class nav::MeshKeeper;

    void Run(Stage stage) override;
    void Moved(Entity entity) override;
    void DrawOverlay(const OverlayKinds& kinds, Drawing& drawing) const override;
    Value Save(const StateScope& scope) override;
    void Load(const Value& state, const StateScope& scope) override;
    void Restore(const SystemSnapshot* from, const Restoration& restoration) override;

    World& world_;
    // Both are caches, which a save leaves out.
    std::unique_ptr<nav::GraphKeeper> graph_;
    std::unique_ptr<nav::MeshKeeper> mesh_;
};

/// Registers PathNode, NavMesh, `nav` and its settings. Call it after AddPhysics. StandardTypes() has them already.
void AddNavigation(Registry& types);

}  // namespace tickwork
