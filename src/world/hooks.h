#pragma once

// Timers and subscriptions.

#include "world/runtime.h"

namespace tickwork::detail {

/// Whether it has the signature for a timer, or else for a topic.
bool CanBeHooked(const Method& method, bool for_timer);

void RunDueTimers(Runtime& runtime);

/// Ends all that a component owns.
void CancelHooks(Runtime& runtime, Address address);

}  // namespace tickwork::detail
