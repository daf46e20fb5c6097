#include "tickwork/track/track.h"

#include "track/line_system.h"

namespace tickwork {

void TriggerLine::OnActivate(Self self) {
    Watch(self.entity());
    self.world().System<detail::LineSystem>().Settle(self.component());
}

void TriggerLine::OnDeactivate(Self self) { self.world().System<detail::LineSystem>().Forget(self.component()); }

void TriggerLine::OnTransformReset(Self self) { self.world().System<detail::LineSystem>().Settle(self.component()); }

void LineTracker::OnActivate(Self self) { last_position_ = self.entity().position(); }

void LineTracker::OnTransformReset(Self self) { last_position_ = self.entity().position(); }

void AddTriggerLines(Registry& types) { detail::LineSystem::Describe(types); }

}  // namespace tickwork
