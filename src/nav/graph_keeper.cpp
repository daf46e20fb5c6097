#include "nav/graph_keeper.h"

#include <algorithm>

#include "physics/for_modules.h"
#include "tickwork/world/world.h"
#include "world/runtime.h"

namespace tickwork::nav {

Graph& GraphKeeper::Current() {
    if (graph_ && (LinksChanged() || NodeDied())) Drop();
    if (!graph_) {
        const detail::Scoped building(building_, true);
        graph_.emplace(world_);
    }
    const std::uint64_t revision = physics::StaticRevision(world_);
    if (std::exchange(static_revision_, revision) != revision) graph_->ForgetEdges();
    return *graph_;
}

void GraphKeeper::Moved(Entity entity) {
    if (graph_ && graph_->Find(entity)) Drop();
}

void GraphKeeper::Reached(Self node) {
    if (building_) return;
    reached_.push_back(node.component());
    if (reached_.size() <= (2 * distinct_reached_) + 64) return;
    std::ranges::sort(reached_, {},
                      [](const Component& each) { return std::pair(each.owner_handle().slot, each.key_symbol()); });
    reached_.erase(std::ranges::unique(reached_).begin(), reached_.end());
    distinct_reached_ = reached_.size();
}

void GraphKeeper::EndFrame() {
    if (graph_ && LinksChanged()) Drop();
    reached_.clear();
    distinct_reached_ = 0;
}

bool GraphKeeper::LinksChanged() const {
    return std::ranges::any_of(reached_, [&](const Component& node) {
        const std::optional<NodeIndex> index = physics::IsOn(node) ? graph_->Find(node.entity()) : std::nullopt;
        return index && physics::Peek<PathNode>(node).links != graph_->ListedLinksOf(*index);
    });
}

/// It is gone at once, but its OnDeactivate comes at the end of the frame.
bool GraphKeeper::NodeDied() const {
    return std::ranges::any_of(physics::Doomed(world_), [&](Entity entity) {
        return graph_->Find(entity) && (!entity.alive() || !tickwork::Of<PathNode>(entity));
    });
}

}  // namespace tickwork::nav
