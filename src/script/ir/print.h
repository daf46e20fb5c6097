#pragma once

#include <string>

#include "script/ir/module.h"

namespace tickwork::script::ir {

/// The body as text, an instruction a line. Registers are numbered in the order of their definitions.
[[nodiscard]] std::string Print(const Body& body);
/// The same for a function of a module, or "" if that has no code for it.
[[nodiscard]] std::string Print(const Program& program, const Module& module, const Function& function);

}  // namespace tickwork::script::ir
