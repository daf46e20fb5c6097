#pragma once

#include <atomic>
#include <span>

#include "script/native/convention.h"
#include "script/run/routine.h"

namespace tickwork::script::native {

/// Writes a routine as x86-64. It calls other functions through `entries`, and points into all that it was given.
void Generate(x86::Assembler& code, const ir::Module& module, const Routine& routine,
              std::span<const std::atomic<const void*>> entries);

}  // namespace tickwork::script::native
