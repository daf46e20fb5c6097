#pragma once

#include <atomic>
#include <chrono>

#include "tickwork/base/time.h"

namespace tickwork::cli {

/// Tells other threads whether frames are still being run. A thread of its own would report health for a server that
/// hangs, so health is always asked of this.
class Pulse {
public:
    using Clock = std::chrono::steady_clock;

    /// How long a frame may be overdue.
    static constexpr std::chrono::seconds kPatience{5};

    /// A frame of that length has ended.
    void Beat(Duration length, Clock::time_point now = Clock::now()) {
        healthy_until_ = now + std::chrono::ceil<Clock::duration>(std::chrono::duration<double>(length)) + kPatience;
    }

    /// False before the first frame.
    [[nodiscard]] bool IsHealthy(Clock::time_point now = Clock::now()) const { return now < healthy_until_.load(); }

private:
    std::atomic<Clock::time_point> healthy_until_{Clock::time_point::min()};
};

}  // namespace tickwork::cli
