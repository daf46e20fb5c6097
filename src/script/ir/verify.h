#pragma once

#include <string>

#include "script/ir/module.h"

namespace tickwork::script::ir {

/// The first rule of the intermediate form that a sorted body breaks, or "".
[[nodiscard]] std::string Verify(const Body& body);
/// For assertions. It writes a broken rule to stderr, with the body.
[[nodiscard]] bool IsValid(const Body& body);

}  // namespace tickwork::script::ir
