#pragma once

#include "world/runtime.h"

namespace tickwork::detail {

/// World::Restore without its OnRestored pass.
void RestoreQuietly(Runtime& runtime, const WorldSnapshot& snapshot);

/// OnRestored for the living components of some rows, or of the whole world: services first, active or not.
void RunRestoredPass(Runtime& runtime, Row first = kWorldRow);

/// OnRestored for C++ components alone, unheard and with their fields put back after, so that they have their
/// resources and the state is as it was.
void RebuildResources(Runtime& runtime);

}  // namespace tickwork::detail
