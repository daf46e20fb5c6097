#include "tickwork/base/time.h"

#include <cmath>

#include "base/fail.h"
#include "tickwork/base/float_mode.h"
#include "tickwork/base/platform/compiler.h"

namespace tickwork {
namespace {

using Wide = platform::Int128;

constexpr std::int64_t kUnitsPerSecond = Duration::period::den;
constexpr double kLongestSeconds = 100 * 365.25 * 24 * 3600;

}  // namespace

Duration FromSeconds(double seconds) {
    const StandardFloatMode float_mode;
    if (!(seconds >= 0 && seconds <= kLongestSeconds)) Fail("{} s is not a time between 0 and 100 years", seconds);
    return Duration(std::llround(seconds * kUnitsPerSecond));
}

Duration RoundedDelay(double seconds) {
    constexpr Duration kStep(kUnitsPerSecond / 144'000);
    return (FromSeconds(seconds) + kStep / 2) / kStep * kStep;
}

std::int64_t StepsIn(Duration time, int rate) {
    return (time.count() / kUnitsPerSecond * rate) + (time.count() % kUnitsPerSecond * rate / kUnitsPerSecond);
}

Duration FrameLength(std::int64_t frame, double fps) {
    const StandardFloatMode float_mode;
    constexpr std::int64_t kMillion = 1'000'000;
    if (!(fps >= 0.001 && fps <= kMillion)) Fail("{} is not a frame rate between 0.001 and 1000000", fps);
    const Wide frames_per_million_seconds = std::llround(fps * kMillion);
    // Rounded up, so that a frame never ends just short of the tick it should reach.
    const auto end_of = [&](Wide frames) {
        return (frames * kUnitsPerSecond * kMillion + frames_per_million_seconds - 1) / frames_per_million_seconds;
    };
    return Duration(static_cast<std::int64_t>(end_of(Wide{frame} + 1) - end_of(frame)));
}

}  // namespace tickwork
