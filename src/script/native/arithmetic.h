#pragma once

#include "script/native/emitter.h"

namespace tickwork::script::native {

/// Writes a Compute, which reads its operands at that tick.
void EmitCompute(Emitter& emitter, const ir::Instruction& compute, ir::Tick tick);
/// Writes a comparison that only sets the flags, and returns the condition for true.
x86::CondCode EmitComparison(Emitter& emitter, const ir::Instruction& comparison);
/// Sets the flags for an integer against zero.
void EmitTest(Emitter& emitter, ir::Register value);
/// Sets the flags for two integers, and returns what `condition` has become if it had to swap them.
x86::CondCode EmitIntegerComparison(Emitter& emitter, ir::Register left, ir::Register right, x86::CondCode condition);

}  // namespace tickwork::script::native
