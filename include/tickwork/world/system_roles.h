#pragma once

// A role is an interface that a System offers to modules that do not link its own. Roles are not part of the public
// API, and are here only because public classes derive from them.

#include <string>

#include "tickwork/world/component.h"

namespace tickwork::role {

/// Lets whatever draws hide the jumps that corrections cause in a multiplayer game.
class PoseSmoother {
public:
    /// Moves `drawn`, a pose of the entity in the world, by what is left of its own and its ancestors' corrections.
    [[nodiscard]] virtual Transform Smoothed(Entity entity, const Transform& drawn) const = 0;

protected:
    ~PoseSmoother() = default;
};

/// Lets a system take part when a client runs the ticks of its predicted entity again.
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
