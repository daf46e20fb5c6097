#include "script/ir/flow.h"

#include <algorithm>
#include <cassert>
#include <numeric>

namespace tickwork::script::ir {

void SortBlocks(Body& body) {
    struct Visit {
        BlockId block;
        std::size_t edges_left;
    };
    std::vector<BlockId> order;
    std::vector<BlockId> new_ids(body.blocks.size(), kNone);
    std::vector<Visit> path{{0, body.blocks[0].edges.size()}};
    new_ids[0] = 0;
    while (!path.empty()) {
        Visit& visit = path.back();
        if (visit.edges_left == 0) {
            order.push_back(visit.block);
            path.pop_back();
            continue;
        }
        // The last edge is followed first, so that the target of the first comes right after its source.
        const BlockId next = body.blocks[visit.block].edges[--visit.edges_left].target;
        if (std::exchange(new_ids[next], 0) == kNone) path.push_back({next, body.blocks[next].edges.size()});
    }
    std::ranges::reverse(order);

    std::vector<Block> sorted;
    sorted.reserve(order.size());
    for (const BlockId old_id : order) {
        new_ids[old_id] = static_cast<BlockId>(sorted.size());
        sorted.push_back(std::move(body.blocks[old_id]));
    }
    for (Block& block : sorted) {
        for (Edge& edge : block.edges) edge.target = new_ids[edge.target];
    }
    body.blocks = std::move(sorted);
}

Flow::Flow(const Body& body) : starts_(body.blocks.size() + 1), nodes_(body.blocks.size()) {
    for (const Block& block : body.blocks) {
        for (const Edge& edge : block.edges) ++starts_[edge.target];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    predecessors_.resize(starts_.back());
    for (auto id = static_cast<BlockId>(body.blocks.size()); id-- > 0;) {
        for (const Edge& edge : body.blocks[id].edges) predecessors_[--starts_[edge.target]] = id;
    }
    FindDominators();
}

// An edge that leads back comes from a block that its target dominates, so one pass over the other edges is enough.
void Flow::FindDominators() {
    for (BlockId id = 1; id < nodes_.size(); ++id) {
        const std::span<const BlockId> sources = PredecessorsOf(id);
        BlockId& parent = nodes_[id].parent;
        // From the last to the first, which climbs a long chain of predecessors only once.
        for (std::size_t i = sources.size(); i-- > 0;) {
            if (sources[i] < id) parent = parent == kNone ? sources[i] : CommonDominator(parent, sources[i]);
        }
        assert(parent != kNone && "the body is sorted");
    }
    for (std::size_t id = nodes_.size() - 1; id > 0; --id) nodes_[nodes_[id].parent].size += nodes_[id].size;
    std::vector<std::uint32_t> next_child(nodes_.size(), 1);
    for (std::size_t id = 1; id < nodes_.size(); ++id) {
        Node& node = nodes_[id];
        node.preorder = next_child[node.parent];
        next_child[node.parent] += node.size;
        next_child[id] = node.preorder + 1;
    }
}

BlockId Flow::CommonDominator(BlockId a, BlockId b) const {
    while (a != b) {
        BlockId& later = a > b ? a : b;
        later = nodes_[later].parent;
    }
    return a;
}

std::vector<BlockId> Flow::DominatorPreorder() const {
    std::vector<BlockId> order(nodes_.size());
    for (BlockId id = 0; id < nodes_.size(); ++id) order[nodes_[id].preorder] = id;
    return order;
}

std::vector<std::vector<BlockId>> Flow::Frontiers() const {
    std::vector<std::vector<BlockId>> frontiers(nodes_.size());
    for (BlockId join = 1; join < nodes_.size(); ++join) {
        for (BlockId above : PredecessorsOf(join)) {
            for (; above != DominatorOf(join); above = DominatorOf(above)) {
                if (!frontiers[above].empty() && frontiers[above].back() == join) break;
                frontiers[above].push_back(join);
            }
        }
    }
    return frontiers;
}

std::vector<Loop> Flow::Loops() const {
    std::vector<Loop> loops;
    std::vector<BlockId> last_header(nodes_.size(), kNone);
    for (BlockId header = 1; header < nodes_.size(); ++header) {
        if (!IsHeader(header)) continue;
        std::vector<BlockId> blocks{header};
        last_header[header] = header;
        for (std::size_t i = 0; i < blocks.size(); ++i) {
            for (const BlockId source : PredecessorsOf(blocks[i])) {
                if (source > header && std::exchange(last_header[source], header) != header) blocks.push_back(source);
            }
        }
        std::ranges::sort(blocks);
        loops.push_back({std::move(blocks)});
    }
    return loops;
}

std::vector<std::uint32_t> Flow::LoopDepths() const {
    std::vector<std::uint32_t> depths(nodes_.size());
    for (const Loop& loop : Loops()) {
        for (const BlockId block : loop.blocks) ++depths[block];
    }
    return depths;
}

std::span<const BlockId> LiveInSearch::Find(std::span<const BlockId> writers, std::span<const BlockId> readers) {
    ++search_;
    found_.clear();
    const auto add = [this](BlockId block) {
        if (std::exchange(marks_[block].live, search_) != search_) found_.push_back(block);
    };
    for (const BlockId block : writers) marks_[block].writes = search_;
    for (const BlockId block : readers) add(block);
    for (std::size_t done = 0; done != found_.size();) {
        for (const BlockId source : flow_.PredecessorsOf(found_[done++])) {
            if (marks_[source].writes != search_) add(source);
        }
    }
    return found_;
}

}  // namespace tickwork::script::ir
