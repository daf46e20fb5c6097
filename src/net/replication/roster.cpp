#include "net/replication/roster.h"

#include <set>

namespace tickwork::net {

int Roster::PlaceOf(const Persona& persona) const {
    if (settings_.rejoin_grace == 0) return 0;
    for (const auto& [peer, other] : connections_) {
        if (other.persona.IsSamePlayer(persona)) return other.client;
    }
    return players_.NumberOf(persona);
}

// The names of the world's players are for Players to guard, since test clients must keep to them too.
std::optional<std::string_view> Roster::ObjectionTo(const Persona& newcomer) const {
    std::set<int> places;
    for (const auto& [peer, other] : connections_) {
        if (other.persona.ClashesWith(newcomer)) return kNameTaken;
        if (other.client != 0) places.insert(other.client);
    }
    for (const auto& [number, player] : players_.all()) {
        if (!player.persona.identity.empty()) places.insert(number);
    }
    if (std::ssize(places) >= settings_.max_clients) return kServerFull;
    return std::nullopt;
}

bool Roster::Fits(const Connection& connection) const {
    const auto player = players_.all().find(connection.client);
    if (player != players_.all().end()) return player->second.persona == connection.persona;
    return players_.NumberOf(connection.persona) == 0;
}

bool Roster::IsTooLate(const Connection& connection) const {
    return connection.returns && connection.phase == Connection::Phase::Loading &&
           !players_.all().contains(connection.client);
}

}  // namespace tickwork::net
