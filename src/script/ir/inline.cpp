// Inlining. The callee's Step comes along, and its origins are chained to the call's, so the steps taken, the call
// stack and the call depth are those of the calls that were written.

#include <algorithm>
#include <cassert>
#include <iterator>

#include "script/ir/flow.h"
#include "script/ir/passes.h"

namespace tickwork::script::ir {
namespace {

// In instructions and exits.
constexpr std::size_t kAccessorSize = 12;  ///< No bigger than a call, so it is inlined whatever the caller's size.
constexpr std::size_t kSmallSize = 60;
constexpr std::size_t kSmallSizeInLoop = 240;
constexpr std::size_t kMaxGrowth = 1500;

class Inliner {
public:
    Inliner(const Module& module, Body& body) : module_(module), body_(body) {
        for (const std::uint32_t depth : Flow(body).LoopDepths()) is_in_loop_.push_back(depth > 0);
    }

    /// New blocks go at the end, so the calls in them get their turn.
    bool Run() {
        const std::size_t blocks_before = body_.blocks.size();
        for (BlockId id = 0; id < body_.blocks.size(); ++id) {
            // From the last call to the first, so that each instruction moves to another block only once.
            for (std::size_t at = body_.blocks[id].instructions.size(); at-- > 0;) {
                if (const Body* callee = Choose(id, at)) Expand(id, at, *callee);
            }
        }
        if (body_.blocks.size() == blocks_before) return false;
        SortBlocks(body_);
        return true;
    }

private:
    /// The code to put in place of an instruction, or null.
    const Body* Choose(BlockId id, std::size_t at) {
        const Block& block = body_.blocks[id];
        const Instruction& call = block.instructions[at];
        if (call.opcode != Opcode::Call || call.callee->native != nullptr) return nullptr;
        // Each instruction of the callee that can fail would need an edge to the handler.
        if (block.exit == Exit::Guard && at + 1 == block.instructions.size()) return nullptr;
        const Body* callee = module_.Find(*call.callee);
        if (callee == nullptr || callee->blocks.size() > kSmallSizeInLoop || !CanNest(call)) return nullptr;
        const std::size_t size = callee->Size();
        if (size > (is_in_loop_[id] ? kSmallSizeInLoop : kSmallSize) || HidesComponent(call, *callee)) return nullptr;
        const bool is_accessor = size <= kAccessorSize && body_.origins[call.origin].caller == kNone;
        if (is_accessor) return callee;
        if (growth_ + size > kMaxGrowth) return nullptr;
        growth_ += size;
        return callee;
    }

    /// A function that calls itself is written out in itself once.
    [[nodiscard]] bool CanNest(const Instruction& call) const {
        std::uint32_t depth = 0;
        std::uint32_t repeats = 0;
        for (std::uint32_t at = call.origin; at != kNone; at = body_.origins[at].caller) {
            ++depth;
            if (body_.origins[at].function == call.callee) ++repeats;
        }
        return depth <= kMaxInlineDepth && repeats <= 1;
    }

    /// A call names only one component, but Machine::caller may have to look past the callee's if that is a service.
    static bool HidesComponent(const Instruction& call, const Body& callee) {
        if (!call.names_component || (!call.arguments().empty() && call.arguments().back() == call.operands.back()))
            return false;
        return std::ranges::any_of(callee.blocks, [](const Block& block) {
            return std::ranges::any_of(block.instructions, &Instruction::names_component);
        });
    }

    /// Splits the block at the call. The second half takes the call's results as its parameters.
    void Expand(BlockId id, std::size_t at, const Body& callee) {
        const auto rest_id = static_cast<BlockId>(body_.blocks.size());
        Block& block = body_.blocks[id];
        const Instruction call = std::move(block.instructions[at]);
        Block rest{call.results, {}, block.exit, std::move(block.operands), std::move(block.edges)};
        std::ranges::move(std::span(block.instructions).subspan(at + 1), std::back_inserter(rest.instructions));
        block.instructions.resize(at);
        block.exit = Exit::Jump;
        block.operands = {};
        block.edges = {{rest_id + 1}};
        body_.blocks.push_back(std::move(rest));
        Append(call, callee, rest_id);
        const bool is_in_loop = is_in_loop_[id];
        is_in_loop_.resize(body_.blocks.size(), is_in_loop);
    }

    void Append(const Instruction& call, const Body& callee, BlockId rest_id) {
        const auto first_origin = static_cast<std::uint32_t>(body_.origins.size());
        for (const Origin& origin : callee.origins) {
            assert(origin.caller == kNone && "a module's own bodies have nothing inlined");
            const std::uint32_t depth = origin.depth + body_.origins[call.origin].depth;
            body_.origins.push_back({origin.function, origin.position, call.origin, depth});
        }

        // The arguments stand for the callee's parameters at once, which HidesComponent needs for the calls within.
        Registers renamed(callee.register_count());
        const Registers& parameters = callee.blocks.front().parameters;
        for (std::size_t i = 0; i < parameters.size(); ++i) renamed[IndexOf(parameters[i])] = call.arguments()[i];
        const auto rename = [&](Register& value) {
            Register& name = renamed[IndexOf(value)];
            const Scalar scalar = callee.ScalarOf(value);
            if (name == Register::None)
                name =
                    callee.IsConstant(value) ? body_.Constant(scalar, callee.BitsOf(value)) : body_.NewRegister(scalar);
            value = name;
        };
        for (const Block& original : callee.blocks) {
            Block& block = body_.blocks.emplace_back(original);
            if (&original == callee.blocks.data()) block.parameters.clear();
            ForEachDefinition(block, rename);
            ForEachUse(block, rename);
            for (Edge& edge : block.edges) edge.target += rest_id + 1;
            for (Instruction& instruction : block.instructions) {
                instruction.origin += first_origin;
                if (!call.names_component || !instruction.may_ask_for_caller() || instruction.names_component) continue;
                instruction.names_component = true;
                instruction.operands.push_back(call.operands.back());
            }
            if (block.exit != Exit::Return) continue;
            block.exit = Exit::Jump;
            block.edges = {{rest_id, std::exchange(block.operands, {})}};
        }
    }

    const Module& module_;
    Body& body_;
    std::vector<bool> is_in_loop_;  ///< By block.
    std::size_t growth_ = 0;
};

}  // namespace

bool InlineCalls(const Module& module, Body& body) { return Inliner(module, body).Run(); }

}  // namespace tickwork::script::ir
