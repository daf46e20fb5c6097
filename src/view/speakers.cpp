#include "view/speakers.h"

#include <algorithm>
#include <array>
#include <deque>

#define AL_ALEXT_PROTOTYPES
#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>
#include <fcntl.h>
#include <unistd.h>

#include "base/fail.h"
#include "tickwork/audio/audio.h"
#include "tickwork/world/world.h"
#include "view/sound_files.h"

namespace tickwork::view {
namespace {

constexpr std::size_t kMostVoices = 64;
constexpr float kFullVolumeWithin = 8;  // metres; beyond, the amplitude halves as the distance doubles

struct Voice {
    ALuint source = 0;
    std::int64_t carrier = 0;  ///< An id, which unlike a handle is safe once its world has gone.
    vec3 offset{0};            ///< From the carrier.
    std::uint64_t id = 0;      ///< Of its SoundEvent.

    [[nodiscard]] bool playing() const {
        ALint state = 0;
        alGetSourcei(source, AL_SOURCE_STATE, &state);
        return state == AL_PLAYING;
    }
};

/// Null if there is none, which ALSA would say in ten lines of errors.
ALCdevice* OpenDeviceQuietly() {
    const int errors = dup(STDERR_FILENO);
    const int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    if (errors >= 0) dup2(nowhere, STDERR_FILENO);
    ALCdevice* device = alcOpenDevice(nullptr);
    dup2(errors, STDERR_FILENO);
    close(nowhere);
    close(errors);
    return device;
}

}  // namespace

struct Speakers::Mixer {
    /// Returns whether there is a device. It is first opened when there is something to play.
    bool Open();
    void Serve(const Project& next);
    /// 0 if the sound has no file that can be played.
    ALuint BufferOf(const std::string& name);
    void Start(const SoundEvent& sound, ALuint buffer);
    void StopOldest();
    void Warn(std::string message, std::string file) const {
        if (report) report({.message = std::move(message), .place = {std::move(file)}, .severity = Severity::Warning});
    }

    std::function<void(const Diagnostic&)> report;
    SoundOutput output;
    bool tried = false;
    std::shared_ptr<ALCdevice> device;
    std::shared_ptr<ALCcontext> context;

    const World* world = nullptr;  ///< Only compared.
    std::optional<Project> project;
    std::map<std::string, std::string> files;
    std::map<std::string, ALuint> buffers;  ///< By file.
    std::deque<Voice> voices;               ///< Oldest first.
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
    return true;
}

void Speakers::Mixer::Serve(const Project& next) {
    project = next;
    files.clear();
    try {
        files = ListSounds(next.folder());
    } catch (const Error& error) {
        Warn(error.what(), "sounds");
    }
}

ALuint Speakers::Mixer::BufferOf(const std::string& name) {
    const auto file = files.find(name);
    if (file == files.end()) return 0;
    const auto [entry, is_new] = buffers.try_emplace(file->second);
    if (!is_new) return entry->second;
    try {
        const Samples samples = ReadSound(project->folder(), file->second);
        if (!Open()) return 0;
        alGenBuffers(1, &entry->second);
        alBufferData(entry->second, AL_FORMAT_MONO_FLOAT32, samples.values.data(),
                     static_cast<ALsizei>(samples.values.size() * sizeof(float)), samples.rate);
    } catch (const Error& error) {
        Warn(fmt::format("this sound cannot be played: {}", error.what()), file->second);
    }
    return entry->second;
}

void Speakers::Mixer::Start(const SoundEvent& sound, ALuint buffer) {
    if (voices.size() == kMostVoices) StopOldest();
    Voice& voice = voices.emplace_back();
    if (sound.source.alive())
        voice = {.carrier = sound.source.id(), .offset = sound.position - sound.source.position()};
    voice.id = sound.id;
    alGenSources(1, &voice.source);
    alSourcei(voice.source, AL_BUFFER, static_cast<ALint>(buffer));
    alSourcef(voice.source, AL_REFERENCE_DISTANCE, kFullVolumeWithin);
    alSourcefv(voice.source, AL_POSITION, &sound.position.x);
    alSourcePlay(voice.source);
}

void Speakers::Mixer::StopOldest() {
    alDeleteSources(1, &voices.front().source);
    voices.pop_front();
}

Speakers::Speakers(std::function<void(const Diagnostic&)> report, SoundOutput output)
    : mixer_(std::make_unique<Mixer>(std::move(report), output)) {}

Speakers::~Speakers() { DropSounds(); }

void Speakers::Play(const World& world, const Viewpoint& ears) {
    Mixer& mixer = *mixer_;
    if (std::exchange(mixer.world, &world) != &world) StopAll();
    if (!mixer.project || &mixer.project->data() != &world.project().data()) {
        DropSounds();
        mixer.Serve(world.project());
    }
    std::vector<std::pair<const SoundEvent*, ALuint>> starting;
    for (const SoundEvent& sound : world.System<Audio>().sounds()) {
        if (const ALuint buffer = mixer.BufferOf(sound.name); buffer != 0) starting.emplace_back(&sound, buffer);
    }
    if (!mixer.context) return;

    const std::array facing{ears.rotation * vec3(0, 0, 1), ears.rotation * vec3(0, 1, 0)};
    alListenerfv(AL_POSITION, &ears.position.x);
    alListenerfv(AL_ORIENTATION, &facing[0].x);
    std::erase_if(mixer.voices, [&undone = world.System<Audio>().stopped()](const Voice& voice) {
        const bool over = !voice.playing() || std::ranges::count(undone, voice.id) > 0;
        if (over) alDeleteSources(1, &voice.source);
        return over;
    });
    for (const Voice& voice : mixer.voices) {
        const Entity carrier = world.FindById(voice.carrier);
        if (!carrier.alive()) continue;
        const vec3 position = carrier.position() + voice.offset;
        alSourcefv(voice.source, AL_POSITION, &position.x);
    }
    for (const auto& [sound, buffer] : starting) mixer.Start(*sound, buffer);
}

void Speakers::StopAll() {
    while (!mixer_->voices.empty()) mixer_->StopOldest();
}

void Speakers::Mix(std::span<float> samples) {
    if (mixer_->output != SoundOutput::Loopback || !mixer_->Open()) Fail("there is no loopback device to mix");
    alcRenderSamplesSOFT(mixer_->device.get(), samples.data(), static_cast<ALCsizei>(samples.size() / 2));
}

void Speakers::DropSounds() {
    StopAll();
    for (const auto& [file, buffer] : std::exchange(mixer_->buffers, {})) {
        if (buffer != 0) alDeleteBuffers(1, &buffer);
    }
}

}  // namespace tickwork::view
