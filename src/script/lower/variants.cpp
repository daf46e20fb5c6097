// Shortcuts past the natives that work on variants, for what dictionaries usually hold.

#include "script/lower/lowering.h"

namespace tickwork::script::lower {

std::optional<ir::Registers> Lowering::CallOnVariant(const Function& function, const Registers& arguments) {
    const SupportFunctions& support = program_.support;
    if (&function == support.calculate) return Calculate(arguments);
    const bool is_read = &function == support.read_variant || &function == support.cast_variant;
    if (!is_read && &function != support.copy_variant) return std::nullopt;
    // A variant of the wanted type is read as it is, and one without a Ref is its own copy.
    const Register stays = is_read ? builder_.Compute(Operation::EqI32, arguments[0], arguments[3])
                                   : builder_.Compute(Operation::EqI32, arguments[1], Integer(0));
    return CallUnless({stays}, {arguments.begin(), arguments.begin() + 3}, function, arguments);
}

/// `read_leaf_variant`. A dictionary stores each number as an int64 or a double.
ir::Registers Lowering::ReadLeaf(const Registers& variant, const DataType& wanted) {
    const bool is_fraction = wanted.kind == TypeKind::Float;
    const DataType& stored =
        !wanted.is_number() ? wanted : *(is_fraction ? program_.core.float64 : program_.core.int64);
    const Register bits = is_fraction ? builder_.Compute(Operation::F64FromBits, variant[2]) : variant[2];
    return CallUnless({builder_.Compute(Operation::EqI32, variant[0], Integer(stored.id))},
                      {Integer(wanted.id), variant[1], Widen(Convert(bits, stored, wanted))},
                      *program_.support.read_leaf_variant, {variant[0], variant[1], variant[2], Integer(wanted.id)});
}

/// `calculate`, which is mostly the sum or difference of two whole numbers, as in `counts[id] += 1`.
ir::Registers Lowering::Calculate(const Registers& arguments) {
    using enum Operation;
    const std::span left(arguments.data(), 3);
    const Register symbol = arguments[3];
    const std::span right(arguments.data() + 4, 3);
    const auto is = [this](Register value, std::uint32_t constant) {
        return builder_.Compute(EqI32, value, Integer(constant));
    };
    const std::uint32_t whole = program_.core.int64->id;
    const Register adds = is(symbol, '+');
    const Register sum = builder_.Compute(AddI64, left[2], right[2]);
    const Register bits = builder_.Select(adds, sum, builder_.Compute(SubI64, left[2], right[2]));
    return CallUnless({builder_.Compute(OrI32, adds, is(symbol, '-')), is(left[0], whole), is(right[0], whole)},
                      {Integer(whole), builder_.Constant(Scalar::Ref, 0), bits}, *program_.support.calculate,
                      arguments);
}

ir::Registers Lowering::CallUnless(std::initializer_list<Register> conditions, const Registers& usual,
                                   const Function& function, const Registers& arguments) {
    const ir::Label call = builder_.NewLabel();
    const ir::Label end = builder_.NewLabel();
    for (const Register holds : conditions) {
        const ir::Label next = builder_.NewLabel();
        builder_.Branch(holds, next, call);
        builder_.Bind(next);
    }
    Registers results;
    Merge(results, usual, end);
    builder_.Bind(call);
    Merge(results, builder_.Call(function, arguments), end);
    builder_.Bind(end);
    return results;
}

}  // namespace tickwork::script::lower
