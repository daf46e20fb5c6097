#pragma once

// What a server measures. None of it is state of the world, so it is in no save, and counts from the server's start.

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace tickwork {

/// As the transport carries them: encrypted, and without its own headers and repeats.
struct ByteCounts {
    std::uint64_t sent = 0;
    std::uint64_t received = 0;
};

/// How long Server::RunFrame took by the wall clock, in seconds.
struct FrameTimes {
    static constexpr std::array kBounds{0.001, 0.002, 0.004, 0.008, 0.016, 0.033, 0.066, 0.125, 0.25, 1.0};

    std::int64_t count = 0;
    double total = 0;
    double longest = 0;
    std::array<std::int64_t, kBounds.size()> within{};  ///< How many took no longer than each of the bounds.
    std::int64_t stalls = 0;                            ///< How many took longer than ServerOptions::stall_seconds.
};

struct ClientStats {
    int client = 0;
    std::string name;
    /// Seconds from an update to its acknowledgement, smoothed; nothing before the first. It includes the wait for a
    /// frame at each end.
    std::optional<double> round_trip;
    ByteCounts bytes;  ///< Of this connection.
};

struct ServerStats {
    FrameTimes frames;
    std::vector<ClientStats> clients;  ///< Those that have joined and are connected, by number.
    int away = 0;                      ///< Players whose place is being kept.
    std::int64_t joins = 0;            ///< Returns count too.
    std::int64_t failed_joins = 0;     ///< Connections that were refused, or that ended before they had joined.
    ByteCounts bytes;                  ///< Of all connections, past ones too.
    bool draining = false;
};

}  // namespace tickwork
