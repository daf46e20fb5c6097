#pragma once

#include <deque>
#include <functional>
#include <map>
#include <span>

#include "script/native/registers.h"

namespace tickwork::script::native {

/// An assembler that knows where a routine's values are. Nothing here changes the flags.
class Emitter {
public:
    /// Who is being called, which decides the registers that are lost.
    enum class Callee : std::uint8_t { Trap, Script };

    Emitter(x86::Assembler& assembler, const Routine& routine);

    x86::Assembler& code;
    const ir::Body& body;

    /// The location of a value, or ir::kNone for a constant.
    [[nodiscard]] Location LocationOf(ir::Register value) const {
        return body.IsConstant(value) ? ir::kNone : registers_.LocationOf(value);
    }
    [[nodiscard]] bool IsWide(ir::Register value) const { return ir::IsWide(body.ScalarOf(value)); }
    /// That general register, as wide as the value.
    [[nodiscard]] x86::Gp Sized(const x86::Gp& general, ir::Register value) const {
        return IsWide(value) ? x86::Gp(general.r64()) : x86::Gp(general.r32());
    }

    /// An integer as a register, a slot or an immediate. A constant too big for that is put in `spare`.
    asmjit::Operand Integer(ir::Register value, const x86::Gp& spare);
    /// The same, but never an immediate.
    asmjit::Operand IntegerPlace(ir::Register value, const x86::Gp& spare);
    /// An integer's register, or else `spare` with the value in it.
    x86::Gp InGeneral(ir::Register value, const x86::Gp& spare);
    /// A fraction as a register, a slot or a constant in memory.
    asmjit::Operand Fraction(ir::Register value);
    /// A fraction's register, or else the spare one with the value in it.
    x86::Xmm InVector(ir::Register value);
    /// Sixteen aligned bytes that start with these, and go on with zeros.
    x86::Mem Pooled(Slot bits);

    /// Copies the bits of any value to a register.
    void Load(const x86::Reg& to, ir::Register value);
    /// Where to work out a result: its own register, or rax or the spare vector register if it has none.
    [[nodiscard]] x86::Gp GeneralFor(ir::Register result) const;
    [[nodiscard]] x86::Xmm VectorFor(ir::Register result) const;
    /// Copies the bits of a result to where it belongs.
    void Define(ir::Register result, const x86::Reg& from);
    /// The same from a slot.
    void Define(ir::Register result, std::uint32_t slot) {
        Move(LocationOf(result), kFirstSlot + slot, IsWide(result));
    }
    /// Copies each value to its destination, all at once. It uses rax and rcx.
    void MoveAll(std::span<const ir::Register> values, std::span<const Location> destinations);

    /// Stores the registers that are needed after the instruction at that tick and that the callee may change, and
    /// those that hold `roots`, which are slots.
    void Save(ir::Tick tick, Callee callee, std::span<const std::uint32_t> roots = {});
    void Restore(ir::Tick tick, Callee callee);
    [[nodiscard]] bool IsNeededAfter(Location location, ir::Tick tick) const;

    /// Puts off code that seldom runs until after all the rest. Returns its label.
    asmjit::Label Defer(std::function<void()> emit);
    /// Writes what was put off, and the constants.
    void Finish();

private:
    void Move(Location to, Location from, bool is_wide);
    void MoveConstant(Location to, Slot bits);

    const ir::Lifetimes& lifetimes_;
    RegisterAllocation registers_;
    std::deque<std::pair<asmjit::Label, std::function<void()>>> deferred_;
    std::map<Slot, asmjit::Label> pool_;
};

}  // namespace tickwork::script::native
