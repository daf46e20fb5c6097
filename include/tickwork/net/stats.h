#pragma once

// The figures that Server::stats gives. They count from the server's start. None of them is part of the world's state,
// so they are in no save.

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace tickwork {

/// Counts the encrypted bytes that a transport was given and has delivered, without its own headers and repeats.
struct ByteCounts {
    std::uint64_t sent = 0;
    std::uint64_t received = 0;
};

/// How long the calls of Server::RunFrame took, in seconds by the wall clock.
struct FrameTimes {
    /// The upper bounds of the buckets of the histogram `within`.
    static constexpr std::array kBounds{0.001, 0.002, 0.004, 0.008, 0.016, 0.033, 0.066, 0.125, 0.25, 1.0};

    std::int64_t count = 0;
    double total = 0;
    double longest = 0;
    std::array<std::int64_t, kBounds.size()> within{};  ///< How many took no longer than each of the bounds.
    std::int64_t stalls = 0;                            ///< How many took longer than ServerOptions::stall_seconds.
};

/// The figures of one connected client.
struct ClientStats {
    int client = 0;  ///< Its number, as in Net::Clients.
    std::string name;
    /// The seconds from sending an update to its acknowledgement, smoothed, or nothing before the first. This includes
    /// the wait for a frame at each end.
    std::optional<double> round_trip;
    ByteCounts bytes;  ///< The traffic of its present connection.
};

struct ServerStats {
    FrameTimes frames;
    std::vector<ClientStats> clients;  ///< Those that have joined and are connected, in order of number.
    int away = 0;                      ///< How many players have lost their connection and still have a place.
    std::int64_t joins = 0;            ///< How many connections got in, including those of players who came back.
    std::int64_t failed_joins = 0;     ///< How many connections were refused, or ended before they had joined.
    ByteCounts bytes;                  ///< The traffic of all connections, including past ones.
    bool draining = false;             ///< Whether Server::Drain has been called.
};

}  // namespace tickwork
