#pragma once

#include <chrono>
#include <cstdint>

namespace tickwork {

/// Game time, in whole units of 1/705,600,000 s. The usual frame and tick rates divide it exactly.
using Duration = std::chrono::duration<std::int64_t, std::ratio<1, 705'600'000>>;

/// The nearest Duration. Throws Error unless `seconds` is between 0 and a hundred years.
Duration FromSeconds(double seconds);

/// The same, to the nearest 1/144,000 s, so that a float such as 0.1f, a hair over, does not miss its frame or tick.
Duration RoundedDelay(double seconds);

constexpr double ToSeconds(Duration duration) {
    return static_cast<double>(duration.count()) / static_cast<double>(Duration::period::den);
}

/// floor(time × rate), exactly.
std::int64_t StepsIn(Duration time, int rate);

/// The length of frame `frame` at a steady rate. Lengths add up without drift even when 1/fps is no whole Duration.
Duration FrameLength(std::int64_t frame, double fps);

}  // namespace tickwork
