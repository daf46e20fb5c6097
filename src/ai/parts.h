#pragma once

// What the parts of this module share. Each Add registers one component and its system.

#include "tickwork/world/registry.h"

namespace tickwork::ai {

/// The upper end of the range of a field that has no limit of its own.
inline constexpr double kLargest = 1e9;

inline bool IsBelow(Entity entity, Entity ancestor) {
    for (entity = entity.parent(); entity != Entity(); entity = entity.parent()) {
        if (entity == ancestor) return true;
    }
    return false;
}

void AddStateMachines(Registry& types);
void AddMovement(Registry& types);
void AddHearing(Registry& types);
void AddSight(Registry& types);
void AddOverlay(Registry& types);
void AddHeadTracking(Registry& types);
void AddSway(Registry& types);
void AddBarks(Registry& types);

}  // namespace tickwork::ai
