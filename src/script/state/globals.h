#pragma once

#include <string>
#include <vector>

#include "script/bind/vm.h"

namespace tickwork::script {

/// Whether a global is left out of saves, so that a patch can change it: it is const, and so is all that it leads to.
bool IsConstant(Vm& vm, const Member& global);

/// All that have storage, sorted by their qualified names.
std::vector<std::pair<std::string, const Member*>> GlobalsByName(const Program& program);

/// Gives all globals their first values. Throws Error if an initialiser fails.
void InitializeGlobals(Vm& vm, bool traceless);

}  // namespace tickwork::script
