#pragma once

// A predicted entity's state machines follow the server's. That takes more than setting their fields: their times are
// on the server's clock, and a change of state has handlers.

#include "net/replication/replica.h"

namespace tickwork::net {

/// One moment of a predicted entity, as each of the two worlds counts its ticks.
struct TickPair {
    Serial server = 0;
    Serial own = 0;
};

[[nodiscard]] bool IsMachine(const Component& component);

/// Whether the server has said which state the machine is in, and the machine has entered one of its own. Until then
/// it is left alone, so that it enters its first state as it would anywhere.
[[nodiscard]] bool FollowsServer(const Replica& replica, const Component& machine);

/// The share's value, with a machine's times moved to this world's clock.
[[nodiscard]] Value OnOwnClock(const Replica::Share& share, TickPair moment);

/// Takes a machine that follows the server to the server's state and sub state. Returns whether it was in others, so
/// that handlers may have run.
bool EnterServersState(const Replica& replica, const Component& machine);

}  // namespace tickwork::net
