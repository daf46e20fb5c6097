#pragma once

#include <optional>
#include <vector>

#include "nav/graph.h"
#include "tickwork/world/world.h"

namespace tickwork::nav {

/// Keeps a world's Graph true.
class GraphKeeper {
public:
    explicit GraphKeeper(World& world) : world_(world) {}
    static GraphKeeper& Of(const World& world) { return *world.System<Navigation>().graph_; }

    /// Valid until the world changes.
    Graph& Current();
    /// The same for VisitOutwards alone. Its edges may be out of date, and it costs only what has changed.
    Graph& Places();

    void Drop() { graph_.reset(); }
    /// One of its PathNodes was activated or deactivated.
    void Switched(Entity entity);
    void Moved(Entity entity);
    /// The node's `links` may change until the frame ends.
    void Reached(Self node);
    void EndFrame();
    /// Keeps the graph, and its edges too unless a node is different now.
    void Restored(const Restoration& restoration);

private:
    void CheckReached();
    void Check(Entity entity);

    World& world_;
    std::optional<Graph> graph_;
    std::uint64_t static_revision_ = 0;
    std::vector<Component> reached_;
    std::size_t distinct_reached_ = 0;  ///< When the list was last rid of repeats.
};

}  // namespace tickwork::nav
