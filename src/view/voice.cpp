#include "view/voice.h"

#define AL_ALEXT_PROTOTYPES
#include <AL/alext.h>

#include "tickwork/audio/audio.h"

namespace tickwork::view {

void SoundBuffer::Fill(std::span<const float> samples, Channels channels, int rate) {
    alBufferData(name_, channels == Channels::Mono ? AL_FORMAT_MONO_FLOAT32 : AL_FORMAT_STEREO_FLOAT32, samples.data(),
                 static_cast<ALsizei>(samples.size_bytes()), rate);
    seconds_ = static_cast<double>(samples.size()) / static_cast<int>(channels) / rate;
}

Voice::Voice(Channels channels) {
    alGenSources(1, &name_);
    alSourcef(name_, AL_MAX_GAIN, Audio::kLoudest);
    if (channels == Channels::Stereo) alSourcei(name_, AL_DIRECT_CHANNELS_SOFT, AL_TRUE);
}

Voice::~Voice() {
    if (name_ != 0) alDeleteSources(1, &name_);
}

void Voice::Load(const SoundBuffer& buffer, double from_seconds) const {
    alSourcei(name_, AL_BUFFER, static_cast<ALint>(buffer.name()));
    alSourcef(name_, AL_SEC_OFFSET, static_cast<float>(from_seconds));
}

void Voice::Loop(bool on) const { alSourcei(name_, AL_LOOPING, on ? AL_TRUE : AL_FALSE); }

void Voice::Place(vec3 position, float full_volume_within) const {
    alSourcefv(name_, AL_POSITION, &position.x);
    alSourcef(name_, AL_REFERENCE_DISTANCE, full_volume_within);
}

void Voice::Drive(float gain, float speed) const {
    alSourcef(name_, AL_GAIN, gain);
    if (!(speed > 0)) return alSourcePause(name_);
    alSourcef(name_, AL_PITCH, speed);
    if (state() != AL_PLAYING) alSourcePlay(name_);
}

bool Voice::over() const { return state() == AL_STOPPED; }

ALint Voice::state() const {
    ALint state = AL_STOPPED;
    alGetSourcei(name_, AL_SOURCE_STATE, &state);
    return state;
}

}  // namespace tickwork::view
