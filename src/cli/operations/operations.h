#pragma once

// What `serve` does for whoever runs it: the status port, Agones, and draining on SIGTERM.

#include <optional>
#include <string>
#include <vector>

#include "base/platform/signals.h"
#include "cli/command.h"
#include "cli/operations/agones.h"
#include "cli/operations/status_port.h"
#include "tickwork/net/session.h"

namespace tickwork::cli {

/// It outlives the server, so that Agones hears of the shutdown only once the last save has been written.
class Operations {
public:
    /// They point at its members.
    std::vector<Argument> Arguments();
    /// Before anything is loaded or opened. It reads the environment too.
    void CheckArguments();

    /// Before the first frame. Returns a line that says where the status port is, or "". `console` must outlive this.
    std::string Begin(Console& console);
    /// Its number, after Begin.
    [[nodiscard]] std::optional<std::uint16_t> status_port() const {
        return status_port_ ? std::optional(status_port_->port()) : std::nullopt;
    }
    void AfterFrame(Server& server, Duration length);
    /// Whether it has drained, so that the run is to end.
    [[nodiscard]] bool IsOver() const { return is_over_; }
    /// The server is about to go.
    void End();

private:
    void FollowDrain(Server& server, Duration length);

    std::optional<std::int64_t> status_port_number_;
    std::string status_address_;
    std::optional<std::int64_t> drain_seconds_;
    std::optional<std::uint16_t> agones_port_;

    Console* console_ = nullptr;
    Pulse pulse_;
    std::optional<StatusPort> status_port_;
    std::optional<AgonesSidecar> sidecar_;
    std::optional<platform::SignalAction>
        first_sigterm_;                 ///< Stands before Interrupt's handler until the drain begins.
    std::optional<double> drain_left_;  ///< Seconds, once it has begun.
    bool is_over_ = false;
};

}  // namespace tickwork::cli
