#pragma once

#include <map>
#include <optional>

#include "net/replication/players.h"
#include "net/replication/pose_history.h"

namespace tickwork::net {

/// Knows what each of a server's clients was looking at when it acted. Like Players, it is state, and hears from
/// clients only through arrivals. It holds nothing unless `net.lag_compensation` is set and a client is connected.
class LagCompensation {
public:
    LagCompensation(World& world, const Players& players) : world_(world), players_(players), history_(world) {}

    void Take(int client, const Sight& sight);
    /// While the result exists, the client's rays see what it saw when it made a call.
    [[nodiscard]] auto DuringCall(int client, Serial shown) { return detail::Scoped(call_, {client, shown}); }

    void Run(Stage stage);
    void Teleported(Entity entity) { history_.Forget(entity); }

    /// The bodies and characters that the client saw somewhere else than they are.
    [[nodiscard]] std::vector<physics::Displaced> SeenBy(int client) const;

    /// Null if it holds nothing.
    [[nodiscard]] Value Save() const;
    void Load(const Value& state);

private:
    struct Call {
        int client = 0;
        Serial shown = 0;
    };

    /// In ticks.
    [[nodiscard]] double Reach() const;
    /// The server's tick that the client was showing, as it claims.
    [[nodiscard]] std::optional<double> ShownTick(int client) const;
    void Record(Serial tick);

    World& world_;
    const Players& players_;
    PoseHistory history_;
    std::map<int, Sight> sights_;  ///< Each client's latest.
    Call call_;                    ///< Of client 0, unless an RPC is running.
};

}  // namespace tickwork::net
