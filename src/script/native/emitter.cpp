#include "script/native/emitter.h"

#include <algorithm>

#include "script/ir/moves.h"

namespace tickwork::script::native {
namespace {

constexpr Location kRax = x86::Gp::kIdAx;
constexpr Location kRcx = x86::Gp::kIdCx;

constexpr bool IsGeneral(Location location) { return location < kFirstVector; }
constexpr bool IsVector(Location location) { return location >= kFirstVector && location < kFirstSlot; }
constexpr bool FitsImmediate(Slot bits) { return static_cast<std::int64_t>(bits) == static_cast<std::int32_t>(bits); }

x86::Gp General(Location location, bool is_wide) {
    return is_wide ? x86::Gp(x86::gpq(location)) : x86::Gp(x86::gpd(location));
}
x86::Xmm Vector(Location location) { return x86::xmm(location - kFirstVector); }
x86::Mem Memory(Location location, bool is_wide) { return FrameSlot(location - kFirstSlot, is_wide ? 8 : 4); }
Location Locate(const x86::Reg& reg) { return reg.isXmm() ? kFirstVector + reg.id() : reg.id(); }

}  // namespace

Emitter::Emitter(x86::Assembler& assembler, const Routine& routine)
    : code(assembler), body(routine.body()), lifetimes_(routine.lifetimes()), registers_(routine) {}

asmjit::Operand Emitter::Integer(ir::Register value, const x86::Gp& spare) {
    if (body.IsConstant(value) && (!IsWide(value) || FitsImmediate(body.BitsOf(value))))
        return asmjit::Imm(FromSlot<std::int32_t>(body.BitsOf(value)));
    return IntegerPlace(value, spare);
}

asmjit::Operand Emitter::IntegerPlace(ir::Register value, const x86::Gp& spare) {
    if (body.IsConstant(value) || IsGeneral(LocationOf(value))) return InGeneral(value, spare);
    return Memory(LocationOf(value), IsWide(value));
}

x86::Gp Emitter::InGeneral(ir::Register value, const x86::Gp& spare) {
    if (IsGeneral(LocationOf(value))) return General(LocationOf(value), IsWide(value));
    Load(spare, value);
    return Sized(spare, value);
}

asmjit::Operand Emitter::Fraction(ir::Register value) {
    if (body.IsConstant(value)) return Pooled(body.BitsOf(value));
    if (IsVector(LocationOf(value))) return Vector(LocationOf(value));
    return Memory(LocationOf(value), IsWide(value));
}

x86::Xmm Emitter::InVector(ir::Register value) {
    if (IsVector(LocationOf(value))) return Vector(LocationOf(value));
    Load(kSpareVector, value);
    return kSpareVector;
}

x86::Mem Emitter::Pooled(Slot bits) {
    asmjit::Label& label = pool_[bits];
    if (!label.isValid()) label = code.newLabel();
    return x86::ptr(label);
}

void Emitter::Load(const x86::Reg& to, ir::Register value) {
    if (body.IsConstant(value)) {
        MoveConstant(Locate(to), body.BitsOf(value));
    } else {
        Move(Locate(to), LocationOf(value), IsWide(value));
    }
}

x86::Gp Emitter::GeneralFor(ir::Register result) const {
    return General(IsGeneral(LocationOf(result)) ? LocationOf(result) : kRax, IsWide(result));
}

x86::Xmm Emitter::VectorFor(ir::Register result) const {
    return IsVector(LocationOf(result)) ? Vector(LocationOf(result)) : kSpareVector;
}

void Emitter::Define(ir::Register result, const x86::Reg& from) {
    Move(LocationOf(result), Locate(from), IsWide(result));
}

// A slot is always written whole, since the processor cannot forward a narrow store to a wide load.
void Emitter::Move(Location to, Location from, bool is_wide) {
    if (to == from) return;
    const InstId between_kinds = is_wide ? Inst::kIdMovq : Inst::kIdMovd;
    if (IsGeneral(to) && IsGeneral(from)) {
        code.mov(General(to, is_wide), General(from, is_wide));
    } else if (IsGeneral(to) && IsVector(from)) {
        code.emit(between_kinds, General(to, is_wide), Vector(from));
    } else if (IsGeneral(to)) {
        code.mov(General(to, is_wide), Memory(from, is_wide));
    } else if (IsVector(to) && IsGeneral(from)) {
        code.emit(between_kinds, Vector(to), General(from, is_wide));
    } else if (IsVector(to) && IsVector(from)) {
        code.movaps(Vector(to), Vector(from));
    } else if (IsVector(to)) {
        code.emit(is_wide ? Inst::kIdMovsd : Inst::kIdMovss, Vector(to), Memory(from, is_wide));
    } else if (IsVector(from)) {
        code.movsd(Memory(to, true), Vector(from));
    } else {
        if (!IsGeneral(from)) Move(kRax, from, is_wide);
        code.mov(Memory(to, true), General(IsGeneral(from) ? from : kRax, true));
    }
}

void Emitter::MoveConstant(Location to, Slot bits) {
    if (IsGeneral(to)) {
        code.mov(General(to, bits >> 32U != 0), bits);
    } else if (IsVector(to) && bits == 0) {
        code.xorps(Vector(to), Vector(to));
    } else if (IsVector(to)) {
        code.movaps(Vector(to), Pooled(bits));
    } else if (FitsImmediate(bits)) {
        code.mov(Memory(to, true), static_cast<std::int64_t>(bits));
    } else {
        MoveConstant(kRax, bits);
        Move(to, kRax, true);
    }
}

void Emitter::MoveAll(std::span<const ir::Register> values, std::span<const Location> destinations) {
    std::vector<ir::Move> moves;
    std::map<Location, bool> is_wide{{kRcx, true}};
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (!body.IsConstant(values[i])) moves.push_back({destinations[i], LocationOf(values[i])});
        is_wide[destinations[i]] = IsWide(values[i]);
    }
    for (const ir::Move move : ir::SequenceMoves(std::move(moves), kRcx)) Move(move.to, move.from, is_wide[move.to]);
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (body.IsConstant(values[i])) MoveConstant(destinations[i], body.BitsOf(values[i]));
    }
}

void Emitter::Save(ir::Tick tick, Callee callee, std::span<const std::uint32_t> roots) {
    for (const auto& [location, index, lives_on] : registers_.OccupantsAt(tick)) {
        const ir::Web& web = lifetimes_.webs()[index];
        // An argument that nothing replaces is in its slot still.
        if (index < body.blocks.front().parameters.size() && web.members.size() == 1) continue;
        const bool is_lost = lives_on && (callee == Callee::Script || !SurvivesTraps(location));
        if (is_lost || std::ranges::find(roots, web.slot) != roots.end()) Move(kFirstSlot + web.slot, location, true);
    }
}

void Emitter::Restore(ir::Tick tick, Callee callee) {
    for (const auto& [location, index, lives_on] : registers_.OccupantsAt(tick)) {
        const ir::Web& web = lifetimes_.webs()[index];
        if (lives_on && (callee == Callee::Script || !SurvivesTraps(location)))
            Move(location, kFirstSlot + web.slot, IsWide(web.members.front()));
    }
}

bool Emitter::IsNeededAfter(Location location, ir::Tick tick) const {
    return std::ranges::any_of(registers_.OccupantsAt(tick), [location](const RegisterAllocation::Occupant& occupant) {
        return occupant.location == location && occupant.lives_on;
    });
}

asmjit::Label Emitter::Defer(std::function<void()> emit) {
    return deferred_.emplace_back(code.newLabel(), std::move(emit)).first;
}

void Emitter::Finish() {
    for (; !deferred_.empty(); deferred_.pop_front()) {
        code.bind(deferred_.front().first);
        deferred_.front().second();
    }
    code.align(asmjit::AlignMode::kData, 2 * sizeof(Slot));
    for (const auto& [bits, label] : pool_) {
        code.bind(label);
        code.embedUInt64(bits);
        code.embedUInt64(0);
    }
}

}  // namespace tickwork::script::native
