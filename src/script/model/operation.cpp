#include "script/model/operation.h"

#include <array>
#include <cassert>

namespace tickwork::script {
namespace {

template <class T>
constexpr Scalar ScalarFor() {
    if constexpr (std::is_floating_point_v<T>) return sizeof(T) == 4 ? Scalar::F32 : Scalar::F64;
    return sizeof(T) == 8 ? Scalar::I64 : Scalar::I32;
}

#define TICKWORK_INFO(name, Result, Operand, expression) \
    OperationInfo{#name, ScalarFor<Result>(), ScalarFor<Operand>()},
constexpr std::array kOperations{TICKWORK_OPERATIONS(TICKWORK_INFO)};
#undef TICKWORK_INFO

template <class Signed>
bool CanDivide(Slot left, Slot right, bool is_signed) {
    const auto divisor = FromSlot<Signed>(right);
    return divisor != 0 &&
           !(is_signed && divisor == -1 && FromSlot<Signed>(left) == std::numeric_limits<Signed>::min());
}

}  // namespace

const OperationInfo& InfoOf(Operation operation) { return kOperations[static_cast<std::size_t>(operation)]; }

bool IsDivision(Operation operation) {
    using enum Operation;
    return (operation >= DivSI32 && operation <= RemUI32) || (operation >= DivSI64 && operation <= RemUI64) ||
           operation == DivF32 || operation == RemF32 || operation == DivF64 || operation == RemF64;
}

bool IsDefined(Operation operation, Slot left, Slot right) {
    using enum Operation;
    if (operation >= DivSI32 && operation <= RemUI32)
        return CanDivide<std::int32_t>(left, right, operation == DivSI32 || operation == RemSI32);
    if (operation >= DivSI64 && operation <= RemUI64)
        return CanDivide<std::int64_t>(left, right, operation == DivSI64 || operation == RemSI64);
    return true;
}

Slot Evaluate(Operation operation, Slot left, Slot right) {
    assert(IsDefined(operation, left, right));
    switch (operation) {
#define TICKWORK_CASE(name, Result, Operand, expression)          \
    case Operation::name: {                                       \
        const auto a = FromSlot<Operand>(left);                   \
        [[maybe_unused]] const auto b = FromSlot<Operand>(right); \
        return ToSlot(static_cast<Result>(expression));           \
    }
        TICKWORK_OPERATIONS(TICKWORK_CASE)
#undef TICKWORK_CASE
    }
    return 0;
}

}  // namespace tickwork::script
