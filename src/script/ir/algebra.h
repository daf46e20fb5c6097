#pragma once

#include <optional>
#include <vector>

#include "script/ir/module.h"

namespace tickwork::script::ir {

/// What a Compute works out.
struct Expression {
    Operation operation{};
    Register left = Register::None;
    Register right = Register::None;
};

/// The comparison that is true exactly when this one is false. Because of NaN, `<` on fractions has none.
[[nodiscard]] std::optional<Expression> Negation(const Expression& comparison);

/// Rewrites expressions into cheaper ones that give the same bits.
class Algebra {
public:
    explicit Algebra(Body& body) : body_(body), definitions_(body.register_count()) {}

    /// Returns a register that already holds the value. Otherwise it returns none, and leaves the expression in its
    /// simplest form, with a constant on the right if the order is free.
    Register Simplify(Expression& expression);
    /// Lets later expressions look into this one.
    void Define(Register result, const Expression& expression) { definitions_[IndexOf(result)] = expression; }
    /// Null unless Define has named it.
    [[nodiscard]] const Expression* DefinitionOf(Register value) const;

private:
    Register SimplifyInteger(Expression& expression);
    Register SimplifyBool(Expression& expression) const;
    Register SimplifyFloat(Expression& expression);
    Register SimplifyConversion(Expression& expression);
    void ReduceStrength(Expression& expression);
    /// The F32 that an F64 is exactly, or none.
    Register Narrowed(Register wide);

    Body& body_;
    std::vector<Expression> definitions_;
};

}  // namespace tickwork::script::ir
