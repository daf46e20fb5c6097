#pragma once

// Jobs that a System may take on for a module that does not link it. They are no part of the public API.

#include <string>

#include "tickwork/world/component.h"

namespace tickwork::role {

/// Hides the corrections of a multiplayer game from whatever draws.
class PoseSmoother {
public:
    /// Moves `drawn`, a pose of the entity in the world, by what is left of its own and its ancestors' corrections.
    [[nodiscard]] virtual Transform Smoothed(Entity entity, const Transform& drawn) const = 0;

protected:
    ~PoseSmoother() = default;
};

/// Takes part when a client runs its predicted entity's ticks again.
class TickRepeater {
public:
    /// Does to one entity what the system does to all in Stage::Movement, apart from animating it.
    virtual void MoveAlone(Entity /*entity*/) {}
    /// Takes a StateMachine to the state and sub state of these names, through their Leave and Enter handlers.
    virtual void ImposeState(const Component& /*machine*/, const std::string& /*state*/,
                             const std::string& /*sub_state*/) {}

protected:
    ~TickRepeater() = default;
};

/// Calls `visit(Role&)` on each of the systems that has the role.
template <class Role, class Systems, class Visit>
void ForEach(const Systems& systems, Visit visit) {
    for (const auto& system : systems) {
        if (auto* role = dynamic_cast<Role*>(system.get())) visit(*role);
    }
}

}  // namespace tickwork::role
