// Loop peeling. It does the work of hoisting invariant code without ever running a load or a check that the script
// would not have reached.

#include <algorithm>

#include "script/ir/flow.h"
#include "script/ir/passes.h"

namespace tickwork::script::ir {
namespace {

// In instructions and exits.
constexpr std::size_t kMaxPeeledLoop = 200;
constexpr std::size_t kMaxPeeledInAll = 2000;

/// The loop's size if it is an inner one that gains from peeling, which is when something that every turn runs has
/// operands that no turn changes. Otherwise 0.
std::size_t SizeIfWorthPeeling(const Body& body, const Flow& flow, const Loop& loop) {
    Registers varying;
    std::size_t size = 0;
    for (const BlockId id : loop.blocks) {
        const Block& block = body.blocks[id];
        size += block.instructions.size() + 1;
        if (size > kMaxPeeledLoop || (id != loop.header() && flow.IsHeader(id))) return 0;
        // Little that is known outlives such a call.
        if (std::ranges::any_of(block.instructions, &Instruction::is_opaque)) return 0;
        ForEachDefinition(block, [&](Register value) { varying.push_back(value); });
    }
    std::ranges::sort(varying);
    const auto is_invariant = [&](const Instruction& instruction) {
        const bool can_go = !instruction.has_effect() || (instruction.can_fail() && !instruction.is_call());
        return can_go && std::ranges::none_of(instruction.operands, [&](Register value) {
                   return std::ranges::binary_search(varying, value);
               });
    };
    const BlockId latch = flow.PredecessorsOf(loop.header()).back();
    const bool gains = std::ranges::any_of(loop.blocks, [&](BlockId id) {
        return flow.Dominates(id, latch) && std::ranges::any_of(body.blocks[id].instructions, is_invariant);
    });
    return gains ? size : 0;
}

/// The copy defines the same registers as the loop, which makes variables of them.
void Peel(Body& body, const Loop& loop, std::vector<bool>& is_variable) {
    const auto first_copy = static_cast<BlockId>(body.blocks.size());
    for (BlockId id = 0; id < first_copy; ++id) {
        for (Edge& edge : body.blocks[id].edges) {
            if (edge.target == loop.header() && !std::ranges::binary_search(loop.blocks, id)) edge.target = first_copy;
        }
    }
    for (const BlockId id : loop.blocks) {
        Block copy = body.blocks[id];
        ForEachDefinition(copy, [&](Register value) { is_variable[IndexOf(value)] = true; });
        for (Edge& edge : copy.edges) {
            const auto inner = std::ranges::find(loop.blocks, edge.target);
            if (inner != loop.blocks.end() && edge.target != loop.header())
                edge.target = first_copy + static_cast<BlockId>(inner - loop.blocks.begin());
        }
        body.blocks.push_back(std::move(copy));
    }
}

}  // namespace

bool PeelLoops(Body& body) {
    const Flow flow(body);
    std::vector<Loop> chosen;
    std::size_t growth = 0;
    for (Loop& loop : flow.Loops()) {
        const std::size_t size = SizeIfWorthPeeling(body, flow, loop);
        if (size == 0 || growth + size > kMaxPeeledInAll) continue;
        growth += size;
        chosen.push_back(std::move(loop));
    }
    if (chosen.empty()) return false;
    std::vector<bool> is_variable(body.register_count());
    for (const Loop& loop : chosen) Peel(body, loop, is_variable);
    SortBlocks(body);
    ConstructSsa(body, is_variable);
    return true;
}

}  // namespace tickwork::script::ir
