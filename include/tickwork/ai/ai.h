#pragma once

#include "tickwork/world/registry.h"

namespace tickwork {

/// Registers the gameplay components: state machines, movers, hearing, sight, head tracking, force fields and barks.
/// Call it after the modules that they use: models, physics, audio and navigation. StandardTypes() has them already.
void AddAi(Registry& types);

}  // namespace tickwork
