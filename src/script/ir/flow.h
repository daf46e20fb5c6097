#pragma once

// The shape of a body's control flow.

#include <span>
#include <vector>

#include "script/ir/module.h"

namespace tickwork::script::ir {

/// Drops the blocks that cannot be reached, and puts the rest in reverse postorder.
void SortBlocks(Body& body);

/// The blocks from which control can come back to a block that dominates them.
struct Loop {
    std::vector<BlockId> blocks;  ///< In order, so the header is first. Those of inner loops are included.

    [[nodiscard]] BlockId header() const { return blocks.front(); }
};

/// Predecessors and dominators of a sorted body. It holds until an edge changes.
class Flow {
public:
    explicit Flow(const Body& body);

    /// In order, and once for each edge.
    [[nodiscard]] std::span<const BlockId> PredecessorsOf(BlockId block) const {
        return std::span(predecessors_).subspan(starts_[block], starts_[block + 1] - starts_[block]);
    }
    /// Whether an edge leads back to it.
    [[nodiscard]] bool IsHeader(BlockId block) const { return block != 0 && PredecessorsOf(block).back() >= block; }
    /// The nearest other block that lies on every path to it.
    [[nodiscard]] BlockId DominatorOf(BlockId block) const { return nodes_[block].parent; }
    /// A block dominates itself.
    [[nodiscard]] bool Dominates(BlockId above, BlockId below) const {
        return nodes_[below].preorder - nodes_[above].preorder < nodes_[above].size;
    }
    /// Each block before those that it dominates, and those without a gap.
    [[nodiscard]] std::vector<BlockId> DominatorPreorder() const;

    /// For each block, the joins that it leads to and does not strictly dominate.
    [[nodiscard]] std::vector<std::vector<BlockId>> Frontiers() const;
    /// In the order of their headers. The language has no way into a loop but through its header.
    [[nodiscard]] std::vector<Loop> Loops() const;
    /// How many loops each block is in.
    [[nodiscard]] std::vector<std::uint32_t> LoopDepths() const;

private:
    /// Of the dominator tree.
    struct Node {
        BlockId parent = kNone;
        std::uint32_t preorder = 0;
        std::uint32_t size = 1;
    };

    void FindDominators();
    [[nodiscard]] BlockId CommonDominator(BlockId a, BlockId b) const;

    std::vector<BlockId> predecessors_;
    std::vector<std::uint32_t> starts_;  ///< Where each block's predecessors start, and the end.
    std::vector<Node> nodes_;
};

/// Finds where one register at a time is live, in time proportional to the answer.
class LiveInSearch {
public:
    LiveInSearch(const Body& body, const Flow& flow) : flow_(flow), marks_(body.blocks.size()) {}

    /// The blocks at whose start the register is live. `readers` read it before any definition of their own. The
    /// answer holds until the next search.
    std::span<const BlockId> Find(std::span<const BlockId> writers, std::span<const BlockId> readers);
    /// Whether the last search found that block.
    [[nodiscard]] bool Found(BlockId block) const { return marks_[block].live == search_; }

private:
    /// Each is the number of the last search in which it was true.
    struct Marks {
        std::uint32_t writes = 0;
        std::uint32_t live = 0;
    };

    const Flow& flow_;
    std::vector<Marks> marks_;
    std::vector<BlockId> found_;
    std::uint32_t search_ = 0;
};

}  // namespace tickwork::script::ir
