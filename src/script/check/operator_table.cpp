#include "script/check/operator_table.h"

#include <algorithm>
#include <cassert>

namespace tickwork::script::check {

const OperatorInfo& OperatorOf(std::string_view symbol) {
    using enum Family;
    using enum Operation;
    static constexpr auto kOperators = std::to_array<OperatorInfo>({
        {"+", Arithmetic, "opAdd", {AddI32, AddI32, AddI64, AddI64, AddF32, AddF64}},
        {"-", Arithmetic, "opSub", {SubI32, SubI32, SubI64, SubI64, SubF32, SubF64}},
        {"*", Arithmetic, "opMul", {MulI32, MulI32, MulI64, MulI64, MulF32, MulF64}},
        {"/", Arithmetic, "opDiv", {DivSI32, DivUI32, DivSI64, DivUI64, DivF32, DivF64}},
        {"%", Arithmetic, "opMod", {RemSI32, RemUI32, RemSI64, RemUI64, RemF32, RemF64}},
        {"**", Arithmetic, "opPow"},
        {"==", Comparison, "opEquals", {EqI32, EqI32, EqI64, EqI64, EqF32, EqF64}},
        {"!=", Comparison, "opEquals", {NeI32, NeI32, NeI64, NeI64, NeF32, NeF64}},
        {"<", Comparison, "opCmp", {LtSI32, LtUI32, LtSI64, LtUI64, LtF32, LtF64}},
        {"<=", Comparison, "opCmp", {LeSI32, LeUI32, LeSI64, LeUI64, LeF32, LeF64}},
        {">", Comparison, "opCmp"},
        {">=", Comparison, "opCmp"},
        {"&", Bitwise, "opAnd", {AndI32, AndI32, AndI64, AndI64}},
        {"|", Bitwise, "opOr", {OrI32, OrI32, OrI64, OrI64}},
        {"^", Bitwise, "opXor", {XorI32, XorI32, XorI64, XorI64}},
        {"<<", Bitwise, "opShl", {ShlI32, ShlI32, ShlI64, ShlI64}},
        // Unlike in Java, it is `>>>` that keeps the sign.
        {">>", Bitwise, "opShr", {ShrUI32, ShrUI32, ShrUI64, ShrUI64}},
        {">>>", Bitwise, "opUShr", {ShrSI32, ShrSI32, ShrSI64, ShrSI64}},
    });
    const auto* found = std::ranges::find(kOperators, symbol, &OperatorInfo::symbol);
    assert(found != kOperators.end());
    return *found;
}

Operation OperationFor(std::string_view symbol, const DataType& type) {
    const std::size_t wide = type.size == 8 ? 1 : 0;
    return OperatorOf(symbol).operations.at(type.kind == TypeKind::Float ? 4 + wide
                                                                         : (2 * wide) + (type.is_signed ? 0 : 1));
}

}  // namespace tickwork::script::check
