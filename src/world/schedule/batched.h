#pragma once

// Types that run a frame callback as one loop over their pool, before the ordered pass.

#include "world/runtime.h"

namespace tickwork::detail {

/// The entity that this thread's batched callback has asked its Self for, which is the only one that it may move.
// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): a loop cannot afford to say where it is
inline thread_local Row batched_row = kNoRow;

void ListBatchedTypes(Runtime& runtime);
void RunBatched(Runtime& runtime, const ComponentType& type, Callback callback, Arguments arguments);

}  // namespace tickwork::detail
