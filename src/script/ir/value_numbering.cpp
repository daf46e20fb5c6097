// Global value numbering. It visits the blocks in order, and remembers each value from the block in which it becomes
// known. A check that has passed and a branch that was taken are remembered as comparisons that are true, so one
// table removes repeated computations, checks and branches alike.

#include <algorithm>
#include <array>
#include <optional>
#include <unordered_map>

#include "script/ir/algebra.h"
#include "script/ir/flow.h"
#include "script/ir/known_memory.h"
#include "script/ir/passes.h"
#include "script/ir/substitution.h"

namespace tickwork::script::ir {
namespace {

/// Values by what computes them, each known in the blocks that one block dominates.
class ValueTable {
public:
    struct Key {
        Opcode opcode;
        std::uint32_t detail;  ///< The operation or the table.
        std::array<Register, 3> operands;

        bool operator==(const Key&) const = default;
    };

    explicit ValueTable(const Flow& flow) : flow_(flow) {}

    static Key KeyOf(const Expression& expression) {
        return {Opcode::Compute, static_cast<std::uint32_t>(expression.operation), {expression.left, expression.right}};
    }

    void Add(const Key& key, BlockId block, Register value) {
        std::uint32_t& newest = newest_.try_emplace(key, kNone).first->second;
        entries_.push_back({block, value, std::exchange(newest, static_cast<std::uint32_t>(entries_.size()))});
    }

    [[nodiscard]] Register Find(const Key& key, BlockId block) const {
        constexpr int kMaxTries = 16;  // Keeps a function of many like branches from taking quadratic time.
        const auto found = newest_.find(key);
        std::uint32_t at = found == newest_.end() ? kNone : found->second;
        for (int tries = 0; at != kNone && tries < kMaxTries; ++tries, at = entries_[at].older) {
            if (flow_.Dominates(entries_[at].block, block)) return entries_[at].value;
        }
        return Register::None;
    }

private:
    struct Entry {
        BlockId block;
        Register value;
        std::uint32_t older;
    };
    struct Hash {
        std::size_t operator()(const Key& key) const noexcept {
            std::size_t hash = (std::size_t{key.detail} << 4U) + static_cast<std::size_t>(key.opcode);
            for (const Register operand : key.operands) hash = (hash * 1'000'003) + IndexOf(operand);
            return hash;
        }
    };

    const Flow& flow_;
    std::unordered_map<Key, std::uint32_t, Hash> newest_;
    std::vector<Entry> entries_;
};

class ValueNumbering {
public:
    ValueNumbering(const Module& module, Body& body)
        : module_(module),
          body_(body),
          flow_(body),
          loops_(flow_.Loops()),
          algebra_(body),
          values_(flow_),
          replaced_(body),
          memory_in_(body.blocks.size()) {}

    bool Run() {
        memory_in_[0].emplace();
        for (; block_ < body_.blocks.size(); ++block_) {
            if (!memory_in_[block_]) continue;  // Every edge to it has gone.
            Enter();
            Block& block = body_.blocks[block_];
            VisitInstructions(block);
            VisitExit(block);
        }
        if (lost_edge_) SortBlocks(body_);
        return lost_edge_;
    }

private:
    void Enter() {
        memory_ = *std::exchange(memory_in_[block_], std::nullopt);
        const std::span<const BlockId> sources = flow_.PredecessorsOf(block_);
        if (flow_.IsHeader(block_)) {
            for (const BlockId id : std::ranges::lower_bound(loops_, block_, {}, &Loop::header)->blocks) {
                for (const Instruction& instruction : body_.blocks[id].instructions) memory_.Forget(instruction);
            }
        }
        // The first edge into a header is the only one that it does not dominate, if the second leads back.
        if (sources.empty() || (sources.size() > 1 && sources[1] < block_)) return;
        const Block& source = body_.blocks[sources.front()];
        if (source.exit == Exit::Branch) Learn(source.operands.front(), source.edges.front().target == block_);
    }

    void Learn(Register condition, bool truth) {
        values_.Add({Opcode::Copy, 0, {condition}}, block_, body_.Constant(Scalar::I32, truth ? 1 : 0));
        const Expression* definition = algebra_.DefinitionOf(condition);
        if (definition != nullptr && IsComparison(definition->operation)) Learn(*definition, truth);
    }

    void Learn(const Expression& comparison, bool truth) {
        values_.Add(ValueTable::KeyOf(comparison), block_, body_.Constant(Scalar::I32, truth ? 1 : 0));
        if (const std::optional<Expression> negation = Negation(comparison))
            values_.Add(ValueTable::KeyOf(*negation), block_, body_.Constant(Scalar::I32, truth ? 0 : 1));
    }

    /// The constant that a bool is known to be here, or else the bool.
    [[nodiscard]] Register Decide(Register condition) const {
        const Register known = values_.Find({Opcode::Copy, 0, {condition}}, block_);
        return known == Register::None ? condition : known;
    }

    void VisitInstructions(Block& block) {
        std::size_t kept = 0;
        for (Instruction& instruction : block.instructions) {
            for (Register& operand : instruction.operands) operand = replaced_.Find(operand);
            is_guarded_ = block.exit == Exit::Guard && &instruction == &block.instructions.back();
            if (IsNeeded(instruction)) {
                if (&instruction != &block.instructions[kept]) block.instructions[kept] = std::move(instruction);
                ++kept;
            } else if (is_guarded_) {
                KeepEdge(block, 0);
            }
        }
        block.instructions.resize(kept);
    }

    void KeepEdge(Block& block, std::size_t which) {
        block.KeepEdge(which);
        lost_edge_ = true;
    }

    void VisitExit(Block& block) {
        ForEachExitUse(block, [this](Register& value) { value = replaced_.Find(value); });
        if (block.exit == Exit::Branch) {
            Register& condition = block.operands.front();
            const Expression* definition = algebra_.DefinitionOf(condition);
            if (definition != nullptr && definition->operation == Operation::XorI32 && Is(definition->right, 1)) {
                condition = definition->left;
                std::swap(block.edges[0], block.edges[1]);
            }
            if (const Register known = Decide(condition); body_.IsConstant(known))
                KeepEdge(block, Is(known, 0) ? 1 : 0);
        }
        for (const Edge& edge : block.edges) {
            if (edge.target <= block_) continue;
            std::optional<KnownMemory>& memory = memory_in_[edge.target];
            memory ? memory->Intersect(memory_) : void(memory = memory_);
        }
    }

    [[nodiscard]] bool Is(Register value, Slot bits) const {
        return body_.IsConstant(value) && body_.BitsOf(value) == bits;
    }

    bool IsNeeded(Instruction& instruction) {
        const Registers& operands = instruction.operands;
        switch (instruction.opcode) {
            case Opcode::Compute:
            case Opcode::Select:
            case Opcode::Lookup:
            case Opcode::Load: {
                const Register same = FindSame(instruction);
                if (same != Register::None) replaced_.Add(instruction.result(), same);
                return same == Register::None;
            }
            case Opcode::Store:
                FoldIndex(instruction);
                memory_.Store(instruction);
                return true;
            case Opcode::Charge:
                return !Is(operands[0], 0);
            case Opcode::CheckNotNull:
                return NeedsCheck(NotZero(operands[0]));
            case Opcode::CheckIndex:
                return NeedsIndexCheck(operands);
            case Opcode::CheckDivisor:
                return NeedsDivisorCheck(instruction.operands);
            default:
                memory_.Forget(instruction);
                return true;
        }
    }

    /// The register that already holds the instruction's result, or none.
    Register FindSame(Instruction& instruction) {
        Registers& operands = instruction.operands;
        ValueTable::Key key{instruction.opcode, static_cast<std::uint32_t>(instruction.table)};
        if (instruction.opcode == Opcode::Load) {
            FoldIndex(instruction);
            return memory_.Load(instruction);
        }
        if (instruction.opcode == Opcode::Compute) {
            Expression expression{instruction.operation, operands[0],
                                  operands.size() > 1 ? operands[1] : Register::None};
            if (const Register simple = algebra_.Simplify(expression); simple != Register::None) return simple;
            algebra_.Define(instruction.result(), expression);
            instruction.operation = expression.operation;
            operands = {expression.left, expression.right};
            if (IsUnary(expression.operation)) operands.pop_back();
            key = ValueTable::KeyOf(expression);
        } else if (const Register first = Decide(operands[0]); body_.IsConstant(first)) {
            if (instruction.opcode == Opcode::Select) return operands[Is(first, 0) ? 2 : 1];
            const auto known_key = FromSlot<std::uint32_t>(body_.BitsOf(first));
            return body_.Constant(Scalar::I32, module_.TableOf(instruction.table).At(known_key));
        }
        std::ranges::copy(operands, key.operands.begin());
        const Register same = values_.Find(key, block_);
        if (same == Register::None) values_.Add(key, block_, instruction.result());
        return same;
    }

    /// Makes a small constant index a part of the displacement.
    void FoldIndex(Instruction& access) const {
        constexpr Slot kMaxBytes = Slot{1} << 24U;
        const Register index = access.index();
        if (!body_.IsConstant(index) || body_.BitsOf(index) * access.scale > kMaxBytes) return;
        access.displacement += static_cast<std::uint32_t>(body_.BitsOf(index)) * access.scale;
        access.operands.erase(access.operands.begin() + 1);
    }

    Expression NotZero(Register value) {
        constexpr std::array kNotEqual{Operation::NeI32, Operation::NeI64, Operation::NeF32, Operation::NeF64,
                                       Operation::NeI32};
        const Scalar scalar = body_.ScalarOf(value);
        return {kNotEqual.at(static_cast<std::size_t>(scalar)), value, body_.Constant(scalar, 0)};
    }

    /// For a check that passes if the comparison is true.
    bool NeedsCheck(Expression comparison) {
        if (Is(algebra_.Simplify(comparison), 1) || Is(values_.Find(ValueTable::KeyOf(comparison), block_), 1))
            return false;
        // The block of a guarded check also dominates its handler, where the check has failed.
        if (!is_guarded_) Learn(comparison, true);
        return true;
    }

    bool NeedsIndexCheck(const Registers& operands) {
        const bool is_needed = NeedsCheck({Operation::LtUI32, operands[0], operands[1]});
        if (operands.size() == 3 && !is_guarded_) Learn(NotZero(operands[2]), true);  // A null array has no items.
        return is_needed;
    }

    bool NeedsDivisorCheck(Registers& operands) {
        if (operands.size() == 2) {
            const bool is_wide = IsWide(body_.ScalarOf(operands[0]));
            const auto may_be = [this](Register value, Slot bits) {
                return !body_.IsConstant(value) || Is(value, bits);
            };
            const Slot minus_one = is_wide ? ToSlot(std::int64_t{-1}) : ToSlot(std::int32_t{-1});
            if (may_be(operands[0], minus_one) && may_be(operands[1], (minus_one / 2) + 1)) return true;
            operands.pop_back();
        }
        return NeedsCheck(NotZero(operands[0]));
    }

    const Module& module_;
    Body& body_;
    Flow flow_;
    std::vector<Loop> loops_;
    Algebra algebra_;
    ValueTable values_;
    Substitution replaced_;
    std::vector<std::optional<KnownMemory>> memory_in_;  ///< What holds on all edges to a block that were seen so far.
    KnownMemory memory_;
    BlockId block_ = 0;
    bool is_guarded_ = false;  ///< Of the instruction being visited.
    bool lost_edge_ = false;
};

}  // namespace

bool NumberValues(const Module& module, Body& body) { return ValueNumbering(module, body).Run(); }

}  // namespace tickwork::script::ir
