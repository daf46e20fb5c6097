#pragma once

#include <algorithm>
#include <chrono>
#include <thread>
#include <utility>

#include "cli/interrupt.h"
#include "tickwork/base/time.h"

namespace tickwork::cli {

/// Game time against the wall clock.
class Pace {
public:
    using Clock = std::chrono::steady_clock;

    /// How far the game is behind.
    [[nodiscard]] Duration Lag() const {
        return FromSeconds(std::max(std::chrono::duration<double>(Clock::now() - due()).count(), 0.0));
    }

    void Advance(Duration length) { elapsed_ += length; }

    /// Gives up on catching up, if that would take a rush of frames which another machine would not survive.
    void WriteOffLongLag() {
        constexpr std::chrono::milliseconds kLongest{500};
        if (Lag() > kLongest) elapsed_ += Lag();
    }

    /// False while frames of a fixed length are catching up, though never many times in a row.
    bool LeavesTimeToDraw() {
        constexpr int kMostSkips = 15;
        constexpr std::chrono::milliseconds kTolerated{20};
        if (Lag() > kTolerated && ++skips_ <= kMostSkips) return false;
        if (std::exchange(skips_, 0) > kMostSkips) elapsed_ += Lag();  // It cannot catch up, so it runs slow.
        return true;
    }

    /// In short naps, so that Ctrl-C is heard at any frame rate.
    void Wait() const {
        constexpr std::chrono::milliseconds kNap{50};
        while (!Interrupt::requested() && Clock::now() < due())
            std::this_thread::sleep_until(std::min(due(), Clock::now() + kNap));
    }

private:
    [[nodiscard]] Clock::time_point due() const {
        return start_ + std::chrono::ceil<Clock::duration>(std::chrono::duration<double>(elapsed_));
    }

    Clock::time_point start_ = Clock::now();
    Duration elapsed_{0};
    int skips_ = 0;
};

}  // namespace tickwork::cli
