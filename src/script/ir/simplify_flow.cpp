// The passes that tidy the ends of blocks.

#include <algorithm>
#include <iterator>

#include "script/ir/flow.h"
#include "script/ir/passes.h"
#include "script/ir/substitution.h"

namespace tickwork::script::ir {
namespace {

/// Leads edges past empty blocks. That is what turns the bool of an inlined `a && b` back into branches.
class JumpThreading {
public:
    explicit JumpThreading(Body& body) : body_(body), can_skip_(body.blocks.size()) {
        const Flow flow(body);
        std::vector<std::uint32_t> other_uses = CountUses(body);
        for (BlockId id = 1; id < body.blocks.size(); ++id) {
            const Block& block = body.blocks[id];
            // A way past a header would be a second way into its loop.
            if (!block.instructions.empty() || flow.IsHeader(id)) continue;
            const auto count = [&](std::uint32_t change) {
                ForEachExitUse(block, [&](Register value) { other_uses[IndexOf(value)] += change; });
            };
            count(~0U);
            can_skip_[id] =
                std::ranges::all_of(block.parameters, [&](Register value) { return other_uses[IndexOf(value)] == 0; });
            count(1);
        }
    }

    /// Later blocks go first, so that an edge finds a chain of empty blocks shortened already.
    bool Run() {
        bool changed = false;
        for (std::size_t id = body_.blocks.size(); id-- > 0;) {
            Block& block = body_.blocks[id];
            for (Edge& edge : block.edges) changed = Thread(edge) || changed;
            if (block.exit == Exit::Jump) changed = TakeExit(block) || changed;
            if (block.exit == Exit::Branch && block.edges[0].target == block.edges[1].target &&
                block.edges[0].arguments == block.edges[1].arguments) {
                block.KeepEdge(0);
                changed = true;
            }
        }
        return changed;
    }

private:
    /// What a register of the edge's target holds when control comes along that edge.
    [[nodiscard]] Register Along(const Edge& edge, Register value) const {
        const Registers& parameters = body_.blocks[edge.target].parameters;
        const auto found = std::ranges::find(parameters, value);
        return found == parameters.end() ? value : edge.arguments[static_cast<std::size_t>(found - parameters.begin())];
    }

    bool Thread(Edge& edge) const {
        const Block& target = body_.blocks[edge.target];
        if (!can_skip_[edge.target] || target.exit == Exit::Return) return false;
        std::size_t which = 0;
        if (target.exit == Exit::Branch) {
            const Register condition = Along(edge, target.operands.front());
            if (!body_.IsConstant(condition)) return false;
            which = body_.BitsOf(condition) != 0 ? 0 : 1;
        }
        Edge onward = target.edges[which];
        for (Register& argument : onward.arguments) argument = Along(edge, argument);
        edge = std::move(onward);
        return true;
    }

    /// Replaces a jump to an empty block by that block's own return, or its branch on a parameter.
    bool TakeExit(Block& block) const {
        const Edge edge = block.edges.front();
        const Block& target = body_.blocks[edge.target];
        if (!can_skip_[edge.target] || target.exit == Exit::Jump) return false;
        if (target.exit == Exit::Branch && Along(edge, target.operands.front()) == target.operands.front())
            return false;
        block.exit = target.exit;
        block.operands = target.operands;
        block.edges = target.edges;
        ForEachExitUse(block, [&](Register& value) { value = Along(edge, value); });
        return true;
    }

    Body& body_;
    std::vector<bool> can_skip_;  ///< The block is empty, and only its exit uses its parameters.
};

/// Appends to each block the one that only it jumps to.
bool JoinBlocks(Body& body) {
    std::vector<std::uint32_t> ways_in(body.blocks.size());
    for (const Block& block : body.blocks) {
        for (const Edge& edge : block.edges) ++ways_in[edge.target];
    }
    Substitution arguments(body);
    bool changed = false;
    for (Block& block : body.blocks) {
        while (block.exit == Exit::Jump && ways_in[block.edges.front().target] == 1) {
            Block next = std::exchange(body.blocks[block.edges.front().target], {});
            for (std::size_t i = 0; i < next.parameters.size(); ++i)
                arguments.Add(next.parameters[i], block.edges.front().arguments[i]);
            std::ranges::move(next.instructions, std::back_inserter(block.instructions));
            block.exit = next.exit;
            block.operands = std::move(next.operands);
            block.edges = std::move(next.edges);
            changed = true;
        }
    }
    if (!changed) return false;
    arguments.Apply(body);
    SortBlocks(body);
    return true;
}

}  // namespace

bool SimplifyFlow(Body& body) {
    const bool threaded = JumpThreading(body).Run();
    if (threaded) SortBlocks(body);
    return JoinBlocks(body) || threaded;
}

void SinkComparisons(Body& body) {
    const std::vector<std::uint32_t> uses = CountUses(body);
    for (Block& block : body.blocks) {
        if (block.exit != Exit::Branch || uses[IndexOf(block.operands.front())] != 1) continue;
        const auto found = std::ranges::find_if(block.instructions, [&](const Instruction& each) {
            return each.opcode == Opcode::Compute && IsComparison(each.operation) && each.results == block.operands;
        });
        if (found != block.instructions.end()) std::rotate(found, found + 1, block.instructions.end());
    }
}

}  // namespace tickwork::script::ir
