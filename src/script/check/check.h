#pragma once

#include "script/check/declarations.h"

namespace tickwork::script::check {

// The second half of checking, in the order of these. Each adds to the declarations' checked tree.

/// Gives the enums their values, and the globals of plain types their places.
void CheckConstants(Declarations& declarations);
/// Gives each class its SpecialFunctions, and checks all initialisers and bodies.
void CheckCode(Declarations& declarations);

}  // namespace tickwork::script::check
