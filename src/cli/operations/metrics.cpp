#include "cli/operations/metrics.h"

#include <algorithm>

#include <fmt/core.h>

namespace tickwork::cli {

std::string PrometheusText(const ServerStats& stats) {
    std::string text;
    const auto describe = [&](std::string_view name, std::string_view type, std::string_view help) {
        text += fmt::format("# HELP tickwork_{0} {2}\n# TYPE tickwork_{0} {1}\n", name, type, help);
    };
    const auto sample = [&](std::string_view name, auto value) {
        text += fmt::format("tickwork_{} {}\n", name, value);
    };
    const auto metric = [&](std::string_view name, auto value, std::string_view help) {
        describe(name, name.ends_with("_total") ? "counter" : "gauge", help);
        sample(name, value);
    };

    const FrameTimes& frames = stats.frames;
    describe("frame_seconds", "histogram", "How long frames took to run.");
    for (std::size_t i = 0; i < frames.within.size(); ++i)
        sample(fmt::format("frame_seconds_bucket{{le=\"{}\"}}", FrameTimes::kBounds.at(i)), frames.within.at(i));
    sample("frame_seconds_bucket{le=\"+Inf\"}", frames.count);
    sample("frame_seconds_sum", frames.total);
    sample("frame_seconds_count", frames.count);
    metric("longest_frame_seconds", frames.longest, "The longest frame since the server started.");
    metric("stalled_frames_total", frames.stalls, "Frames that were logged as stalled.");

    metric("clients", stats.clients.size(), "Clients that have joined and are connected.");
    metric("away_players", stats.away, "Players whose place is being kept.");
    metric("joins_total", stats.joins, "Clients that have joined or come back.");
    metric("failed_joins_total", stats.failed_joins, "Connections that were refused or ended before joining.");
    metric("draining", stats.draining ? 1 : 0, "Whether the server refuses new players because it is to stop.");

    double sum = 0;
    double longest = 0;
    int timed = 0;
    for (const ClientStats& client : stats.clients) {
        if (!client.round_trip) continue;
        sum += *client.round_trip;
        longest = std::max(longest, *client.round_trip);
        ++timed;
    }
    metric("mean_round_trip_seconds", sum / std::max(timed, 1), "The mean of the connected clients' round trips.");
    metric("longest_round_trip_seconds", longest, "The longest of the connected clients' round trips.");
    metric("sent_bytes_total", stats.bytes.sent, "Bytes sent to clients, without the transport's headers.");
    metric("received_bytes_total", stats.bytes.received, "Bytes received, without the transport's headers.");
    return text;
}

}  // namespace tickwork::cli
