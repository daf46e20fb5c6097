#pragma once

#include "world/runtime.h"

namespace tickwork::detail {

/// World::Restore without its OnRestored pass.
void RestoreQuietly(Runtime& runtime, const WorldSnapshot& snapshot);

/// OnRestored for the living components of some rows, or of the whole world: services first, active or not.
void RunRestoredPass(Runtime& runtime, Row first = kWorldRow);

/// Every component from a row on for which `wanted(type)` holds, in running order.
std::vector<Address> InRunningOrder(const Runtime& runtime, Row first,
                                    const std::function<bool(const ComponentType&)>& wanted);

}  // namespace tickwork::detail
