#pragma once

// Timers and subscriptions, and what tasks have in common with them.

#include "world/runtime.h"

namespace tickwork::detail {

/// Delays are whole numbers of these, so that a float such as 0.1f, a hair over, does not miss its frame.
inline constexpr Duration kDelayStep(Duration::period::den / 144'000);

/// Whether it has the signature for a timer, or else for a topic.
bool CanBeHooked(const Method& method, bool for_timer);

/// And the tasks whose time has come. In a pause, only those whose owners run while paused.
void RunDueTimers(Runtime& runtime, bool paused);

/// Ends all that a component owns.
void CancelHooks(Runtime& runtime, Address address);

}  // namespace tickwork::detail
