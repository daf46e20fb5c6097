#include "tickwork/ai/ai.h"

#include "ai/parts.h"
#include "tickwork/ai/forces.h"

namespace tickwork {

void AddAi(Registry& types) {
    ai::AddStateMachines(types);
    ai::AddMovement(types);
    ai::AddHearing(types);
    ai::AddOverlay(types);
    // These follow the animation in this order.
    ai::AddHeadTracking(types);
    Forces::Describe(types);
    ai::AddSway(types);
    ai::AddBarks(types);
    ai::AddSight(types);
}

}  // namespace tickwork
