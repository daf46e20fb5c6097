#pragma once

#include "net/replication/connection.h"
#include "net/replication/players.h"

namespace tickwork::net {

/// Says who holds a place on a server, and a name. That takes two lists: a client that is loading is only among the
/// connections, and one that is away only among the world's players. It is a view of both, for the moment.
class Roster {
public:
    Roster(const Connections& connections, const Players& players, const NetSettings& settings)
        : connections_(connections), players_(players), settings_(settings) {}

    /// The number of the place that is theirs already, or 0 for a newcomer.
    [[nodiscard]] int PlaceOf(const Persona& persona) const;
    /// Why there is no room for a newcomer, or nothing.
    [[nodiscard]] std::optional<std::string_view> ObjectionTo(const Persona& newcomer) const;
    /// False if a state that was loaded has given its number to another player, or another number to its player.
    [[nodiscard]] bool Fits(const Connection& connection) const;
    /// Whether it was let in to take up a place that has been given up since. It cannot join, because it has been told
    /// the number, and none is used again after its OnClientLeft.
    [[nodiscard]] bool IsTooLate(const Connection& connection) const;

private:
    const Connections& connections_;
    const Players& players_;
    const NetSettings& settings_;
};

}  // namespace tickwork::net
