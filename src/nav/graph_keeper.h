#pragma once

#include <optional>
#include <vector>

#include "nav/graph.h"
#include "tickwork/world/world.h"

namespace tickwork::nav {

/// Keeps a world's Graph for as long as it is true.
class GraphKeeper {
public:
    explicit GraphKeeper(World& world) : world_(world) {}
    static GraphKeeper& Of(const World& world) { return *world.System<Navigation>().graph_; }

    /// Valid until the world changes.
    Graph& Current();

    void Drop() { graph_.reset(); }
    void Moved(Entity entity);
    /// The node's `links` may change until the frame ends.
    void Reached(Self node);
    void EndFrame();

private:
    [[nodiscard]] bool LinksChanged() const;
    [[nodiscard]] bool NodeDied() const;

    World& world_;
    std::optional<Graph> graph_;
    std::uint64_t static_revision_ = 0;
    bool building_ = false;
    std::vector<Component> reached_;
    std::size_t distinct_reached_ = 0;  ///< When the list was last rid of repeats.
};

}  // namespace tickwork::nav
