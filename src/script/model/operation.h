#pragma once

// The arithmetic of the language, defined once for the checker's constants, the optimiser and the interpreter.
// Native code must give the same bits, apart from which NaN it is, which no script can tell.

#include <cmath>
#include <cstdint>
#include <limits>
#include <string_view>

#include "script/model/scalar.h"

namespace tickwork::script {

/// The nearest integer that fits, with the fraction cut off. NaN gives 0.
template <class Integer>
constexpr Integer Saturate(double number) {
    using Limits = std::numeric_limits<Integer>;
    if (number >= static_cast<double>(Limits::max())) return Limits::max();
    if (number > static_cast<double>(Limits::min())) return static_cast<Integer>(number);
    return number < 0 ? Limits::min() : 0;
}

// Each is X(name, result, operand, expression of `a` and `b`). Integers wrap, and a shift counts modulo the width.
// Whoever divides has checked the divisor first: see Builder::Divide.
#define TICKWORK_INTEGER_OPERATIONS(X, N, S, U)     \
    X(Add##N, U, U, a + b)                          \
    X(Sub##N, U, U, a - b)                          \
    X(Mul##N, U, U, (a) * (b))                      \
    X(DivS##N, S, S, a / b)                         \
    X(DivU##N, U, U, a / b)                         \
    X(RemS##N, S, S, a % b)                         \
    X(RemU##N, U, U, a % b)                         \
    X(And##N, U, U, (a) & (b))                      \
    X(Or##N, U, U, a | b)                           \
    X(Xor##N, U, U, a ^ b)                          \
    X(Shl##N, U, U, a << (b % (8 * sizeof(U))))     \
    X(ShrU##N, U, U, a >> (b % (8 * sizeof(U))))    \
    X(ShrS##N, S, S, a >> (U(b) % (8 * sizeof(U)))) \
    X(Eq##N, bool, U, a == b)                       \
    X(Ne##N, bool, U, a != b)                       \
    X(LtS##N, bool, S, a < b)                       \
    X(LeS##N, bool, S, a <= b)                      \
    X(LtU##N, bool, U, a < b)                       \
    X(LeU##N, bool, U, a <= b)

#define TICKWORK_FLOAT_OPERATIONS(X, N, T) \
    X(Add##N, T, T, a + b)                 \
    X(Sub##N, T, T, a - b)                 \
    X(Mul##N, T, T, (a) * (b))             \
    X(Div##N, T, T, a / b)                 \
    X(Rem##N, T, T, std::fmod(a, b))       \
    X(Eq##N, bool, T, a == b)              \
    X(Ne##N, bool, T, a != b)              \
    X(Lt##N, bool, T, a < b)               \
    X(Le##N, bool, T, a <= b)

/// An operand of 32 bits may also be a Ref.
#define TICKWORK_BINARY_OPERATIONS(X)                                \
    TICKWORK_INTEGER_OPERATIONS(X, I32, std::int32_t, std::uint32_t) \
    TICKWORK_INTEGER_OPERATIONS(X, I64, std::int64_t, std::uint64_t) \
    TICKWORK_FLOAT_OPERATIONS(X, F32, float)                         \
    TICKWORK_FLOAT_OPERATIONS(X, F64, double)

#define TICKWORK_UNARY_OPERATIONS(X)                                     \
    X(NegF32, float, float, -a)                                          \
    X(NegF64, double, double, -a)                                        \
    X(AbsF64, double, double, std::abs(a))                               \
    X(SqrtF32, float, float, std::sqrt(a))                               \
    X(SqrtF64, double, double, std::sqrt(a))                             \
    X(FloorF64, double, double, std::floor(a))                           \
    X(CeilF64, double, double, std::ceil(a))                             \
    X(ExtendS8, std::int32_t, std::int8_t, a)                            \
    X(ExtendS16, std::int32_t, std::int16_t, a)                          \
    X(ExtendS32, std::int64_t, std::int32_t, a)                          \
    X(ExtendU32, std::uint64_t, std::uint32_t, a)                        \
    X(WrapI64, std::uint32_t, std::uint64_t, a)                          \
    X(F32FromS32, float, std::int32_t, a)                                \
    X(F32FromS64, float, std::int64_t, a)                                \
    X(F32FromU64, float, std::uint64_t, a)                               \
    X(F32FromF64, float, double, a)                                      \
    X(F64FromS32, double, std::int32_t, a)                               \
    X(F64FromS64, double, std::int64_t, a)                               \
    X(F64FromU64, double, std::uint64_t, a)                              \
    X(F64FromF32, double, float, a)                                      \
    X(S32FromF64, std::int32_t, double, Saturate<std::int32_t>(a))       \
    X(U32FromF64, std::uint32_t, double, Saturate<std::uint32_t>(a))     \
    X(S64FromF64, std::int64_t, double, Saturate<std::int64_t>(a))       \
    X(U64FromF64, std::uint64_t, double, Saturate<std::uint64_t>(a))     \
    X(BitsOfF32, std::uint32_t, float, std::bit_cast<std::uint32_t>(a))  \
    X(BitsOfF64, std::uint64_t, double, std::bit_cast<std::uint64_t>(a)) \
    X(F32FromBits, float, std::uint32_t, std::bit_cast<float>(a))        \
    X(F64FromBits, double, std::uint64_t, std::bit_cast<double>(a))

#define TICKWORK_OPERATIONS(X)    \
    TICKWORK_BINARY_OPERATIONS(X) \
    TICKWORK_UNARY_OPERATIONS(X)

#define TICKWORK_ENUMERATOR(name, Result, Operand, expression) name,
enum class Operation : std::uint8_t { TICKWORK_OPERATIONS(TICKWORK_ENUMERATOR) };
#undef TICKWORK_ENUMERATOR

struct OperationInfo {
    std::string_view name;
    Scalar result;
    Scalar operand;  ///< Of both.
};

[[nodiscard]] const OperationInfo& InfoOf(Operation operation);
constexpr bool IsUnary(Operation operation) { return operation >= Operation::NegF32; }
[[nodiscard]] bool IsDivision(Operation operation);

/// Whether the processor can work it out: an integer is not divided by 0, nor the least one by -1.
[[nodiscard]] bool IsDefined(Operation operation, Slot left, Slot right);
/// Above a result of 32 bits are zeros.
[[nodiscard]] Slot Evaluate(Operation operation, Slot left, Slot right = 0);

}  // namespace tickwork::script
