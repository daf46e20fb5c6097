#pragma once

// What a server keeps of each peer of its transport. None of it is state of the world.

#include <map>

#include "base/fail.h"
#include "net/replication/feed.h"

namespace tickwork::net {

/// Lets so much through in a second, and kBurstSeconds' worth at once.
class Allowance {
public:
    Allowance(double rate, const char* what) : rate_(rate), left_(rate * kBurstSeconds), what_(what) {}

    void Pass(double seconds) { left_ = std::min(left_ + (rate_ * seconds), rate_ * kBurstSeconds); }
    void Spend(double amount) {
        left_ -= amount;
        if (left_ < 0) Fail("it is more than {} {} a second", rate_, what_);
    }

private:
    double rate_;
    double left_;
    const char* what_;
};

struct Connection {
    /// It is Asking for the one frame in which the game decides on it.
    enum class Phase : std::uint8_t { Greeting, Asking, Loading, Joined };

    Line line;
    Allowance packets;
    Allowance bytes{kMostBytes, "bytes"};
    Allowance calls{kMostCalls, "calls"};
    double patience = kHandshakeSeconds;  ///< Until it is dropped.
    bool loading = true;                  ///< A scene, for which it has been given more patience.
    Phase phase = Phase::Greeting;
    int client = 0;  ///< From Asking on. A player who comes back has the number that they had.
    Persona persona;
    bool returns = false;              ///< It was let in to take up a place that the world keeps.
    std::optional<double> round_trip;  ///< Seconds.
    Serial input_received = 0;
    std::unique_ptr<Feed> feed;  ///< From Loading on.
};

using Connections = std::map<Transport::Peer, Connection>;

}  // namespace tickwork::net
