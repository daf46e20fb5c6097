#pragma once

#include <chrono>
#include <cstdint>

namespace tickwork {

/// A length of game time, in whole units of 1/705,600,000 s. A frame or a tick at any of the usual rates is a whole
/// number of these, so time adds up without rounding.
using Duration = std::chrono::duration<std::int64_t, std::ratio<1, 705'600'000>>;

/// Returns the Duration that is nearest to `seconds`. Throws Error unless that is between 0 and a hundred years.
Duration FromSeconds(double seconds);

/// Is like FromSeconds, but rounds to the nearest 1/144,000 s. Timers use it so that a float such as 0.1f, which is
/// slightly more than a tenth, does not miss its frame or tick.
Duration RoundedDelay(double seconds);

constexpr double ToSeconds(Duration duration) {
    return static_cast<double>(duration.count()) / static_cast<double>(Duration::period::den);
}

/// Returns how many whole steps fit into `time` at `rate` steps a second. This is floor(time × rate), exactly.
std::int64_t StepsIn(Duration time, int rate);

/// Returns the length of the frame numbered `frame`, counted from 0, in a run of `fps` frames a second. The lengths add
/// up without drift even if 1/fps is not a whole Duration. Throws Error unless `fps` is from 0.001 to 1,000,000.
Duration FrameLength(std::int64_t frame, double fps);

}  // namespace tickwork
