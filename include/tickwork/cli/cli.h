#pragma once

#include "tickwork/world/registry.h"

namespace tickwork {

/// The `tickwork` command, with your types: `return tickwork::RunCli(argc, argv, types);`
/// Returns the exit status: 0 if all is well, 1 after an error in the game, 2 for bad usage or a file that does not
/// load.
int RunCli(int argc, const char* const* argv, const Registry& types);

}  // namespace tickwork
