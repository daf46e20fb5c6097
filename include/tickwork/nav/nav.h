#pragma once

#include <memory>
#include <vector>

#include "tickwork/world/registry.h"

namespace tickwork {

namespace nav {
class GraphKeeper;
class MeshKeeper;
}  // namespace nav

/// The `nav` section of tickwork.yaml: the walker that paths are made for, and how nodes link up. In metres.
struct NavSettings {
    float radius = 0.3F;
    float height = 1.8F;
    float step_height = 0.4F;
    float max_slope = 50;  ///< Degrees.
    float max_drop = 1;    ///< The highest ledge that it walks off. A NavMesh has no drops.
    float link_distance = 5;
    float link_height = 2;  ///< Between the ends of a link.
    int max_links = 32;     ///< Of one node; the nearest are kept.
};

/// A point of the graph, on the floor. Do not keep a pointer to one past the end of a frame.
struct PathNode {
    /// One-way. Without any, it links to the nodes nearby that a walker can reach in a straight line.
    std::vector<Entity> links;

    static void OnActivate(Self self);
    static void OnDeactivate(Self self);
};

/// Makes paths follow a mesh that is baked from the static bodies. The first active one counts.
struct NavMesh {
    float cell_size = 0.15F;  ///< Metres.
    float cell_height = 0.1F;
    vec3 size{0};  ///< Of a box about the entity beyond which it need not reach; 0 is no limit on that axis.

    /// Bakes, so that the first query need not.
    static void OnStart(Self self);
};

struct Path {
    bool found = false;
    float length = 0;           ///< Metres.
    std::vector<vec3> points;   ///< Both ends included; none if it was not found.
    std::vector<Entity> nodes;  ///< From FindNodePath: the node at each point.
};

/// `world.System<Navigation>()`, and `nav` in scripts. Every answer is for the nodes and static bodies as they are at
/// the call. Of equally near nodes, the first in entity order comes first. A point that is not finite throws Error.
class Navigation final : public System {
public:
    static constexpr float kAnyDistance = 1e9F;

    explicit Navigation(World& world);
    ~Navigation() override;

    /// The straight line if it is free, or else a smoothed way over the NavMesh or, without one, the nodes.
    Path FindPath(vec3 from, vec3 to);
    /// The shortest route along the links. Throws Error for an entity without a PathNode.
    Path FindNodePath(Entity from, Entity to);
    /// Whether a walker gets there in a straight line, past static bodies and over their ground.
    bool CanWalk(vec3 from, vec3 to);

    // These give active nodes, or none.
    Entity NearestNode(vec3 position, float max_distance = kAnyDistance);
    /// The nearest that no static body hides from an eye at the walker's height above `position`.
    Entity VisibleNode(vec3 position, float max_distance = kAnyDistance);
    /// Draws from the world's seed.
    Entity RandomNode(vec3 position = vec3(0), float max_distance = kAnyDistance);
    /// Nearest first.
    std::vector<Entity> NodesNear(vec3 position, float max_distance);
    /// Where a node's edges lead, be they listed or found.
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

/// Registers PathNode, NavMesh, `nav` and its settings, after physics. StandardTypes() has them already.
void AddNavigation(Registry& types);

}  // namespace tickwork
