// Positions in a clip are whole units of time, so a mark is passed exactly once however long the clip has looped.

#include <algorithm>
#include <cmath>

#include "base/fail.h"
#include "model/asset.h"
#include "tickwork/base/float_mode.h"

namespace tickwork {
namespace {

constexpr std::size_t kMostLayers = 8;

/// A run through part of a clip in either direction, without a jump.
struct Stretch {
    Duration from;
    Duration to;
    bool includes_from = false;
};

Duration StepOf(float speed, int tick_rate) {
    return Duration(std::llround(static_cast<double>(speed) * Duration::period::den / tick_rate));
}

/// Moves `time` by `step`, calls `visit` on each stretch that this covers, and returns where it ends.
template <class Visit>
Duration Travel(Duration time, Duration step, Duration length, bool loop, bool includes_start, Visit visit) {
    for (;; includes_start = true) {
        const Duration stop = std::clamp(time + step, Duration(), length);
        visit(Stretch{time, stop, includes_start});
        step -= stop - time;
        if (step == Duration() || !loop || length == Duration()) return stop;
        time = length - stop;
    }
}

void AddMarks(const std::vector<AnimationMark>& marks, const model::Clip& clip, const Stretch& stretch,
              std::vector<std::string>& passed) {
    std::vector<std::pair<Duration, const AnimationMark*>> hits;
    for (const AnimationMark& mark : marks) {
        if (mark.clip != clip.name) continue;
        const Duration time = std::min(RoundedDelay(mark.time), clip.length);
        const bool within = std::min(stretch.from, stretch.to) <= time && time <= std::max(stretch.from, stretch.to);
        if (within && (time != stretch.from || stretch.includes_from))
            hits.emplace_back(abs(time - stretch.from), &mark);
    }
    std::ranges::sort(hits);  // Marks at the same time keep the order of their list.
    for (const auto& hit : hits) passed.push_back(hit.second->name);
}

}  // namespace

void Animator::Play(std::string_view name, float fade) {
    const StandardFloatMode float_mode;
    if (!(fade >= 0 && std::isfinite(fade))) Fail("a fade must last 0 seconds or more, not {}", fade);
    if (!name.empty()) static_cast<void>(asset().RequireClip(name));
    if (layers_.empty() || name != layers_.back().clip || over_) Begin(name, fade);
    clip = layers_.back().clip;
}

double Animator::time() const { return layers_.empty() ? 0 : ToSeconds(Duration(layers_.back().time)); }

void Animator::set_time(double seconds) {
    const StandardFloatMode float_mode;
    TakeUpClip();
    if (clip.empty()) Fail("the Animator has no clip in which to set the time");
    layers_.back().time = std::min(RoundedDelay(seconds), asset().RequireClip(clip).length).count();
    moving_ = false;
    over_ = false;
}

std::vector<std::string> Animator::OnEditorGetChoices(std::string_view field) const {
    if (field != "clip") return {};
    std::vector<std::string> clips = Clips();
    clips.emplace(clips.begin());  // For the rest pose.
    return clips;
}

std::vector<std::string> Animator::Clips() const {
    std::vector<std::string> names(asset().clips.size());
    std::ranges::transform(asset().clips, names.begin(), &model::Clip::name);
    return names;
}

bool Animator::HasClip(std::string_view name) const { return asset().FindClip(name) != nullptr; }
double Animator::ClipLength(std::string_view name) const { return ToSeconds(asset().RequireClip(name).length); }

const model::Asset& Animator::asset() const {
    const auto model = Of<const Model>(entity());
    if (!model) Fail("an Animator needs a Model on its entity");
    return model->asset();
}

void Animator::Begin(std::string_view name, float fade) {
    Layer layer{
        .clip = std::string(name), .loop = loop, .speed = speed, .weight = fade > 0 ? 0.0F : 1.0F, .fade = fade};
    if (fade == 0) layers_.clear();
    if (layers_.size() == kMostLayers) {
        layers_.erase(layers_.begin());
        layers_.front().weight = 1;
    }
    layers_.push_back(std::move(layer));
    moving_ = false;
    over_ = false;
}

void Animator::TakeUpClip() {
    if (layers_.empty() || layers_.back().clip != clip) Begin(clip, 0);
}

bool Animator::Advance(int tick_rate, std::vector<std::string>& passed) {
    TakeUpClip();
    if (!(std::abs(speed) <= kTopSpeed))
        Fail("an Animator's speed must be from -{0} to {0}, not {1}", kTopSpeed, speed);
    const model::Asset& source = asset();
    const model::Clip* current = clip.empty() ? nullptr : &source.RequireClip(clip);

    for (Layer& layer : layers_) {
        if (layer.weight < 1)
            layer.weight = std::min(1.0F, layer.weight + (1 / (layer.fade * static_cast<float>(tick_rate))));
    }
    const auto opaque = std::ranges::find(layers_.rbegin(), layers_.rend(), 1.0F, &Layer::weight);
    if (opaque != layers_.rend()) layers_.erase(layers_.begin(), opaque.base() - 1);
    for (Layer& layer : std::span(layers_).first(layers_.size() - 1)) {
        if (const model::Clip* fading = source.FindClip(layer.clip)) {
            const Duration step = StepOf(std::clamp(layer.speed, -kTopSpeed, kTopSpeed), tick_rate);
            layer.time =
                Travel(Duration(layer.time), step, fading->length, layer.loop, false, [](const Stretch&) {}).count();
        }
    }

    Layer& layer = layers_.back();
    layer.loop = loop;
    layer.speed = speed;
    const Duration step = StepOf(speed, tick_rate);
    if (current == nullptr || step == Duration()) return false;
    const bool backwards = step < Duration();
    const bool starting = !std::exchange(moving_, true);
    Duration time = std::clamp(Duration(layer.time), Duration(), current->length);
    if (starting && backwards && time == Duration()) time = current->length;
    time = Travel(time, step, current->length, loop, starting,
                  [&](const Stretch& stretch) { AddMarks(events, *current, stretch, passed); });
    layer.time = time.count();
    const bool was_over = std::exchange(over_, !loop && time == (backwards ? Duration() : current->length));
    return over_ && !was_over;
}

}  // namespace tickwork
