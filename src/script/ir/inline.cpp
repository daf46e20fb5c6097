// Inlining. The callee's Step comes along, and its origins are chained to the call's, so the steps taken, the call
// stack and the call depth are those of the calls that were written.

#include <algorithm>
#include <cassert>
#include <iterator>
#include <map>

#include "script/ir/flow.h"
#include "script/ir/passes.h"

namespace tickwork::script::ir {
namespace {

// In instructions and exits.
constexpr std::size_t kAccessorSize = 12;  ///< No bigger than a call, so it is inlined whatever the caller's size.
constexpr std::size_t kSmallSize = 60;
constexpr std::size_t kSmallSizeInLoop = 240;
constexpr std::size_t kMaxGrowth = 1500;

constexpr std::size_t kMaxTargets = 4;  ///< Of a virtual call.

class Inliner {
public:
    Inliner(const Module& module, Body& body) : module_(module), body_(body) {
        for (const std::uint32_t depth : Flow(body).LoopDepths()) is_in_loop_.push_back(depth > 0);
    }

    /// New blocks go at the end, so the calls in them get their turn.
    bool Run() {
        const std::size_t blocks_before = body_.blocks.size();
        for (BlockId id = 0; id < body_.blocks.size(); ++id) {
            for (const Instruction& instruction : body_.blocks[id].instructions) {
                if (instruction.opcode == Opcode::Lookup) tables_[instruction.result()] = instruction.table;
            }
            // From the last call to the first, so that each instruction moves to another block only once. A guarded one
            // stays, as each instruction of its callee that can fail would need an edge to the handler.
            std::size_t at = body_.blocks[id].instructions.size() - (body_.blocks[id].exit == Exit::Guard ? 1 : 0);
            while (at-- > 0) Visit(id, at);
        }
        if (body_.blocks.size() == blocks_before) return false;
        SortBlocks(body_);
        return true;
    }

private:
    void Visit(BlockId id, std::size_t at) {
        const Instruction& call = body_.blocks[id].instructions[at];
        const bool is_in_loop = is_in_loop_[id];
        if (call.opcode == Opcode::CallById) {
            const std::vector<const Function*> targets = TargetsOf(call, is_in_loop);
            if (!targets.empty()) Dispatch(Split(id, at), targets);
        } else if (call.opcode == Opcode::Call) {
            const Body* callee = Choose(call, *call.callee, is_in_loop);
            if (callee != nullptr) Append(Split(id, at), *callee);
        }
        is_in_loop_.resize(body_.blocks.size(), is_in_loop);
    }

    /// The code to put in place of a call of that function, or null.
    [[nodiscard]] const Body* Choose(const Instruction& call, const Function& function, bool is_in_loop) const {
        const Body* callee = function.native == nullptr ? module_.Find(function) : nullptr;
        if (callee == nullptr || callee->blocks.size() > kSmallSizeInLoop || !CanNest(call, function)) return nullptr;
        const std::size_t size = callee->Size();
        if (size > (is_in_loop ? kSmallSizeInLoop : kSmallSize) || HidesComponent(call, *callee)) return nullptr;
        const bool is_accessor = size <= kAccessorSize && body_.origins[call.origin].caller == kNone;
        return is_accessor || growth_ + size <= kMaxGrowth ? callee : nullptr;
    }

    /// All functions that a virtual call can reach, if they are few and each would be inlined.
    [[nodiscard]] std::vector<const Function*> TargetsOf(const Instruction& call, bool is_in_loop) const {
        const auto table = tables_.find(call.operands.front());
        if (table == tables_.end() || growth_ > kMaxGrowth) return {};
        std::vector<const Function*> targets;
        for (const std::uint32_t id : module_.TableOf(table->second).values) {
            const Body* callee = id < module_.bodies.size() ? &module_.bodies[id] : nullptr;
            if (id == 0 || (callee != nullptr && std::ranges::find(targets, callee->function) != targets.end()))
                continue;
            if (targets.size() == kMaxTargets || callee == nullptr || callee->function == nullptr) return {};
            if (!TakesExactly(*callee, call) || Choose(call, *callee->function, is_in_loop) == nullptr) return {};
            targets.push_back(callee->function);
        }
        return targets;
    }

    [[nodiscard]] bool TakesExactly(const Body& callee, const Instruction& call) const {
        return std::ranges::equal(
            callee.blocks.front().parameters, call.arguments(),
            [&](Register inner, Register outer) { return callee.ScalarOf(inner) == body_.ScalarOf(outer); });
    }

    /// A function that calls itself is written out in itself once.
    [[nodiscard]] bool CanNest(const Instruction& call, const Function& callee) const {
        std::uint32_t depth = 0;
        std::uint32_t repeats = 0;
        for (std::uint32_t at = call.origin; at != kNone; at = body_.origins[at].caller) {
            ++depth;
            if (body_.origins[at].function == &callee) ++repeats;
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

    /// Takes a call out of its block, and returns it. What followed it becomes the last block, with the call's results
    /// as its parameters. What came before jumps to the next block to be made.
    Instruction Split(BlockId id, std::size_t at) {
        Block& block = body_.blocks[id];
        Instruction call = std::move(block.instructions[at]);
        Block rest{call.results, {}, block.exit, std::move(block.operands), std::move(block.edges)};
        std::ranges::move(std::span(block.instructions).subspan(at + 1), std::back_inserter(rest.instructions));
        block.instructions.resize(at);
        block.exit = Exit::Jump;
        block.operands = {};
        block.edges = {{static_cast<BlockId>(body_.blocks.size() + 1)}};
        body_.blocks.push_back(std::move(rest));
        return call;
    }

    /// After Split: tests the id against each target but the last, and calls that one directly.
    void Dispatch(const Instruction& call, const std::vector<const Function*>& targets) {
        const auto rest_id = static_cast<BlockId>(body_.blocks.size() - 1);
        for (const Function* target : targets) {
            if (target != targets.back()) {
                const auto next = static_cast<BlockId>(body_.blocks.size() + 1);
                const Registers ids{call.operands.front(), body_.Constant(Scalar::I32, target->id)};
                const Register is_it = body_.NewRegister(Scalar::I32);
                const Instruction test{Opcode::Compute, ids, {is_it}, call.origin, Operation::EqI32};
                body_.blocks.push_back({{}, {test}, Exit::Branch, {is_it}, {{next}, {next + 1}}});
            }
            Instruction direct = call;
            direct.opcode = Opcode::Call;
            direct.callee = target;
            direct.operands.erase(direct.operands.begin());
            for (Register& result : direct.results) result = body_.NewRegister(body_.ScalarOf(result));
            body_.blocks.push_back({{}, {direct}, Exit::Jump, {}, {{rest_id, direct.results}}});
        }
    }

    /// After Split: copies the callee's blocks.
    void Append(const Instruction& call, const Body& callee) {
        const auto rest_id = static_cast<BlockId>(body_.blocks.size() - 1);
        growth_ += callee.Size();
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
    std::vector<bool> is_in_loop_;      ///< By block.
    std::map<Register, Table> tables_;  ///< Of the results of the Lookups seen so far.
    std::size_t growth_ = 0;
};

}  // namespace

bool InlineCalls(const Module& module, Body& body) { return Inliner(module, body).Run(); }

}  // namespace tickwork::script::ir
