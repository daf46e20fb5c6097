#pragma once

// The same work without Tickwork, each as its users would write it.

#include "harness.h"

namespace tickwork::bench {

/// Entities replaced in one step of the spawning row.
inline constexpr int kReplacements = 50'000;

Step EnttUpdate();
Step EnttReplace();
Step EnttMixedUpdate();
Step VirtualUpdate(bool mixed);
Step AngelScriptUpdate(int count);

}  // namespace tickwork::bench
