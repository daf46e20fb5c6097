#include "script/model/conversion.h"

#include <algorithm>
#include <array>

namespace tickwork::script {
namespace {

using Step = ConversionStep;

template <class Take>
void ToFraction(const DataType& from, bool wide, Take take) {
    using enum Operation;
    const auto unary = [&](Operation to_float, Operation to_double) {
        take({Step::Kind::Unary, wide ? to_double : to_float});
    };
    if (from.kind == TypeKind::Float) return unary(F32FromF64, F64FromF32);
    if (from.size == 8 && !from.is_signed) return unary(F32FromU64, F64FromU64);
    if (from.size < 4 || (from.size == 4 && from.is_signed)) return unary(F32FromS32, F64FromS32);
    if (from.size == 4) take({Step::Kind::Unary, ExtendU32});
    unary(F32FromS64, F64FromS64);
}

template <class Take>
void FromFraction(const DataType& from, const DataType& to, Take take) {
    using enum Operation;
    if (from.size == 4) take({Step::Kind::Unary, F64FromF32});
    if (to.size == 8) return take({Step::Kind::Unary, to.is_signed ? S64FromF64 : U64FromF64});
    take({Step::Kind::Unary, to.is_signed || to.size < 4 ? S32FromF64 : U32FromF64});
    if (to.size == 4) return;
    const std::int32_t greatest = (1 << ((8 * to.size) - (to.is_signed ? 1 : 0))) - 1;
    take({Step::Kind::AtLeast, {}, ToSlot(to.is_signed ? -greatest - 1 : 0)});
    take({Step::Kind::AtMost, {}, ToSlot(greatest)});
}

template <class Take>
void ForEachStep(const DataType& from, const DataType& to, Take take) {
    using enum Operation;
    if (&from == &to) return;
    if (to.kind == TypeKind::Bool) {
        const bool wide = from.size == 8;
        return take(
            {Step::Kind::Binary, from.kind == TypeKind::Float ? (wide ? NeF64 : NeF32) : (wide ? NeI64 : NeI32)});
    }
    if (to.kind == TypeKind::Float) return ToFraction(from, to.size == 8, take);
    if (from.kind == TypeKind::Float) return FromFraction(from, to, take);
    if (from.size < 8 && to.size == 8) take({Step::Kind::Unary, from.is_signed ? ExtendS32 : ExtendU32});
    if (from.size == 8 && to.size < 8) take({Step::Kind::Unary, WrapI64});
    if (to.size >= 4) return;
    take(to.is_signed ? Step{Step::Kind::Unary, to.size == 1 ? ExtendS8 : ExtendS16}
                      : Step{Step::Kind::Binary, AndI32, (Slot{1} << (8 * to.size)) - 1});
}

}  // namespace

std::vector<ConversionStep> StepsToConvert(const DataType& from, const DataType& to) {
    constexpr std::size_t kMostSteps = 4;
    std::array<Step, kMostSteps> steps;
    std::size_t count = 0;
    ForEachStep(from, to, [&](Step step) { steps.at(count++) = step; });
    return {steps.begin(), steps.begin() + count};
}

Slot ConvertPrimitive(const DataType& from, const DataType& to, Slot value) {
    ForEachStep(from, to, [&](Step step) {
        const auto number = FromSlot<std::int32_t>(value);
        const auto bound = FromSlot<std::int32_t>(step.constant);
        value = step.kind == Step::Kind::AtLeast  ? ToSlot(std::max(number, bound))
                : step.kind == Step::Kind::AtMost ? ToSlot(std::min(number, bound))
                                                  : Evaluate(step.operation, value, step.constant);
    });
    return value;
}

}  // namespace tickwork::script
