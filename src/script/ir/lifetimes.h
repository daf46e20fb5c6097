#pragma once

// When each register is live, for whoever gives it a place.
//
// Time runs through the blocks in order, two ticks for each block's start, each instruction and each exit. Operands are
// read at the first tick and results written at the second, so a result may take the place of an operand.

#include <vector>

#include "script/ir/flow.h"

namespace tickwork::script::ir {

using Tick = std::uint32_t;

struct Interval {
    Tick from = 0;
    Tick to = 0;  ///< The first tick after it.
};

/// In order, and apart.
using Intervals = std::vector<Interval>;

/// Registers that share one place, because edges pass one to the other and no two are live at once.
struct Web {
    Intervals intervals;
    Registers members;
    std::uint32_t slot = 0;  ///< Its place in the frame, which is its own from its first tick to its last.
};

class Lifetimes {
public:
    /// The function's arguments get the first slots, in order.
    explicit Lifetimes(const Body& body);

    /// When an instruction reads its operands. The exit comes after the last instruction.
    [[nodiscard]] Tick TickOf(BlockId block, std::size_t instruction) const {
        return starts_[block] + (2 * static_cast<Tick>(instruction + 1));
    }
    [[nodiscard]] std::uint32_t LoopDepthOf(BlockId block) const { return loop_depths_[block]; }
    /// None for a constant.
    [[nodiscard]] const Intervals& IntervalsOf(Register value) const { return intervals_[IndexOf(value)]; }

    [[nodiscard]] const std::vector<Web>& webs() const { return webs_; }
    /// An index into `webs`. A constant has none.
    [[nodiscard]] std::uint32_t WebOf(Register value) const { return web_of_[IndexOf(value)]; }
    [[nodiscard]] std::uint32_t SlotOf(Register value) const { return webs_[WebOf(value)].slot; }
    [[nodiscard]] std::uint32_t slot_count() const { return slot_count_; }
    /// Whether any of the edge's arguments is not in its parameter's web.
    [[nodiscard]] bool NeedsMoves(const Edge& edge, const Body& body) const;

private:
    void FindIntervals(const Body& body, const Flow& flow);
    void FormWebs(const Body& body);
    void Coalesce(Register a, Register b);
    void AssignSlots(const Body& body);

    std::vector<Tick> starts_;  ///< Of each block, and the end.
    std::vector<std::uint32_t> loop_depths_;
    std::vector<Intervals> intervals_;
    std::vector<Web> webs_;
    std::vector<std::uint32_t> web_of_;
    std::uint32_t slot_count_ = 0;
};

}  // namespace tickwork::script::ir
