#pragma once

#include <string>
#include <vector>

#include "script/bind/bindings.h"
#include "script/check/tree.h"

namespace tickwork::script {

/// Refuses what the language allows but what cannot work in a world, such as a misnamed callback.
void Lint(const Bindings& bindings, const Registry& types, std::vector<Diagnostic>& refusals);

/// The same for the data classes.
void LintData(const Bindings& bindings, const check::Tree& tree, std::vector<Diagnostic>& refusals);

/// Puts those among the compiler's own diagnostics, in the order of their places. One at a place where there is an
/// error already is left out.
void MergeRefusals(std::vector<Diagnostic> refusals, std::vector<Diagnostic>& diagnostics);

/// The declaration of the callback that a method of this name was probably meant to be, or "".
std::string MeantCallback(std::string_view method);

}  // namespace tickwork::script
