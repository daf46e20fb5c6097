#pragma once

#include "script/check/tree.h"
#include "script/ir/module.h"

namespace tickwork::script {

/// Writes all bodies of a tree without mistakes in the intermediate form, and gives the program its image.
void Lower(Program& program, const check::Tree& tree, ir::Module& module);

}  // namespace tickwork::script
