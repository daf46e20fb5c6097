#include "script/run/bytecode.h"

#include <algorithm>
#include <array>

#include "script/ir/moves.h"
#include "script/run/context.h"

namespace tickwork::script {
namespace {

constexpr Code operator+(Code code, int distance) { return static_cast<Code>(static_cast<int>(code) + distance); }

constexpr bool IsBranch(Code code) { return code >= Code::IfEqI32 && code <= Code::IfKLeF64; }

#define TICKWORK_ENTRY(name, ...) Code::name,
constexpr std::array kCodeOfOperation{TICKWORK_OPERATIONS(TICKWORK_ENTRY)};
#undef TICKWORK_ENTRY

Code BranchOn(Operation comparison) {
    switch (comparison) {
#define TICKWORK_CASE(name) \
    case Operation::name:   \
        return Code::If##name;
        TICKWORK_COMPARISONS(TICKWORK_CASE)
#undef TICKWORK_CASE
        default:
            return Code::Jump;
    }
}

/// The first of the width's codes.
Code AccessOf(Storage storage) {
    constexpr std::array kNarrow{Code::LoadGlobalI8, Code::LoadGlobalU8, Code::LoadGlobalI16, Code::LoadGlobalU16};
    if (storage < Storage::I32) return kNarrow.at(static_cast<std::size_t>(storage));
    return SizeOf(storage) == sizeof(Slot) ? Code::LoadGlobal64 : Code::LoadGlobal32;
}

/// Until the end, a jump holds a label in place of a distance. The first labels are the blocks.
class BytecodeAssembler {
public:
    BytecodeAssembler(const ir::Module& module, const Routine& routine)
        : module_(module),
          routine_(routine),
          body_(routine.body()),
          lifetimes_(routine.lifetimes()),
          uses_(ir::CountUses(body_)),
          labels_(body_.blocks.size()) {}

    Bytecode Run() {
        for (ir::BlockId id = 0; id < body_.blocks.size(); ++id) AddBlock(id);
        for (const auto& [edge, label] : detours_) {
            Bind(label);
            TakeEdge(*edge);
        }
        Resolve();
        return {std::move(ops_), routine_.extent(), std::move(landings_)};
    }

private:
    void Add(Op op) {
        ops_.push_back(op);
        scratch_in_use_ = 0;
    }

    void Bind(std::uint32_t label) { last_label_ = labels_[label] = static_cast<std::uint32_t>(ops_.size()); }

    std::uint32_t NewLabel() {
        labels_.push_back(0);
        return static_cast<std::uint32_t>(labels_.size() - 1);
    }

    /// A constant gets a scratch slot, which it keeps until the next Add.
    std::uint32_t SlotOf(ir::Register value) {
        if (!body_.IsConstant(value)) return lifetimes_.SlotOf(value);
        const std::uint32_t slot = routine_.first_scratch_slot() + scratch_in_use_++;
        ops_.push_back({Code::Constant, slot, 0, 0, body_.BitsOf(value)});
        return slot;
    }

    void AddMove(std::uint32_t to, std::uint32_t from) {
        if (ops_.size() > last_label_ && ops_.back().code == Code::Move) {
            ops_.back() = {Code::MoveTwo, ops_.back().a, ops_.back().b, to, from};
        } else {
            Add({Code::Move, to, from});
        }
    }

    /// Moves each value to `destination(its index)`, all at once.
    template <class Destination>
    void AddMoves(std::span<const ir::Register> values, Destination destination) {
        std::vector<ir::Move> moves;
        for (std::uint32_t i = 0; i < values.size(); ++i) {
            if (!body_.IsConstant(values[i])) moves.push_back({destination(i), lifetimes_.SlotOf(values[i])});
        }
        for (const ir::Move move : ir::SequenceMoves(std::move(moves), routine_.first_scratch_slot()))
            AddMove(move.to, move.from);
        for (std::uint32_t i = 0; i < values.size(); ++i) {
            if (body_.IsConstant(values[i])) Add({Code::Constant, destination(i), 0, 0, body_.BitsOf(values[i])});
        }
    }

    void AddBlock(ir::BlockId id) {
        const ir::Block& block = body_.blocks[id];
        const ir::Instruction* comparison = ir::FusedComparison(block, uses_);
        Bind(id);
        for (std::size_t at = 0; at < block.instructions.size(); ++at) {
            if (&block.instructions[at] != comparison)
                AddInstruction(block.instructions[at], lifetimes_.TickOf(id, at));
        }
        if (block.exit == ir::Exit::Return) {
            AddMoves(block.operands, [](std::uint32_t i) { return i; });
            Add({Code::Return});
        } else if (block.exit == ir::Exit::Branch) {
            AddBranch(block, comparison);
        } else {
            if (block.exit == ir::Exit::Guard)
                landings_[&routine_.SiteAt(lifetimes_.TickOf(id, block.instructions.size() - 1))] =
                    LabelOf(block.edges[1]);
            TakeEdge(block.edges.front(), id + 1);
        }
    }

    void TakeEdge(const ir::Edge& edge, ir::BlockId next = ir::kNone) {
        const ir::Registers& parameters = body_.blocks[edge.target].parameters;
        AddMoves(edge.arguments, [&](std::uint32_t i) { return lifetimes_.SlotOf(parameters[i]); });
        if (edge.target != next) Add({Code::Jump, edge.target});
    }

    /// Where to go to take the edge: its target, or its moves.
    std::uint32_t LabelOf(const ir::Edge& edge) {
        if (!lifetimes_.NeedsMoves(edge, body_)) return edge.target;
        return detours_.emplace_back(&edge, NewLabel()).second;
    }

    void AddBranch(const ir::Block& block, const ir::Instruction* comparison) {
        Op op{Code::IfNeI32K, LabelOf(block.edges[0]), 0, LabelOf(block.edges[1])};
        if (comparison == nullptr) {
            op.b = SlotOf(block.operands.front());
        } else if (const auto [left, right] = std::pair(comparison->operands[0], comparison->operands[1]);
                   body_.IsConstant(right)) {
            op = {BranchOn(comparison->operation) + 1, op.a, SlotOf(left), op.c, body_.BitsOf(right)};
        } else if (body_.IsConstant(left)) {
            op = {BranchOn(comparison->operation) + 2, op.a, SlotOf(right), op.c, body_.BitsOf(left)};
        } else {
            op = {BranchOn(comparison->operation), op.a, SlotOf(left), op.c, SlotOf(right)};
        }
        Add(op);
    }

    void AddInstruction(const ir::Instruction& instruction, ir::Tick tick) {
        using ir::Opcode;
        const ir::Registers& operands = instruction.operands;
        const std::uint32_t result = instruction.has_effect() ? 0 : lifetimes_.SlotOf(instruction.result());
        switch (instruction.opcode) {
            case Opcode::Compute: {
                const Code code = kCodeOfOperation.at(static_cast<std::size_t>(instruction.operation));
                if (operands.size() == 2 && body_.IsConstant(operands[1])) {
                    Add({code + 1, result, SlotOf(operands[0]), 0, body_.BitsOf(operands[1])});
                } else {
                    Add({code, result, SlotOf(operands[0]), SlotOf(operands.back())});
                }
                break;
            }
            case Opcode::Select:
                Add({Code::Select, result, SlotOf(operands[0]), SlotOf(operands[1]), SlotOf(operands[2])});
                break;
            case Opcode::Lookup:
                Add({Code::Lookup, result, SlotOf(operands[0]), 0,
                     frame::FromPointer(&module_.TableOf(instruction.table))});
                break;
            case Opcode::Load:
                AddAccess(instruction, AccessOf(instruction.storage), result);
                break;
            case Opcode::Store:
                AddAccess(instruction, AccessOf(instruction.storage) + 3, SlotOf(operands.back()));
                break;
            case Opcode::Charge:
                Add({Code::Charge, 0, SlotOf(operands[0])});
                break;
            default:
                AddStop(instruction, routine_.SiteAt(tick));
        }
    }

    void AddAccess(const ir::Instruction& access, Code global, std::uint32_t value) {
        const ir::Register block = access.operands.front();
        if (access.index() != ir::Register::None) {
            Add({global + 2, value, SlotOf(block), SlotOf(access.index()),
                 (Slot{access.scale} << 32U) | access.displacement});
        } else if (body_.IsConstant(block)) {
            Add({global, value, 0, 0, body_.BitsOf(block) + access.displacement});
        } else {
            Add({global + 1, value, SlotOf(block), 0, access.displacement});
        }
    }

    void AddStop(const ir::Instruction& instruction, const Site& site) {
        using ir::Opcode;
        const ir::Registers& operands = instruction.operands;
        const Slot k = frame::FromPointer(&site);
        if (instruction.is_call()) {
            AddCall(instruction, site);
        } else if (instruction.opcode == Opcode::Step) {
            const std::uint32_t next = NewLabel();
            Add({Code::Step, next, 0, 0, k});
            Bind(next);
        } else if (instruction.opcode == Opcode::CheckNotNull) {
            const bool is_wide = ir::IsWide(body_.ScalarOf(operands[0]));
            Add({is_wide ? Code::CheckNotNull64 : Code::CheckNotNull32, 0, SlotOf(operands[0]), 0, k});
        } else if (instruction.opcode == Opcode::CheckDivisor) {
            const auto scalar = static_cast<std::uint32_t>(body_.ScalarOf(operands[0]));
            Add({Code::CheckDivisor, scalar, SlotOf(operands[0]), 0, k});
            if (operands.size() == 2) Add({Code::CheckOverflow, scalar, SlotOf(operands[0]), SlotOf(operands[1]), k});
        } else if (operands.size() == 3) {
            Add({Code::CheckIndex, SlotOf(operands[2]), SlotOf(operands[0]), SlotOf(operands[1]), k});
        } else {
            Add({Code::CheckStringIndex, 0, SlotOf(operands[0]), SlotOf(operands[1]), k});
        }
    }

    void AddCall(const ir::Instruction& call, const Site& site) {
        AddMoves(call.arguments(), [&](std::uint32_t i) { return site.frame_size + i; });
        Op op{Code::Call, call.callee->id, site.frame_size, site.depth, frame::FromPointer(&site)};
        if (call.opcode == ir::Opcode::CallById) {
            op.code = Code::CallById;
            op.a = SlotOf(call.operands.front());
        } else if (call.callee->native != nullptr) {
            op.code = Code::CallNative;
        }
        Add(op);
        for (std::uint32_t i = 0; i < call.results.size(); ++i) {
            if (uses_[ir::IndexOf(call.results[i])] > 0)
                AddMove(lifetimes_.SlotOf(call.results[i]), site.frame_size + i);
        }
    }

    /// Where control ends up from a label, past a few jumps. A loop of nothing but jumps has no end.
    [[nodiscard]] std::uint32_t Destination(std::uint32_t label) const {
        constexpr int kMaxJumps = 4;
        std::uint32_t at = labels_[label];
        for (int jumps = 0; jumps < kMaxJumps && ops_[at].code == Code::Jump; ++jumps) at = labels_[ops_[at].a];
        return at;
    }

    void Resolve() {
        // A jump to an Op that says where to go next becomes that Op. So a loop's test is also at its end.
        for (Op& op : ops_) {
            if (op.code != Code::Jump) continue;
            const Op& target = ops_[Destination(op.a)];
            if (IsBranch(target.code) || target.code == Code::Step || target.code == Code::Return) op = target;
        }
        std::vector<Op> resolved = ops_;
        for (std::uint32_t at = 0; at < resolved.size(); ++at) {
            Op& op = resolved[at];
            if (IsBranch(op.code) || op.code == Code::Jump || op.code == Code::Step) op.a = Destination(op.a) - at;
            if (IsBranch(op.code)) op.c = Destination(op.c) - at;
        }
        for (auto& [site, landing] : landings_) landing = labels_[landing];
        ops_ = std::move(resolved);
    }

    const ir::Module& module_;
    const Routine& routine_;
    const ir::Body& body_;
    const ir::Lifetimes& lifetimes_;
    std::vector<std::uint32_t> uses_;

    std::vector<Op> ops_;
    std::vector<std::uint32_t> labels_;                               ///< The index of each one's Op.
    std::uint32_t last_label_ = 0;                                    ///< The same for the one that was bound last.
    std::vector<std::pair<const ir::Edge*, std::uint32_t>> detours_;  ///< Edges whose moves come after all blocks.
    std::map<const Site*, std::uint32_t> landings_;
    std::uint32_t scratch_in_use_ = 0;
};

}  // namespace

Bytecode Assemble(const ir::Module& module, const Routine& routine) { return BytecodeAssembler(module, routine).Run(); }

}  // namespace tickwork::script
