#pragma once

// What the commands that run a world have in common.

#include <cstdint>
#include <optional>
#include <string>

#include "cli/console.h"
#include "tickwork/world/world.h"

namespace tickwork::cli {

/// Sends a world's output to the console. Throws Error for a bad `--threads`.
WorldOptions OptionsFor(Console& console, std::optional<std::int64_t> threads);

/// Saves, and ends the run without its last callbacks, since it is to be resumed.
void SuspendRun(World& world, const std::string& file);

}  // namespace tickwork::cli
