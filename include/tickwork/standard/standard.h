#pragma once

#include "tickwork/world/registry.h"

namespace tickwork {

/// Returns a registry with scripting and all the built-in components and systems that this build has. Add your own
/// types to it, and pass it to LoadProject or RunCli.
Registry StandardTypes();

}  // namespace tickwork
