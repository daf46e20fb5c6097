#pragma once

#include "script/syntax/reporter.h"
#include "script/syntax/tree.h"

namespace tickwork::script::syntax {

/// Adds one of the reporter's source files to the tree. After a mistake it goes on with the next statement or
/// declaration.
void ParseFile(std::uint32_t file, Tree& tree, Reporter& reporter);

// These are for what is built in, and throw Error.

/// `int Name(int parameter = 1) const`
[[nodiscard]] Routine ParseSignature(std::string_view text, Tree& tree, Reporter& reporter);
[[nodiscard]] const TypeName& ParseTypeName(std::string_view text, Tree& tree, Reporter& reporter);
[[nodiscard]] const Expression& ParseExpression(std::string_view text, Tree& tree, Reporter& reporter);

}  // namespace tickwork::script::syntax
