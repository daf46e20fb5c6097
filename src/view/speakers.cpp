#include "view/speakers.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <deque>

#define AL_ALEXT_PROTOTYPES
#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>

#include "base/fail.h"
#include "base/platform/streams.h"
#include "tickwork/audio/audio.h"
#include "view/sound_library.h"
#include "world/modules.h"

namespace tickwork::view {
namespace {

// Together they stay within the 256 voices that OpenAL Soft has.
constexpr std::size_t kMostShots = 64;
constexpr std::size_t kMostSources = 128;

/// A sound event that is being played.
struct Shot {
    Voice voice;
    SoundEvent event;          ///< Without its source.
    std::int64_t carrier = 0;  ///< An id, which unlike a handle is safe once its world has gone.
    vec3 offset{0};            ///< From the carrier.
};

/// Follows the time of a source or of music in the game's state. The device has a clock of its own, and to chase the
/// game's would be heard, so a sound is only moved when the state has jumped, as it does in a load.
class Cursor {
public:
    /// Whether it has jumped since the last call. `step` is the most seconds that a frame can add.
    bool Jumps(double time, double step) {
        constexpr double kSlack = 0.25;  // seconds, for the frames of a rollback
        const std::optional<double> last = std::exchange(last_, time);
        return !last || time < *last - kSlack || time > *last + step + kSlack;
    }

private:
    std::optional<double> last_;
};

/// The first frame of a sound has passed when it is first seen, and must not be cut off.
double StartOf(double time, double step) { return time <= step ? 0 : time; }

struct SourceVoice {
    std::optional<Voice> voice;  ///< None once it is over.
    const SoundBuffer* buffer = nullptr;
    std::int64_t starts = 0;
    float speed = 0;  ///< At the last frame.
    Cursor cursor;
};

struct MusicVoice {
    std::unique_ptr<MusicStream> stream;
    Cursor cursor;
};

Channels ChannelsFor(bool spatial) { return spatial ? Channels::Mono : Channels::Stereo; }

/// Those that play, and if they are too many the loudest.
std::vector<const SoundSource*> AudibleSources(const World& world, vec3 ears) {
    std::vector<const SoundSource*> sources;
    ForEachShown<SoundSource>(world, [&](Entity /*entity*/, const SoundSource& source) {
        if (source.playing && !source.sound.empty()) sources.push_back(&source);
    });
    if (sources.size() <= kMostSources) return sources;
    std::ranges::stable_sort(sources, std::greater(), [ears](const SoundSource* source) {
        const float distance = source->spatial ? glm::distance(source->entity().position(), ears) : 0;
        return source->volume / std::max(distance / source->full_volume_within, 1.F);
    });
    sources.resize(kMostSources);
    return sources;
}

/// Null if there is none, which ALSA would say in ten lines of errors.
ALCdevice* OpenDeviceQuietly() {
    const platform::MutedStderr muted;
    return alcOpenDevice(nullptr);
}

}  // namespace

struct Speakers::Mixer {
    /// Returns whether there is a device. It is first opened when there is something to play.
    bool Open();
    void PlaceEars() const;
    void PlayShots(const World& world);
    void PlaySources(const World& world);
    void PlaySource(const World& world, const SoundSource& source, SourceVoice& playing);
    void PlayMusic(const World& world);

    std::function<void(const Diagnostic&)> report;
    SoundOutput output;
    bool tried = false;
    std::shared_ptr<ALCdevice> device;
    std::shared_ptr<ALCcontext> context;

    Viewpoint ears;
    const World* served = nullptr;  ///< Only compared.
    double unscaled_time = 0;       ///< That world's, at the last frame.
    double frame_length = 0;        ///< Seconds.
    std::optional<SoundLibrary> library;
    std::deque<Shot> shots;                                               ///< Oldest first.
    std::map<std::pair<std::int64_t, std::string>, SourceVoice> sources;  ///< By entity id and component key.
    std::map<std::pair<std::int64_t, std::string>, MusicVoice> music;     ///< By serial and name.
};

bool Speakers::Mixer::Open() {
    if (std::exchange(tried, true)) return context != nullptr;
    constexpr std::array<ALCint, 7> kLoopback{
        ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT, ALC_FORMAT_TYPE_SOFT, ALC_FLOAT_SOFT, ALC_FREQUENCY, kMixRate, 0};
    const bool loopback = output == SoundOutput::Loopback;
    ALCdevice* opened = loopback ? alcLoopbackOpenDeviceSOFT(nullptr) : OpenDeviceQuietly();
    if (opened == nullptr) return false;
    device.reset(opened, alcCloseDevice);
    ALCcontext* made = alcCreateContext(opened, loopback ? kLoopback.data() : nullptr);
    if (made == nullptr) return false;
    context.reset(made, [](ALCcontext* ending) {
        alcMakeContextCurrent(nullptr);
        alcDestroyContext(ending);
    });
    alcMakeContextCurrent(made);
    PlaceEars();
    return true;
}

void Speakers::Mixer::PlaceEars() const {
    if (!context) return;
    const std::array facing{ears.rotation * vec3(0, 0, 1), ears.rotation * vec3(0, 1, 0)};
    alListenerfv(AL_POSITION, &ears.position.x);
    alListenerfv(AL_ORIENTATION, &facing[0].x);
}

void Speakers::Mixer::PlayShots(const World& world) {
    const auto& audio = world.System<Audio>();
    std::erase_if(shots, [&](const Shot& shot) {
        return shot.voice.over() || std::ranges::count(audio.stopped(), shot.event.id) > 0;
    });
    for (const SoundEvent& sound : audio.sounds()) {
        const SoundBuffer* buffer = library->BufferOf(sound.name, ChannelsFor(sound.spatial));
        if (!sound.spatial) library->WarnIfMissing(sound.name);
        if (buffer == nullptr) continue;
        if (shots.size() == kMostShots) shots.pop_front();
        Shot& shot = shots.emplace_back(Voice(ChannelsFor(sound.spatial)), sound);
        shot.voice.Load(*buffer);
        if (const Entity source = std::exchange(shot.event.source, {}); source.alive()) {
            shot.carrier = source.id();
            shot.offset = sound.position - source.position();
        }
    }
    const float full_volume_within = SoundSource().full_volume_within;
    for (auto& [voice, event, carrier_id, offset] : shots) {
        if (const Entity carrier = world.FindById(carrier_id); carrier.alive())
            event.position = carrier.position() + offset;
        if (event.spatial) voice.Place(event.position, full_volume_within);
        if (!voice.over()) voice.Drive(event.volume * audio.GainOf(event.bus), event.pitch * audio.SpeedOf(event.bus));
    }
}

void Speakers::Mixer::PlaySources(const World& world) {
    // Those that have ended go first, to free their voices.
    const std::vector<const SoundSource*> audible = AudibleSources(world, ears.position);
    decltype(sources) kept;
    std::vector<SourceVoice*> voices;
    for (const SoundSource* source : audible) {
        const std::pair key(source->entity().id(), source->component().key());
        kept.insert(sources.extract(key));
        voices.push_back(&kept[key]);
    }
    sources.swap(kept);
    kept.clear();
    for (std::size_t i = 0; i < audible.size(); ++i) {
        try {
            PlaySource(world, *audible[i], *voices[i]);
        } catch (const Error&) {
            voices[i]->voice.reset();  // Its bus does not exist, which the game has reported.
        }
    }
}

void Speakers::Mixer::PlaySource(const World& world, const SoundSource& source, SourceVoice& playing) {
    const auto& audio = world.System<Audio>();
    const float speed = source.pitch * audio.SpeedOf(source.bus);
    const double step = frame_length * std::max(speed, std::exchange(playing.speed, speed));
    const SoundBuffer* buffer = library->BufferOf(source.sound, ChannelsFor(source.spatial));
    if (buffer == nullptr) library->WarnIfMissing(source.sound);

    const bool jumps = playing.cursor.Jumps(source.time, step);
    if (jumps || playing.buffer != buffer || playing.starts != source.starts() || (source.loop && !playing.voice)) {
        playing.voice.reset();
        playing.buffer = buffer;
        playing.starts = source.starts();
        const double start = StartOf(source.time, step);
        if (buffer != nullptr && (source.loop || start < buffer->seconds()))
            playing.voice.emplace(ChannelsFor(source.spatial)).Load(*buffer, std::fmod(start, buffer->seconds()));
    }
    if (playing.voice && playing.voice->over()) playing.voice.reset();
    if (!playing.voice) return;
    playing.voice->Loop(source.loop);
    if (source.spatial) playing.voice->Place(source.entity().position(), source.full_volume_within);
    playing.voice->Drive(source.volume * audio.GainOf(source.bus), speed);
}

void Speakers::Mixer::PlayMusic(const World& world) {
    const auto& audio = world.System<Audio>();
    const float speed = audio.SpeedOf("music");
    const double step = frame_length * std::max(speed, 1.F);
    decltype(music) kept;
    for (const MusicTrack& track : audio.tracks()) {
        const std::pair key(track.serial, track.name);
        kept.insert(music.extract(key));
        auto& [stream, cursor] = kept[key];
        if (cursor.Jumps(track.time, step)) stream = library->Stream(track.name, StartOf(track.time, step), track.loop);
        if (stream)
            stream->Drive(static_cast<float>(std::sqrt(track.level)) * audio.GainOf("music"), speed, track.loop);
    }
    music.swap(kept);
}

Speakers::Speakers(std::function<void(const Diagnostic&)> report, SoundOutput output)
    : mixer_(std::make_unique<Mixer>(std::move(report), output)) {}

Speakers::~Speakers() = default;

void Speakers::Play(const World& world, const Viewpoint& ears) {
    Mixer& mixer = *mixer_;
    if (std::exchange(mixer.served, &world) != &world) StopAll();
    if (!mixer.library || &mixer.library->project().data() != &world.project().data()) {
        StopAll();
        mixer.library.emplace(world.project(), mixer.report, [&mixer] { return mixer.Open(); });
    }
    // A little more, for rounding. After a load it is no frame's length, so it is held to what one can be.
    const double passed = world.unscaled_time() - std::exchange(mixer.unscaled_time, world.unscaled_time());
    mixer.frame_length = std::clamp(passed, 0.0, world.project().settings().max_frame_time) + 1e-4;

    mixer.ears = ears;
    mixer.PlaceEars();
    mixer.PlayShots(world);
    mixer.PlaySources(world);
    mixer.PlayMusic(world);
}

void Speakers::StopAll() {
    mixer_->shots.clear();
    mixer_->sources.clear();
    mixer_->music.clear();
}

void Speakers::Mix(std::span<float> samples) {
    if (mixer_->output != SoundOutput::Loopback || !mixer_->Open()) Fail("there is no loopback device to mix");
    alcRenderSamplesSOFT(mixer_->device.get(), samples.data(), static_cast<ALCsizei>(samples.size() / 2));
}

}  // namespace tickwork::view
