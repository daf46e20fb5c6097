#pragma once

#include "tickwork/world/registry.h"

namespace tickwork {

/// Scripting and every built-in component. Add your own types to it.
Registry StandardTypes();

}  // namespace tickwork
