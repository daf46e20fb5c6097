#pragma once

#include "tickwork/world/registry.h"

namespace tickwork {

/// Registers the gameplay components, after the modules that they stand on. StandardTypes() has them already.
void AddAi(Registry& types);

}  // namespace tickwork
