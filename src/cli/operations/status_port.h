#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <string>
#include <thread>

#include "cli/operations/pulse.h"
#include "tickwork/net/stats.h"

namespace httplib {
class Server;
}

namespace tickwork::cli {

/// Answers `GET /health` and `GET /metrics` on threads of its own. They see only what was last posted and never the
/// world, so no scraper can hold up a frame, and a frame that hangs can still be reported.
class StatusPort {
public:
    /// Port 0 is any that is free. Throws Error if it cannot be had. `pulse` must outlive this.
    StatusPort(const std::string& address, std::uint16_t port, const Pulse& pulse);
    StatusPort(const StatusPort&) = delete;
    StatusPort& operator=(const StatusPort&) = delete;
    ~StatusPort();

    void Post(ServerStats stats);
    [[nodiscard]] int port() const { return port_; }

private:
    [[nodiscard]] ServerStats Latest() const;

    mutable std::mutex mutex_;  ///< For `stats_`.
    ServerStats stats_;
    std::unique_ptr<httplib::Server> http_;
    int port_ = 0;
    std::atomic<bool> has_stopped_ = false;
    std::thread listener_;
};

}  // namespace tickwork::cli
