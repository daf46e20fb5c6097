#pragma once

#include "script/ir/module.h"

namespace tickwork::script::ir {

/// Tidies each function by itself, so that its size tells whether to inline it.
void Optimize(const Program& program, Module& module);

/// A function of the module as the back ends run it, with its calls inlined. It depends on nothing but the module, so
/// it can be left until the function is first called.
[[nodiscard]] Body Optimized(const Program& program, const Module& module, const Body& original);

}  // namespace tickwork::script::ir
