#pragma once

#include <cstdint>
#include <vector>

#include "python/shared_world.h"

namespace tickwork::python {

/// Runs `frames` frames of 1/fps s in each world, without the GIL and on up to `threads` threads, the caller's among
/// them. A world stops early once it has quit, or after a frame with an error, which is thrown when the others are
/// done.
void StepWorlds(const std::vector<WorldPointer>& worlds, std::int64_t frames, double fps, std::int64_t threads);

}  // namespace tickwork::python
