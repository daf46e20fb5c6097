// The instructions for each Operation. Whatever x86-64 does otherwise than the language, or not at all, is left to
// Evaluate, so those cases cannot differ from the interpreter's.

#include "script/native/arithmetic.h"

#include <bit>
#include <limits>

namespace tickwork::script::native {
namespace {

class Arithmetic {
public:
    Arithmetic(Emitter& emitter, const ir::Instruction& compute, ir::Tick tick)
        : emitter_(emitter),
          code_(emitter.code),
          compute_(compute),
          tick_(tick),
          left_(compute.operands.front()),
          right_(compute.operands.back()),
          result_(compute.result()),
          is_wide_(emitter.IsWide(left_)) {}

    void Emit() {
        if (ir::IsComparison(compute_.operation)) {
            code_.emit(Inst::setccFromCond(EmitComparison(emitter_, compute_)), x86::al);
            code_.movzx(emitter_.GeneralFor(result_), x86::al);
            emitter_.Define(result_, emitter_.GeneralFor(result_));
        } else if (IsUnary(compute_.operation)) {
            Unary();
        } else {
            Binary();
        }
    }

private:
    [[nodiscard]] InstId ByWidth(InstId narrow, InstId wide) const { return is_wide_ ? wide : narrow; }
    [[nodiscard]] bool RightIsInTheWay() const {
        return left_ != right_ && emitter_.LocationOf(right_) == emitter_.LocationOf(result_);
    }

    void Binary() {
        using enum Operation;
        switch (ir::NarrowForm(compute_.operation)) {
            case AddI32:
                Add();
                break;
            case SubI32:
                OnIntegers(Inst::kIdSub, false);
                break;
            case MulI32:
                Multiply();
                break;
            case AndI32:
                OnIntegers(Inst::kIdAnd, true);
                break;
            case OrI32:
                OnIntegers(Inst::kIdOr, true);
                break;
            case XorI32:
                OnIntegers(Inst::kIdXor, true);
                break;
            case ShlI32:
                Shift(Inst::kIdShl);
                break;
            case ShrUI32:
                Shift(Inst::kIdShr);
                break;
            case ShrSI32:
                Shift(Inst::kIdSar);
                break;
            case DivSI32:
                Divide(true, false);
                break;
            case DivUI32:
                Divide(false, false);
                break;
            case RemSI32:
                Divide(true, true);
                break;
            case RemUI32:
                Divide(false, true);
                break;
            case AddF32:
                OnFractions(ByWidth(Inst::kIdAddss, Inst::kIdAddsd), true);
                break;
            case SubF32:
                OnFractions(ByWidth(Inst::kIdSubss, Inst::kIdSubsd), false);
                break;
            case MulF32:
                OnFractions(ByWidth(Inst::kIdMulss, Inst::kIdMulsd), true);
                break;
            case DivF32:
                OnFractions(ByWidth(Inst::kIdDivss, Inst::kIdDivsd), false);
                break;
            default:
                CallEvaluate();
        }
    }

    void Unary() {
        using enum Operation;
        constexpr int kRoundDown = 9;
        constexpr int kRoundUp = 10;
        const Slot sign = Slot{1} << (is_wide_ ? 63U : 31U);
        switch (compute_.operation) {
            case NegF32:
            case NegF64:
                Mask(Inst::kIdXorps, sign);
                break;
            case AbsF64:
                Mask(Inst::kIdAndps, ~sign);
                break;
            case SqrtF32:
                InPlace(Inst::kIdSqrtss);
                break;
            case SqrtF64:
                InPlace(Inst::kIdSqrtsd);
                break;
            case FloorF64:
                InPlace(Inst::kIdRoundsd, asmjit::Imm(kRoundDown));
                break;
            case CeilF64:
                InPlace(Inst::kIdRoundsd, asmjit::Imm(kRoundUp));
                break;
            case F32FromF64:
                InPlace(Inst::kIdCvtsd2ss);
                break;
            case F64FromF32:
                InPlace(Inst::kIdCvtss2sd);
                break;
            case ExtendS8:
                Extend(Inst::kIdMovsx, emitter_.InGeneral(left_, x86::rax).r8());
                break;
            case ExtendS16:
                Extend(Inst::kIdMovsx, emitter_.InGeneral(left_, x86::rax).r16());
                break;
            case ExtendS32:
                Extend(Inst::kIdMovsxd, emitter_.InGeneral(left_, x86::rax));
                break;
            case WrapI64:
                Extend(Inst::kIdMov, emitter_.InGeneral(left_, x86::rax).r32());
                break;
            case F32FromS32:
            case F32FromS64:
            case F64FromS32:
            case F64FromS64:
                FromInteger(false);
                break;
            case F32FromU64:
            case F64FromU64:
                FromInteger(true);
                break;
            case S32FromF64:
            case U32FromF64:
            case S64FromF64:
            case U64FromF64:
                ToInteger();
                break;
            case F32FromBits:
            case F64FromBits:
                emitter_.Define(result_, emitter_.InGeneral(left_, x86::rax));
                break;
            default:  // ExtendU32 and the bits of a fraction, which are all just copies.
                emitter_.Load(emitter_.GeneralFor(result_), left_);
                emitter_.Define(result_, emitter_.GeneralFor(result_));
        }
    }

    void OnIntegers(InstId instruction, bool commutes) {
        if (commutes && RightIsInTheWay()) std::swap(left_, right_);
        const x86::Gp target = RightIsInTheWay() ? emitter_.Sized(x86::rax, result_) : emitter_.GeneralFor(result_);
        emitter_.Load(target, left_);
        code_.emit(instruction, target, emitter_.Integer(right_, x86::rcx));
        emitter_.Define(result_, target);
    }

    /// An addition that leaves both operands alone needs no copy.
    void Add() {
        const Location left = emitter_.LocationOf(left_);
        if (left >= kFirstVector || left == emitter_.LocationOf(result_) || RightIsInTheWay()) {
            OnIntegers(Inst::kIdAdd, true);
            return;
        }
        const asmjit::Operand right = emitter_.Integer(right_, x86::rcx);
        const x86::Gp target = emitter_.GeneralFor(result_);
        if (right.isImm()) {
            code_.lea(target, x86::ptr(x86::gpq(left), right.as<asmjit::Imm>().valueAs<std::int32_t>()));
        } else {
            code_.lea(target, x86::ptr(x86::gpq(left), emitter_.InGeneral(right_, x86::rcx).r64()));
        }
        emitter_.Define(result_, target);
    }

    void Multiply() {
        if (is_wide_ || !emitter_.body.IsConstant(right_)) {
            if (emitter_.body.IsConstant(right_) || RightIsInTheWay()) std::swap(left_, right_);
            const x86::Gp target = RightIsInTheWay() ? emitter_.Sized(x86::rax, result_) : emitter_.GeneralFor(result_);
            emitter_.Load(target, left_);
            code_.emit(Inst::kIdImul, target, emitter_.IntegerPlace(right_, x86::rcx));
            emitter_.Define(result_, target);
            return;
        }
        const x86::Gp target = emitter_.GeneralFor(result_);
        code_.emit(Inst::kIdImul, target, emitter_.IntegerPlace(left_, x86::rax), emitter_.Integer(right_, x86::rcx));
        emitter_.Define(result_, target);
    }

    void Shift(InstId instruction) {
        const x86::Gp target = emitter_.GeneralFor(result_);
        asmjit::Operand count = x86::cl;
        if (emitter_.body.IsConstant(right_)) {
            count = asmjit::Imm(emitter_.body.BitsOf(right_) % (is_wide_ ? 64 : 32));
        } else {
            emitter_.Load(x86::rcx, right_);
        }
        emitter_.Load(target, left_);
        code_.emit(instruction, target, count);
        emitter_.Define(result_, target);
    }

    void Divide(bool is_signed, bool wants_remainder) {
        const Slot constant = emitter_.body.IsConstant(right_) ? emitter_.body.BitsOf(right_) : 0;
        if (!is_wide_ && constant >= 2 && constant <= std::numeric_limits<std::int32_t>::max()) {
            DivideByConstant(static_cast<std::uint32_t>(constant), is_signed, wants_remainder);
            return;
        }
        emitter_.Load(x86::rcx, right_);
        emitter_.Load(x86::rax, left_);
        const bool keeps_rdx = emitter_.IsNeededAfter(x86::Gp::kIdDx, tick_);
        if (keeps_rdx) code_.movq(kSpareVector, x86::rdx);
        if (is_signed) {
            code_.emit(ByWidth(Inst::kIdCdq, Inst::kIdCqo));
        } else {
            code_.xor_(x86::edx, x86::edx);
        }
        code_.emit(is_signed ? Inst::kIdIdiv : Inst::kIdDiv, emitter_.Sized(x86::rcx, right_));
        emitter_.Define(result_, wants_remainder ? x86::rdx : x86::rax);
        if (keeps_rdx) code_.movq(x86::rdx, kSpareVector);
    }

    /// By multiplying, after Granlund and Montgomery. The quotient is made in ecx.
    void DivideByConstant(std::uint32_t divisor, bool is_signed, bool wants_remainder) {
        const auto bits = static_cast<unsigned>(std::bit_width(divisor - 1));
        if (is_signed) {
            code_.emit(Inst::kIdMovsxd, x86::rax, emitter_.IntegerPlace(left_, x86::rax));
            code_.mov(x86::ecx, ((Slot{1} << (31 + bits)) / divisor) + 1);
            code_.imul(x86::rcx, x86::rax);
            code_.sar(x86::rcx, 31 + bits);
            code_.sar(x86::eax, 31);
            code_.sub(x86::ecx, x86::eax);
        } else {
            const x86::Gp dividend = emitter_.InGeneral(left_, x86::rax).r64();
            code_.mov(x86::ecx, ((((Slot{1} << bits) - divisor) << 32U) / divisor) + 1);
            code_.imul(x86::rcx, dividend);
            code_.shr(x86::rcx, 32);
            code_.add(x86::rcx, dividend);
            code_.shr(x86::rcx, bits);
        }
        if (!wants_remainder) {
            emitter_.Define(result_, x86::rcx);
            return;
        }
        const x86::Gp target = emitter_.GeneralFor(result_);
        code_.imul(x86::ecx, x86::ecx, divisor);
        emitter_.Load(target, left_);
        code_.sub(target, x86::ecx);
        emitter_.Define(result_, target);
    }

    void OnFractions(InstId instruction, bool commutes) {
        if (commutes && RightIsInTheWay()) std::swap(left_, right_);
        const x86::Xmm target = RightIsInTheWay() ? kSpareVector : emitter_.VectorFor(result_);
        emitter_.Load(target, left_);
        code_.emit(instruction, target, emitter_.Fraction(right_));
        emitter_.Define(result_, target);
    }

    void Mask(InstId instruction, Slot mask) {
        const x86::Xmm target = emitter_.VectorFor(result_);
        emitter_.Load(target, left_);
        code_.emit(instruction, target, emitter_.Pooled(mask));
        emitter_.Define(result_, target);
    }

    /// These keep the upper part of their destination, so they would wait for whatever last wrote another register.
    void InPlace(InstId instruction, const asmjit::Operand& mode = {}) {
        const x86::Xmm target = emitter_.VectorFor(result_);
        emitter_.Load(target, left_);
        code_.emit(instruction, target, target, mode);
        emitter_.Define(result_, target);
    }

    void Extend(InstId instruction, const x86::Gp& source) {
        code_.emit(instruction, emitter_.GeneralFor(result_), source);
        emitter_.Define(result_, emitter_.GeneralFor(result_));
    }

    void FromInteger(bool is_unsigned) {
        const asmjit::Label done = code_.newLabel();
        if (is_unsigned) {
            EmitTest(emitter_, left_);
            code_.js(DeferEvaluate(done));
        }
        const x86::Xmm target = emitter_.VectorFor(result_);
        code_.xorps(target, target);
        code_.emit(emitter_.IsWide(result_) ? Inst::kIdCvtsi2sd : Inst::kIdCvtsi2ss, target,
                   emitter_.IntegerPlace(left_, x86::rax));
        emitter_.Define(result_, target);
        code_.bind(done);
    }

    /// The processor gives the least integer for a fraction that does not fit.
    void ToInteger() {
        const asmjit::Label done = code_.newLabel();
        const Operation operation = compute_.operation;
        const x86::Gp whole = operation == Operation::S32FromF64 ? x86::Gp(x86::eax) : x86::Gp(x86::rax);
        code_.emit(Inst::kIdCvttsd2si, whole, emitter_.Fraction(left_));
        if (operation == Operation::U32FromF64) {
            code_.mov(x86::ecx, x86::eax);
            code_.cmp(x86::rax, x86::rcx);
            code_.jne(DeferEvaluate(done));
        } else if (operation == Operation::U64FromF64) {
            code_.test(whole, whole);
            code_.js(DeferEvaluate(done));
        } else {
            code_.cmp(whole, 1);
            code_.jo(DeferEvaluate(done));
        }
        emitter_.Define(result_, x86::rax);
        code_.bind(done);
    }

    asmjit::Label DeferEvaluate(const asmjit::Label& done) {
        return emitter_.Defer([self = *this, done] {
            self.CallEvaluate();
            self.code_.jmp(done);
        });
    }

    void CallEvaluate() const {
        emitter_.Save(tick_, Emitter::Callee::Trap);
        emitter_.MoveAll(std::array{left_, right_}, std::array<Location, 2>{x86::Gp::kIdSi, x86::Gp::kIdDx});
        code_.mov(x86::edi, static_cast<std::uint32_t>(compute_.operation));
        code_.mov(x86::rax, reinterpret_cast<std::uintptr_t>(&Evaluate));
        code_.call(x86::rax);
        emitter_.Restore(tick_, Emitter::Callee::Trap);
        if (!emitter_.IsWide(result_)) code_.mov(x86::eax, x86::eax);
        emitter_.Define(result_, x86::rax);
    }

    Emitter& emitter_;
    x86::Assembler& code_;
    const ir::Instruction& compute_;
    ir::Tick tick_;
    ir::Register left_;
    ir::Register right_;  ///< The same as `left_` if the operation is unary.
    ir::Register result_;
    bool is_wide_;  ///< Of the operands.
};

/// With NaN, `<` and `<=` leave the flags as for "below", so they are asked the other way round.
x86::CondCode EmitFloatComparison(Emitter& emitter, Operation narrow, ir::Register left, ir::Register right) {
    const bool is_wide = emitter.IsWide(left);
    if (narrow == Operation::LtF32 || narrow == Operation::LeF32) {
        emitter.code.emit(is_wide ? Inst::kIdUcomisd : Inst::kIdUcomiss, emitter.InVector(right),
                          emitter.Fraction(left));
        return narrow == Operation::LtF32 ? x86::CondCode::kA : x86::CondCode::kAE;
    }
    emitter.Load(kSpareVector, left);
    emitter.code.emit(is_wide ? Inst::kIdCmpsd : Inst::kIdCmpss, kSpareVector, emitter.Fraction(right),
                      x86::CmpImm::kEQ);
    emitter.code.movd(x86::eax, kSpareVector);
    emitter.code.test(x86::eax, x86::eax);
    return narrow == Operation::EqF32 ? x86::CondCode::kNZ : x86::CondCode::kZ;
}

}  // namespace

void EmitCompute(Emitter& emitter, const ir::Instruction& compute, ir::Tick tick) {
    Arithmetic(emitter, compute, tick).Emit();
}

x86::CondCode EmitComparison(Emitter& emitter, const ir::Instruction& comparison) {
    using enum x86::CondCode;
    constexpr std::array kConditions{kE, kNE, kL, kLE, kB, kBE};  // In the order of Operation.
    const Operation narrow = ir::NarrowForm(comparison.operation);
    const ir::Registers& operands = comparison.operands;
    if (narrow >= Operation::EqF32) return EmitFloatComparison(emitter, narrow, operands[0], operands[1]);
    const std::size_t index = static_cast<std::size_t>(narrow) - static_cast<std::size_t>(Operation::EqI32);
    return EmitIntegerComparison(emitter, operands[0], operands[1], kConditions.at(index));
}

void EmitTest(Emitter& emitter, ir::Register value) {
    const asmjit::Operand place = emitter.IntegerPlace(value, x86::rax);
    if (place.isReg()) {
        emitter.code.emit(Inst::kIdTest, place, place);
    } else {
        emitter.code.emit(Inst::kIdCmp, place, 0);
    }
}

x86::CondCode EmitIntegerComparison(Emitter& emitter, ir::Register left, ir::Register right, x86::CondCode condition) {
    if (emitter.body.IsConstant(left)) {
        std::swap(left, right);
        condition = x86::reverseCond(condition);
    }
    const asmjit::Operand second = emitter.Integer(right, x86::rcx);
    if (second.isMem()) {
        emitter.code.emit(Inst::kIdCmp, emitter.InGeneral(left, x86::rax), second);
    } else {
        emitter.code.emit(Inst::kIdCmp, emitter.IntegerPlace(left, x86::rax), second);
    }
    return condition;
}

}  // namespace tickwork::script::native
