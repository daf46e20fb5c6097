#include "tickwork/base/tween.h"

#include <array>
#include <numbers>

#include "base/fail.h"

namespace tickwork {
namespace {

/// A ball that is dropped, and lands after 4, 8, 10 and 11 elevenths of the time. This is its height, backwards.
double BounceIn(double t) {
    struct Arc {
        double top;  ///< In elevenths of the time since the drop.
        double half_width;
    };
    const double since_drop = 11 * (1 - t);
    for (const Arc arc : {Arc{0, 4}, Arc{6, 2}, Arc{9, 1}, Arc{10.5, 0.5}}) {
        const double from_top = since_drop - arc.top;
        if (from_top <= arc.half_width) return ((arc.half_width * arc.half_width) - (from_top * from_top)) / 16;
    }
    return 0;
}

/// The `In` of each family, in the order of Ease. The other two are made of it.
constexpr std::array<double (*)(double), 7> kCurves{
    [](double t) { return 1 - Cos(t * std::numbers::pi / 2); },
    [](double t) { return t * t; },
    [](double t) { return t * t * t; },
    [](double t) { return Pow(2, 10 * (t - 1)); },
    [](double t) {
        constexpr double kPull = 1.70158;  // It goes back by a tenth of the way.
        return t * t * (((kPull + 1) * t) - kPull);
    },
    [](double t) { return Pow(2, 10 * (t - 1)) * Cos((t - 1) * 20 * std::numbers::pi / 3); },
    BounceIn,
};

template <class T, class Mix>
T Between(T from, T to, float progress, Ease ease, Mix mix) {
    const float way = Eased(ease, progress);
    if (progress >= 1) return to;
    return way == 0 ? from : mix(way);
}

}  // namespace

float Eased(Ease ease, float progress) {
    if (ease > Ease::InOutBounce) Fail("there is no Ease numbered {}", static_cast<int>(ease));
    if (!(progress > 0)) return 0;
    if (progress >= 1) return 1;
    if (ease == Ease::Linear) return progress;
    const std::size_t index = static_cast<std::size_t>(ease) - 1;
    const auto in = kCurves.at(index / 3);
    const double t = progress;
    if (index % 3 == 0) return static_cast<float>(in(t));
    if (index % 3 == 1) return static_cast<float>(1 - in(1 - t));
    return static_cast<float>(t < 0.5 ? in(2 * t) / 2 : 1 - (in(2 - (2 * t)) / 2));
}

float Tween(float from, float to, float progress, Ease ease) {
    return Between(from, to, progress, ease, [&](float way) { return from + ((to - from) * way); });
}

vec3 Tween(vec3 from, vec3 to, float progress, Ease ease) {
    return Between(from, to, progress, ease, [&](float way) { return from + ((to - from) * way); });
}

quat Tween(quat from, quat to, float progress, Ease ease) {
    return Between(from, to, progress, ease, [&](float way) { return Slerp(from, to, way); });
}

}  // namespace tickwork
