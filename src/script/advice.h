#pragma once

#include "script/outline.h"
#include "script/shape.h"

namespace tickwork::script {

/// Adds to a message of the compiler what to write instead, for the mistakes that this API and other languages invite.
void Advise(Diagnostic& diagnostic, const Outline& outline, const asIScriptEngine& engine);

}  // namespace tickwork::script
