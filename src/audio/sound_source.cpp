#include "audio/buses.h"
#include "tickwork/audio/audio.h"
#include "world/modules.h"

namespace tickwork {
namespace {

void CheckSource(const SoundSource& source, Checker& checker) {
    Passes(checker, "bus", [&] { return &audio::RequireBus(checker.project(), source.bus); });
}

void SetBus(SoundSource& source, const std::string& bus) {
    source.bus = audio::RequireBus(source.entity().world().project(), bus).name;
}

void SetSound(SoundSource& source, const std::string& sound) {
    if (std::exchange(source.sound, sound) != sound) source.time = 0;
}

}  // namespace

void SoundSource::Play() {
    playing = true;
    time = 0;
    ++starts_;
}

void SoundSource::Stop() {
    playing = false;
    time = 0;
}

void SoundSource::Describe(Registry& types) {
    constexpr double kFar = 1e9;
    // clang-format off
    types.Component<SoundSource>("SoundSource").Category("Audio")
        .Description("A sound that belongs to its entity, and plays while the component is active")
        .Field("sound", &SoundSource::sound).Description("A file below sounds/")
        .Field("playing", &SoundSource::playing).Description("Off, it waits where it is")
        .Field("loop", &SoundSource::loop).Description("Whether it starts over at its end")
        .Field("volume", &SoundSource::volume).Range(0, Audio::kLoudest)
        .Field("pitch", &SoundSource::pitch).Range(0.01, Audio::kHighestPitch)
            .Description("2 is twice as fast and an octave higher")
        .Field("bus", &SoundSource::bus).Description("Whose volume it follows")
        .Field("spatial", &SoundSource::spatial).Description("Off, it is heard in stereo and alike from everywhere")
        .Field("full_volume_within", &SoundSource::full_volume_within).Range(0.01, kFar)
            .Description("Metres. Beyond, the amplitude halves as the distance doubles")
        .Field("time", &SoundSource::time).Range(0, kFar).Description("Seconds of the file that have been played")
        .Field("starts", &SoundSource::starts_, Access::Private)
        .Property("sound", [](const SoundSource& source) { return source.sound; }, &SetSound)
        .Property("bus", [](const SoundSource& source) { return source.bus; }, &SetBus)
            .Description("Whose volume it follows")
        .Method("Play", &SoundSource::Play).Description("From the start, also if it is playing")
        .Method("Stop", &SoundSource::Stop).Description("Ends it")
        .Check(CheckSource);
    // clang-format on
}

}  // namespace tickwork
