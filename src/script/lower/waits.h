#pragma once

#include <map>
#include <optional>
#include <span>
#include <unordered_set>

#include "script/check/tree.h"
#include "script/ir/builder.h"

namespace tickwork::script::lower {

/// Which calls of a program may wait. It gives each function that makes one its resumable twin.
///
/// A constructor has none, since an object that is half made could not be saved.
class Waits {
public:
    Waits(Program& program, const check::Tree& tree);

    /// It errs toward true for a virtual call and for that of a function value.
    [[nodiscard]] bool MayWait(const check::Node& call) const { return calls_.contains(&call); }
    /// How many of the nodes there are up to the last that has such a call in it.
    [[nodiscard]] std::size_t CountUpToLast(std::span<check::Node* const> nodes) const;

    /// For calling any resumable function that `function` can stand for.
    const Function& SignatureFor(const Function& function);
    /// From a function's id to its twin's, or 0.
    ir::Table Twins(ir::Builder& builder);

private:
    Program& program_;
    std::unordered_set<const check::Node*> calls_;         ///< Never iterated.
    std::map<std::uint32_t, const Function*> signatures_;  ///< By the id of the plain one.
    std::optional<ir::Table> twins_;
};

}  // namespace tickwork::script::lower
