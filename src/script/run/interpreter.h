#pragma once

#include "script/run/context.h"

namespace tickwork::script {

/// Runs a script's function in a frame that has its header and arguments. False means that it failed: see Traps.
bool Interpret(Context& context, Slot* frame, const Function& function) noexcept;

}  // namespace tickwork::script
