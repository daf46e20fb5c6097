#include "nav/graph_keeper.h"

#include <algorithm>

#include "physics/for_modules.h"
#include "tickwork/world/world.h"
#include "world/modules.h"

namespace tickwork::nav {

Graph& GraphKeeper::Places() {
    detail::RequireOrdered(world_);
    if (!graph_) graph_.emplace(world_);
    graph_->Update();
    return *graph_;
}

Graph& GraphKeeper::Current() {
    detail::RequireOrdered(world_);
    if (graph_) {
        CheckReached();
        for (const Entity entity : physics::PendingDestruction(world_)) Check(entity);
    }
    Graph& graph = Places();
    const std::uint64_t revision = physics::StaticRevision(world_);
    if (std::exchange(static_revision_, revision) != revision) graph.ForgetEdges();
    return graph;
}

void GraphKeeper::Switched(Entity entity) {
    if (graph_) graph_->Invalidate(entity);
}

void GraphKeeper::Moved(Entity entity) {
    if (graph_ && graph_->Find(entity)) graph_->Invalidate(entity);
}

void GraphKeeper::Reached(Self node) {
    reached_.push_back(node.component());
    if (reached_.size() <= (2 * distinct_reached_) + 64) return;
    std::ranges::sort(reached_, {},
                      [](const Component& each) { return std::pair(each.owner_handle().slot, each.key_symbol()); });
    reached_.erase(std::ranges::unique(reached_).begin(), reached_.end());
    distinct_reached_ = reached_.size();
}

void GraphKeeper::EndFrame() {
    if (graph_) CheckReached();
    reached_.clear();
    distinct_reached_ = 0;
}

void GraphKeeper::Restored(const Restoration& restoration) {
    if (!graph_) return;
    for (const Entity entity : restoration.entities().moved) Moved(entity);
    if (restoration.Touched<PathNode>()) graph_->InvalidateDifferent(world_);
}

void GraphKeeper::CheckReached() {
    for (const Component& node : reached_) {
        if (physics::IsOn(node)) Check(node.entity());
    }
}

void GraphKeeper::Check(Entity entity) {
    const std::optional<NodeIndex> node = graph_->Find(entity);
    if (node && graph_->IsOutdated(*node)) graph_->Invalidate(entity);
}

}  // namespace tickwork::nav
