#pragma once

#include "script/ir/module.h"

namespace tickwork::script::ir {

/// Registers that are to give way to others.
class Substitution {
public:
    explicit Substitution(const Body& body) : replacements_(body.register_count()) {}

    void Add(Register old, Register replacement) { replacements_[IndexOf(old)] = Find(replacement); }
    [[nodiscard]] bool Has(Register value) const {
        return IndexOf(value) < replacements_.size() && replacements_[IndexOf(value)] != Register::None;
    }
    /// What stands for it in the end, which may be itself.
    [[nodiscard]] Register Find(Register value) const {
        while (Has(value)) value = replacements_[IndexOf(value)];
        return value;
    }
    /// Changes every use.
    void Apply(Body& body) const {
        for (Block& block : body.blocks) ForEachUse(block, [this](Register& value) { value = Find(value); });
    }

private:
    Registers replacements_;
};

}  // namespace tickwork::script::ir
