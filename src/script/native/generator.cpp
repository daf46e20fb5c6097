// Blocks, memory, checks and calls. The path on which nothing traps runs straight through, and the rest comes after it.

#include "script/native/generator.h"

#include <algorithm>
#include <bit>
#include <limits>

#include "script/native/arithmetic.h"
#include "script/run/traps.h"

namespace tickwork::script::native {
namespace {

using Callee = Emitter::Callee;
using ir::Opcode;

class Generator {
public:
    Generator(x86::Assembler& code, const ir::Module& module, const Routine& routine,
              std::span<const std::atomic<const void*>> entries)
        : code_(code),
          module_(module),
          routine_(routine),
          body_(routine.body()),
          lifetimes_(routine.lifetimes()),
          entries_(entries),
          emitter_(code, routine),
          uses_(ir::CountUses(body_)),
          starts_loop_(body_.blocks.size()) {
        for (ir::BlockId id = 0; id < body_.blocks.size(); ++id) {
            labels_.push_back(code.newLabel());
            for (const ir::Edge& edge : body_.blocks[id].edges) {
                if (edge.target <= id)
                    starts_loop_[IsRepeatedAtLatch(edge.target) ? edge.target + 1 : edge.target] = true;
            }
        }
        failed_ = emitter_.Defer([this] { Leave(false); });
    }

    void Run() {
        constexpr std::uint32_t kLoopAlignment = 16;
        Prologue();
        for (ir::BlockId id = 0; id < body_.blocks.size(); ++id) {
            if (starts_loop_[id]) code_.align(asmjit::AlignMode::kCode, kLoopAlignment);
            code_.bind(labels_[id]);
            EmitBlock(id, id + 1);
        }
        emitter_.Finish();
    }

private:
    /// An instruction that may trap.
    struct Stop {
        const ir::Instruction* instruction;
        ir::Tick tick;
        const ir::Edge* handler;  ///< Null outside a `try`.
    };

    void Prologue() {
        const asmjit::Label entered = code_.newLabel();
        const asmjit::Label doubtful = emitter_.Defer([this, entered] {
            code_.mov(x86::rsi, kFrame);
            code_.mov(x86::edx, routine_.extent());
            CallTrap(code_, Traps::Enter);
            JumpIfFalse(failed_);
            code_.jmp(entered);
        });
        code_.push(x86::rax);  // It aligns the stack.
        code_.cmp(FrameSlot(frame::kDepth), kSafeCallDepth);
        code_.ja(doubtful);
        code_.lea(x86::rax, FrameSlot(routine_.extent()));
        code_.cmp(x86::rax, ContextField(offsetof(Context, stack_end)));
        code_.ja(doubtful);
        code_.bind(entered);
        Receive(body_.blocks.front().parameters, 0);
    }

    void Leave(bool succeeded) {
        code_.mov(x86::eax, succeeded ? 1 : 0);
        code_.pop(x86::rcx);
        code_.ret();
    }

    void JumpIfFalse(const asmjit::Label& target) {
        code_.test(x86::al, x86::al);
        code_.jz(target);
    }

    /// Puts values into a row of slots.
    void Send(std::span<const ir::Register> values, std::uint32_t first_slot) {
        std::vector<Location> slots;
        for (std::uint32_t i = 0; i < values.size(); ++i) slots.push_back(kFirstSlot + first_slot + i);
        emitter_.MoveAll(values, slots);
    }

    void Receive(const ir::Registers& values, std::uint32_t first_slot) {
        for (std::uint32_t i = 0; i < values.size(); ++i) {
            if (uses_[ir::IndexOf(values[i])] > 0) emitter_.Define(values[i], first_slot + i);
        }
    }

    /// `next` is the block whose code will follow.
    void EmitBlock(ir::BlockId id, ir::BlockId next) {
        const ir::Block& block = body_.blocks[id];
        const ir::Instruction* comparison = ir::FusedComparison(block, uses_);
        for (std::size_t at = 0; at < block.instructions.size(); ++at) {
            const ir::Instruction& instruction = block.instructions[at];
            const bool is_last = at + 1 == block.instructions.size();
            if (!is_last && FeedsSelect(instruction, block.instructions[at + 1])) {
                EmitSelect(block.instructions[++at], &instruction);
            } else if (&instruction != comparison) {
                const ir::Edge* handler = is_last && block.exit == ir::Exit::Guard ? &block.edges[1] : nullptr;
                EmitInstruction({&instruction, lifetimes_.TickOf(id, at), handler});
            }
        }
        if (block.exit == ir::Exit::Return) {
            Send(block.operands, 0);
            Leave(true);
        } else if (block.exit == ir::Exit::Branch) {
            EmitBranch(block, Condition(block.operands.front(), comparison), next);
        } else if (const ir::Edge& edge = block.edges.front(); edge.target <= id && IsRepeatedAtLatch(edge.target)) {
            TakeEdge(edge, edge.target);
            EmitBlock(edge.target, next);
        } else {
            TakeEdge(edge, next);
        }
    }

    /// A loop's short test is written again at its end, which saves a jump in each turn.
    [[nodiscard]] bool IsRepeatedAtLatch(ir::BlockId header) const {
        constexpr std::size_t kMaxInstructions = 6;
        const ir::Block& block = body_.blocks[header];
        return block.exit == ir::Exit::Branch && block.instructions.size() <= kMaxInstructions &&
               header + 1 < body_.blocks.size() && std::ranges::none_of(block.instructions, &ir::Instruction::is_call);
    }

    /// Sets the flags from a bool, or from the comparison that would have made it.
    x86::CondCode Condition(ir::Register value, const ir::Instruction* comparison) {
        if (comparison != nullptr) return EmitComparison(emitter_, *comparison);
        EmitTest(emitter_, value);
        return x86::CondCode::kNZ;
    }

    void EmitBranch(const ir::Block& block, x86::CondCode condition, ir::BlockId next) {
        // The edge that the conditional jump does not take should lead to the next block, or else have the moves.
        const ir::Edge& first = block.edges[0];
        const ir::Edge& second = block.edges[1];
        const bool jumps_if_true =
            first.target != next && (second.target == next || !lifetimes_.NeedsMoves(first, body_));
        const ir::Edge& taken = jumps_if_true ? first : second;
        const asmjit::Label label = lifetimes_.NeedsMoves(taken, body_)
                                        ? emitter_.Defer([this, &taken] { TakeEdge(taken); })
                                        : labels_[taken.target];
        code_.j(jumps_if_true ? condition : x86::negateCond(condition), label);
        TakeEdge(jumps_if_true ? second : first, next);
    }

    void TakeEdge(const ir::Edge& edge, ir::BlockId next = ir::kNone) {
        std::vector<Location> destinations;
        for (const ir::Register parameter : body_.blocks[edge.target].parameters)
            destinations.push_back(emitter_.LocationOf(parameter));
        emitter_.MoveAll(edge.arguments, destinations);
        if (edge.target != next) code_.jmp(labels_[edge.target]);
    }

    void EmitInstruction(const Stop& stop) {
        const ir::Instruction& instruction = *stop.instruction;
        switch (instruction.opcode) {
            case Opcode::Compute:
                EmitCompute(emitter_, instruction, stop.tick);
                break;
            case Opcode::Select:
                EmitSelect(instruction, nullptr);
                break;
            case Opcode::Lookup:
                EmitLookup(instruction);
                break;
            case Opcode::Load:
                EmitLoad(instruction);
                break;
            case Opcode::Store:
                EmitStore(instruction);
                break;
            case Opcode::Charge:
                EmitCharge(stop);
                break;
            case Opcode::Step:
                EmitStep(stop);
                break;
            case Opcode::CheckNotNull:
                EmitTest(emitter_, instruction.operands.front());
                code_.jz(DeferFailure(stop, Traps::FailNull));
                break;
            case Opcode::CheckIndex:
                EmitIndexCheck(stop);
                break;
            case Opcode::CheckDivisor:
                EmitDivisorCheck(stop);
                break;
            default:
                EmitCall(stop);
        }
    }

    [[nodiscard]] bool FeedsSelect(const ir::Instruction& instruction, const ir::Instruction& next) const {
        return instruction.opcode == Opcode::Compute && ir::IsComparison(instruction.operation) &&
               next.opcode == Opcode::Select && next.operands.front() == instruction.result() &&
               uses_[ir::IndexOf(instruction.result())] == 1;
    }

    void EmitSelect(const ir::Instruction& select, const ir::Instruction* comparison) {
        const x86::CondCode condition = Condition(select.operands[0], comparison);
        emitter_.Load(x86::rax, select.operands[2]);
        code_.cmov(condition, x86::rax, emitter_.InGeneral(select.operands[1], x86::rcx).r64());
        emitter_.Define(select.result(), x86::rax);
    }

    void EmitLookup(const ir::Instruction& lookup) {
        const ir::LookupTable& table = module_.TableOf(lookup.table);
        const asmjit::Label done = code_.newLabel();
        emitter_.Load(x86::rax, lookup.operands.front());
        code_.sub(x86::eax, static_cast<std::int32_t>(table.first));
        code_.xor_(x86::ecx, x86::ecx);
        code_.cmp(x86::eax, table.values.size());
        code_.short_().jae(done);
        code_.mov(x86::rcx, frame::FromPointer(table.values.data()));
        code_.mov(x86::ecx, x86::dword_ptr(x86::rcx, x86::rax, 2));
        code_.bind(done);
        emitter_.Define(lookup.result(), x86::rcx);
    }

    /// The place of a Load or a Store. It may depend on rax, and on nothing else that is spare.
    x86::Mem Address(const ir::Instruction& access) {
        const ir::Register block = access.operands.front();
        const auto displacement = static_cast<std::int32_t>(access.displacement);
        const std::uint32_t size = SizeOf(access.storage);
        if (access.index() == ir::Register::None) {
            if (body_.IsConstant(block) &&
                body_.BitsOf(block) + access.displacement <= std::numeric_limits<std::int32_t>::max())
                return x86::ptr(kHeap, FromSlot<std::int32_t>(body_.BitsOf(block)) + displacement, size);
            return x86::ptr(kHeap, emitter_.InGeneral(block, x86::rax).r64(), 0, displacement, size);
        }
        const x86::Gp index = emitter_.InGeneral(access.index(), x86::rcx);
        if (std::has_single_bit(access.scale) && access.scale <= sizeof(Slot)) {
            const auto shift = static_cast<std::uint32_t>(std::countr_zero(access.scale));
            code_.lea(x86::eax, x86::ptr(emitter_.InGeneral(block, x86::rax).r64(), index.r64(), shift));
        } else {
            code_.imul(x86::eax, index, access.scale);
            code_.emit(Inst::kIdAdd, x86::eax, emitter_.Integer(block, x86::rcx));
        }
        return x86::ptr(kHeap, x86::rax, 0, displacement, size);
    }

    static InstId LoadOf(Storage storage) {
        constexpr std::array kLoads{Inst::kIdMovsx, Inst::kIdMovzx, Inst::kIdMovsx, Inst::kIdMovzx, Inst::kIdMov,
                                    Inst::kIdMov,   Inst::kIdMovss, Inst::kIdMovsd, Inst::kIdMov};
        return kLoads.at(static_cast<std::size_t>(storage));
    }

    void EmitLoad(const ir::Instruction& load) {
        const ir::Register result = load.result();
        const x86::Reg target = ir::IsFloat(ScalarOf(load.storage)) ? x86::Reg(emitter_.VectorFor(result))
                                                                    : x86::Reg(emitter_.GeneralFor(result));
        code_.emit(LoadOf(load.storage), target, Address(load));
        emitter_.Define(result, target);
    }

    void EmitStore(const ir::Instruction& store) {
        const x86::Mem place = Address(store);
        const ir::Register value = store.operands.back();
        const Location location = emitter_.LocationOf(value);
        if (location >= kFirstVector && location < kFirstSlot) {
            code_.emit(LoadOf(store.storage), place, emitter_.InVector(value));
        } else if (body_.IsConstant(value) && place.size() == 4) {
            code_.mov(place, FromSlot<std::int32_t>(body_.BitsOf(value)));
        } else {
            const x86::Gp whole = emitter_.InGeneral(value, x86::rcx);
            const std::array<x86::Gp, 4> parts{whole.r8(), whole.r16(), whole.r32(), whole.r64()};
            code_.mov(place, parts.at(static_cast<std::size_t>(std::countr_zero(place.size()))));
        }
        if (!store.marks) return;

        const asmjit::Label marked = code_.newLabel();
        code_.cmp(ContextField(offsetof(Context, view.granule_marks)), 0);
        code_.jne(emitter_.Defer([this, place, marked] {
            code_.lea(x86::rax, place);
            code_.sub(x86::rax, kHeap);
            Mark(offsetof(Context, view.granule_marks), kBlockAlignment);
            Mark(offsetof(Context, view.group_marks), kMarkGroupBytes / kBlockAlignment);
            code_.jmp(marked);
        }));
        code_.bind(marked);
    }

    /// Divides eax by `unit`, and sets that byte of the marks in a field of the Context.
    void Mark(std::size_t field, std::uint32_t unit) {
        code_.shr(x86::eax, std::countr_zero(unit));
        code_.mov(x86::rcx, ContextField(field));
        code_.mov(x86::byte_ptr(x86::rcx, x86::rax), -1);
    }

    void EmitCharge(const Stop& stop) {
        const asmjit::Label done = code_.newLabel();
        code_.sub(ContextField(offsetof(Context, headroom)),
                  emitter_.InGeneral(stop.instruction->operands[0], x86::rax).r64());
        code_.js(emitter_.Defer([this, stop, done] {
            emitter_.Save(stop.tick, Callee::Trap);
            CallTrap(code_, Traps::Charge);
            emitter_.Restore(stop.tick, Callee::Trap);
            code_.jmp(done);
        }));
        code_.bind(done);
    }

    /// As the second and third arguments of a trap.
    void PassFrameAndSite(ir::Tick tick) {
        code_.mov(x86::rsi, kFrame);
        code_.mov(x86::rdx, frame::FromPointer(&routine_.SiteAt(tick)));
    }

    void EmitStep(const Stop& stop) {
        const asmjit::Label done = code_.newLabel();
        code_.sub(kFuel, 1);
        code_.jl(emitter_.Defer([this, tick = stop.tick, done] {
            emitter_.Save(tick, Callee::Trap, routine_.SiteAt(tick).roots);
            PassFrameAndSite(tick);
            CallTrap(code_, Traps::Step);
            JumpIfFalse(failed_);
            emitter_.Restore(tick, Callee::Trap);
            code_.jmp(done);
        }));
        code_.bind(done);
    }

    /// Where to go with an error, once the registers are saved for that kind of callee.
    asmjit::Label Unwind(const Stop& stop, Callee callee) {
        if (stop.handler == nullptr) return failed_;
        return emitter_.Defer([this, stop, callee] {
            CallTrap(code_, Traps::Catch);
            JumpIfFalse(failed_);
            emitter_.Restore(stop.tick, callee);
            TakeEdge(*stop.handler);
        });
    }

    /// A trap that takes more than the frame and the site gets the check's operands.
    template <class... Operands>
    asmjit::Label DeferFailure(const Stop& stop, void (*trap)(Context&, Slot*, const Site&, Operands...) noexcept) {
        return emitter_.Defer([this, stop, trap] {
            if (stop.handler != nullptr) emitter_.Save(stop.tick, Callee::Trap);
            if constexpr (sizeof...(Operands) > 0) {
                // The first belongs in rcx, which MoveAll keeps for itself.
                constexpr std::array<Location, 3> kArguments{x86::Gp::kIdSi, x86::Gp::kIdR8, x86::Gp::kIdR9};
                emitter_.MoveAll(stop.instruction->operands, kArguments);
                code_.mov(x86::ecx, x86::esi);
            }
            PassFrameAndSite(stop.tick);
            CallTrap(code_, trap);
            code_.jmp(Unwind(stop, Callee::Trap));
        });
    }

    void EmitIndexCheck(const Stop& stop) {
        const ir::Registers& operands = stop.instruction->operands;
        const x86::CondCode outside = EmitIntegerComparison(emitter_, operands[0], operands[1], x86::CondCode::kAE);
        code_.j(outside, operands.size() == 3 ? DeferFailure(stop, Traps::FailIndex)
                                              : DeferFailure(stop, Traps::FailStringIndex));
    }

    void EmitDivisorCheck(const Stop& stop) {
        const ir::Registers& operands = stop.instruction->operands;
        const ir::Register divisor = operands.front();
        if (ir::IsFloat(body_.ScalarOf(divisor))) {
            const x86::Gp bits = emitter_.InGeneral(divisor, x86::rax);
            code_.add(bits, bits);  // It drops the sign.
        } else {
            EmitTest(emitter_, divisor);
        }
        code_.jz(DeferFailure(stop, Traps::FailDivision));
        if (operands.size() == 1) return;

        const asmjit::Label done = code_.newLabel();
        code_.emit(Inst::kIdCmp, emitter_.IntegerPlace(divisor, x86::rax), -1);
        code_.je(emitter_.Defer([this, stop, done] {
            // Only the least integer overflows when 1 is taken from it.
            code_.emit(Inst::kIdCmp, emitter_.IntegerPlace(stop.instruction->operands[1], x86::rax), 1);
            code_.jno(done);
            code_.jmp(DeferFailure(stop, Traps::FailOverflow));
        }));
        code_.bind(done);
    }

    void EmitCall(const Stop& stop) {
        const ir::Instruction& call = *stop.instruction;
        const Site& site = routine_.SiteAt(stop.tick);
        const std::int64_t next = site.frame_size;
        const bool is_native = call.opcode == Opcode::Call && call.callee->native != nullptr;
        const Callee callee = is_native ? Callee::Trap : Callee::Script;
        emitter_.Save(stop.tick, callee, site.roots);
        Send(call.arguments(), site.frame_size);
        code_.mov(x86::rax, frame::FromPointer(&site));
        code_.mov(FrameSlot(next + frame::kSite), x86::rax);
        if (is_native) {
            code_.lea(x86::rsi, FrameSlot(next));
            code_.mov(x86::rdx, frame::FromPointer(call.callee));
            CallTrap(code_, Traps::CallNative);
        } else {
            if (call.opcode == Opcode::CallById) {
                emitter_.Load(x86::rsi, call.operands.front());
            } else {
                code_.mov(x86::esi, call.callee->id);
            }
            code_.mov(x86::rax, FrameSlot(frame::kDepth));
            code_.add(x86::rax, site.depth);
            code_.mov(FrameSlot(next + frame::kDepth), x86::rax);
            code_.mov(x86::rax, frame::FromPointer(entries_.data()));
            code_.lea(kFrame, FrameSlot(next));
            code_.call(x86::qword_ptr(x86::rax, x86::rsi, 3));
            code_.lea(kFrame, FrameSlot(-next));
        }
        JumpIfFalse(Unwind(stop, callee));
        emitter_.Restore(stop.tick, callee);
        Receive(call.results, site.frame_size);
    }

    x86::Assembler& code_;
    const ir::Module& module_;
    const Routine& routine_;
    const ir::Body& body_;
    const ir::Lifetimes& lifetimes_;
    std::span<const std::atomic<const void*>> entries_;
    Emitter emitter_;
    std::vector<std::uint32_t> uses_;
    std::vector<asmjit::Label> labels_;  ///< By block.
    std::vector<bool> starts_loop_;      ///< By block.
    asmjit::Label failed_;               ///< Returns false.
};

}  // namespace

void Generate(x86::Assembler& code, const ir::Module& module, const Routine& routine,
              std::span<const std::atomic<const void*>> entries) {
    Generator(code, module, routine, entries).Run();
}

}  // namespace tickwork::script::native
