// What Audio keeps from frame to frame: the music, the volumes, and how far everything has played.

#include <algorithm>
#include <cassert>

#include "audio/buses.h"
#include "base/fail.h"
#include "tickwork/audio/audio.h"
#include "world/modules.h"

namespace tickwork {
namespace {

constexpr std::size_t kMostTracks = 4;
constexpr double kLongestFade = 3600;  // seconds
constexpr double kShortestFade = 1e-6;

/// The change of a level in a second.
double SlopeOf(double fade) {
    if (!(fade >= 0 && fade <= kLongestFade)) Fail("a fade must last from 0 to {} s, not {}", kLongestFade, fade);
    return 1 / std::max(fade, kShortestFade);
}

Value SaveTrack(const MusicTrack& track) {
    return Fields{{"name", track.name}, {"serial", track.serial}, {"loop", track.loop},
                  {"time", track.time}, {"level", track.level},   {"slope", track.slope}};
}

MusicTrack LoadTrack(const Value& saved) {
    MusicTrack track{saved["name"].As<std::string>(), saved["serial"].AsInteger(), saved["loop"].As<bool>(),
                     saved["time"].AsNumber(),        saved["level"].AsNumber(),   saved["slope"].AsNumber()};
    if (!(track.time >= 0 && track.level >= 0 && track.level <= 1) || !std::isfinite(track.time + track.slope))
        Fail("the state of the music '{}' is impossible", track.name);
    return track;
}

}  // namespace

void Audio::PlayMusic(std::string_view name, double fade, bool loop) {
    detail::RequireThawed(world_);
    if (name.empty()) Fail("music needs a name; StopMusic ends it");
    const double slope = SlopeOf(fade);
    if (detail::IsRepeating(world_) || music() == name) return;
    FadeOut(fade, name);
    auto track = std::ranges::find(tracks_, name, &MusicTrack::name);
    if (track == tracks_.end()) {
        if (tracks_.size() == kMostTracks) tracks_.erase(std::ranges::min_element(tracks_, {}, &MusicTrack::level));
        track = tracks_.insert(tracks_.end(), {std::string(name), ++last_serial_});
    }
    track->loop = loop;
    track->slope = slope;
    if (fade == 0) track->level = 1;
}

void Audio::StopMusic(double fade) {
    detail::RequireThawed(world_);
    if (!detail::IsRepeating(world_)) FadeOut(fade, "");
}

void Audio::FadeOut(double fade, std::string_view spared) {
    const double slope = -SlopeOf(fade);
    for (MusicTrack& track : tracks_) track.slope = std::min(track.slope, slope);
    if (fade == 0) std::erase_if(tracks_, [spared](const MusicTrack& track) { return track.name != spared; });
}

std::string Audio::music() const {
    const auto present = std::ranges::find_if(tracks_, [](const MusicTrack& track) { return track.slope > 0; });
    return present != tracks_.end() ? present->name : "";
}

void Audio::SetVolume(std::string_view bus, float volume) {
    detail::RequireThawed(world_);
    const SoundBus& known = audio::RequireBus(world_.project(), bus);
    if (!(volume >= 0 && volume <= kLoudest)) Fail("a volume must be from 0 to {}, not {}", kLoudest, volume);
    volumes_[known.name] = volume;
    if (volume == known.volume) volumes_.erase(known.name);
}

float Audio::Volume(std::string_view bus) const {
    const auto changed = volumes_.find(bus);
    return changed != volumes_.end() ? changed->second : audio::RequireBus(world_.project(), bus).volume;
}

float Audio::GainOf(std::string_view bus) const {
    return Volume(audio::kMaster) * (bus == audio::kMaster ? 1 : Volume(bus));
}

float Audio::SpeedOf(std::string_view bus) const {
    if (audio::RequireBus(world_.project(), bus).runs_while_paused) return 1;
    return world_.paused() ? 0 : static_cast<float>(world_.time_scale());
}

void Audio::Advance() {
    const auto seconds_on = [this](std::string_view bus) {
        return audio::RequireBus(world_.project(), bus).runs_while_paused
                   ? world_.unscaled_time() - unscaled_time_before_
                   : world_.time() - time_before_;
    };
    ForEachActive<const SoundSource>(world_, [&](Self self, const SoundSource& source) {
        const double seconds = source.playing && !source.sound.empty() ? seconds_on(source.bus) : 0;
        if (seconds > 0) Writable(self, source).time += seconds * source.pitch;
    });
    if (tracks_.empty()) return;
    const double seconds = seconds_on(audio::kMusic);
    assert(seconds >= 0);
    for (MusicTrack& track : tracks_) {
        track.time += seconds;
        track.level = std::clamp(track.level + (track.slope * seconds), 0.0, 1.0);
    }
    std::erase_if(tracks_, [](const MusicTrack& track) { return track.slope < 0 && track.level == 0; });
}

Value Audio::Save(const StateScope& scope) {
    if (!scope.whole_world || (volumes_.empty() && last_serial_ == 0)) return {};
    Value::List tracks;
    for (const MusicTrack& track : tracks_) tracks.push_back(SaveTrack(track));
    return Fields{{"volumes", Fields(volumes_.begin(), volumes_.end())},
                  {"music", std::move(tracks)},
                  {"last_serial", last_serial_}};
}

void Audio::Load(const Value& state, const StateScope& scope) {
    if (!scope.whole_world) return;
    pending_.clear();
    finished_.clear();
    volumes_.clear();
    tracks_.clear();
    last_serial_ = 0;
    if (state.is_null()) return;
    for (const auto& [bus, saved] : state["volumes"].As<Fields>()) {
        const float volume = saved.As<float>();
        if (!(volume >= 0 && volume <= kLoudest)) Fail("the volume of the bus '{}' is impossible", bus);
        if (audio::FindBus(world_.project(), bus) != nullptr) {
            volumes_[bus] = volume;
        } else {
            scope.dropped("audio.volumes." + bus, "the project no longer has this bus");
        }
    }
    for (const Value& track : state["music"].As<Value::List>()) tracks_.push_back(LoadTrack(track));
    last_serial_ = state["last_serial"].AsInteger();
    if (tracks_.size() > kMostTracks || last_serial_ < 0 || last_serial_ > std::numeric_limits<std::int64_t>::max() / 2)
        Fail("the state of the music is impossible");
}

}  // namespace tickwork
