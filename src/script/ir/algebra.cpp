#include "script/ir/algebra.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

namespace tickwork::script::ir {

using enum Operation;

namespace {

bool IsCommutative(Operation operation) {
    constexpr std::array kCommutative{AddI32, MulI32, AndI32, OrI32, XorI32, EqI32,
                                      NeI32,  AddF32, MulF32, EqF32, NeF32};
    return std::ranges::find(kCommutative, NarrowForm(operation)) != kCommutative.end();
}

}  // namespace

std::optional<Expression> Negation(const Expression& comparison) {
    constexpr std::array<std::array<Operation, 2>, 4> kOpposites{
        {{EqI32, NeI32}, {EqF32, NeF32}, {LtSI32, LeSI32}, {LtUI32, LeUI32}}};
    const auto [operation, left, right] = comparison;
    for (const auto& [one, other] : kOpposites) {
        const Operation narrow = NarrowForm(operation);
        if (narrow != one && narrow != other) continue;
        const Operation opposite = InWidthOf(operation, narrow == one ? other : one);
        return IsCommutative(operation) ? Expression{opposite, left, right} : Expression{opposite, right, left};
    }
    return std::nullopt;
}

const Expression* Algebra::DefinitionOf(Register value) const {
    const std::size_t index = IndexOf(value);
    return index < definitions_.size() && definitions_[index].left != Register::None ? &definitions_[index] : nullptr;
}

Register Algebra::Simplify(Expression& expression) {
    auto& [operation, left, right] = expression;
    if (body_.IsConstant(left) && (IsUnary(operation) || body_.IsConstant(right))) {
        if (!IsDefined(operation, body_.BitsOf(left), body_.BitsOf(right))) return Register::None;
        return body_.Constant(InfoOf(operation).result, Evaluate(operation, body_.BitsOf(left), body_.BitsOf(right)));
    }
    if (IsUnary(operation)) return SimplifyConversion(expression);
    if (body_.IsConstant(left) && IsCommutative(operation)) std::swap(left, right);
    if (IsFloat(InfoOf(operation).operand)) return SimplifyFloat(expression);
    return body_.IsConstant(right) ? SimplifyInteger(expression) : Register::None;
}

Register Algebra::SimplifyInteger(Expression& expression) {
    auto& [operation, left, right] = expression;
    const Scalar scalar = InfoOf(operation).operand;
    if (NarrowForm(operation) == SubI32)
        expression = {InWidthOf(operation, AddI32), left, body_.Constant(scalar, 0 - body_.BitsOf(right))};
    const Operation narrow = NarrowForm(operation);

    // `(x + 1) + 2` is `x + 3`.
    const Expression* inner = DefinitionOf(left);
    if ((narrow == AddI32 || narrow == MulI32 || narrow == AndI32) && inner != nullptr &&
        inner->operation == operation && body_.IsConstant(inner->right)) {
        right = body_.Constant(scalar, Evaluate(operation, body_.BitsOf(inner->right), body_.BitsOf(right)));
        left = inner->left;
    }

    const Slot constant = body_.BitsOf(right);
    if (constant == 0 && (narrow == AddI32 || (narrow >= OrI32 && narrow <= ShrSI32))) return left;
    if (constant == 0 && (narrow == MulI32 || narrow == AndI32)) return right;
    if (constant == 1 && narrow >= MulI32 && narrow <= DivUI32) return left;
    ReduceStrength(expression);
    return SimplifyBool(expression);
}

void Algebra::ReduceStrength(Expression& expression) {
    const Operation operation = expression.operation;
    const Slot constant = body_.BitsOf(expression.right);
    if (!std::has_single_bit(constant)) return;
    const auto rewrite = [&](Operation narrow, Slot operand) {
        const Operation cheaper = InWidthOf(expression.operation, narrow);
        expression = {cheaper, expression.left, body_.Constant(InfoOf(cheaper).operand, operand)};
    };
    const auto shift = static_cast<Slot>(std::countr_zero(constant));
    if (NarrowForm(operation) == MulI32) rewrite(ShlI32, shift);
    if (NarrowForm(operation) == DivUI32) rewrite(ShrUI32, shift);
    if (NarrowForm(operation) == RemUI32) rewrite(AndI32, constant - 1);
}

/// A comparison's result that is tested again is that comparison, or its negation.
Register Algebra::SimplifyBool(Expression& expression) const {
    const Expression* inner = DefinitionOf(expression.left);
    const Slot constant = body_.BitsOf(expression.right);
    const Operation operation = expression.operation;
    if (inner == nullptr || !IsComparison(inner->operation) || constant > 1) return Register::None;
    if (operation != EqI32 && operation != NeI32 && operation != XorI32) return Register::None;
    if ((operation == EqI32) == (constant == 1)) return expression.left;
    expression = Negation(*inner).value_or(expression);
    return Register::None;
}

Register Algebra::SimplifyFloat(Expression& expression) {
    auto& [operation, left, right] = expression;
    const bool is_wide = IsWide(InfoOf(operation).operand);
    if (is_wide && IsComparison(operation)) {
        const Expression narrow{NarrowForm(operation), Narrowed(left), Narrowed(right)};
        if (narrow.left != Register::None && narrow.right != Register::None) expression = narrow;
        return Register::None;
    }
    const Operation narrow = NarrowForm(operation);
    if (!body_.IsConstant(right) || (narrow != MulF32 && narrow != DivF32)) return Register::None;
    const Slot bits = body_.BitsOf(right);
    const double constant = is_wide ? FromSlot<double>(bits) : FromSlot<float>(bits);
    if (constant == 1) return left;
    // The reciprocal of a modest power of two is exact.
    int exponent = 0;
    if (narrow == DivF32 && std::frexp(constant, &exponent) == 0.5 && std::abs(exponent) < 64) {
        right = body_.Constant(body_.ScalarOf(right),
                               is_wide ? ToSlot(1 / constant) : ToSlot(static_cast<float>(1 / constant)));
        operation = InWidthOf(operation, MulF32);
    }
    return Register::None;
}

Register Algebra::SimplifyConversion(Expression& expression) {
    const Expression* inner = DefinitionOf(expression.left);
    if (inner == nullptr) return Register::None;
    const auto is = [&](Operation outer, Operation within) {
        return expression.operation == outer && inner->operation == within;
    };
    if (is(F32FromF64, F64FromF32) || is(WrapI64, ExtendU32) || is(WrapI64, ExtendS32) || is(F32FromBits, BitsOfF32) ||
        is(F64FromBits, BitsOfF64))
        return inner->left;
    if (expression.operation != F32FromF64) return Register::None;

    // A double has more than twice the digits of a float, so rounding these twice is the same as rounding them once.
    const Register left = Narrowed(inner->left);
    if (left == Register::None) return Register::None;
    if (inner->operation == SqrtF64) expression = {SqrtF32, left};
    if (inner->operation >= AddF64 && inner->operation <= DivF64 && Narrowed(inner->right) != Register::None)
        expression = {NarrowForm(inner->operation), left, Narrowed(inner->right)};
    return Register::None;
}

Register Algebra::Narrowed(Register wide) {
    if (body_.ScalarOf(wide) != Scalar::F64) return Register::None;
    if (body_.IsConstant(wide)) {
        const Slot narrow = Evaluate(F32FromF64, body_.BitsOf(wide));
        return Evaluate(F64FromF32, narrow) == body_.BitsOf(wide) ? body_.Constant(Scalar::F32, narrow)
                                                                  : Register::None;
    }
    const Expression* definition = DefinitionOf(wide);
    return definition != nullptr && definition->operation == F64FromF32 ? definition->left : Register::None;
}

}  // namespace tickwork::script::ir
