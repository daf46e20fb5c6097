#pragma once

// Owners of OpenAL objects. Each needs the context that made it to be current until it goes.

#include <span>
#include <utility>

#include <AL/al.h>

#include "tickwork/base/math.h"
#include "view/sound_files.h"

namespace tickwork::view {

class SoundBuffer {
public:
    SoundBuffer() { alGenBuffers(1, &name_); }
    SoundBuffer(const SoundBuffer&) = delete;
    SoundBuffer& operator=(const SoundBuffer&) = delete;
    ~SoundBuffer() { alDeleteBuffers(1, &name_); }

    /// While no voice has it.
    void Fill(std::span<const float> samples, Channels channels, int rate);

    [[nodiscard]] ALuint name() const { return name_; }
    [[nodiscard]] double seconds() const { return seconds_; }

private:
    ALuint name_ = 0;
    double seconds_ = 0;
};

/// One sound that is being mixed. It must go before its buffers do.
class Voice {
public:
    /// In stereo it has no place, and each channel goes straight to its speaker.
    explicit Voice(Channels channels);
    Voice(Voice&& other) noexcept : name_(std::exchange(other.name_, 0)) {}
    Voice& operator=(Voice&& other) noexcept {
        std::swap(name_, other.name_);
        return *this;
    }
    ~Voice();

    /// Before the first Drive.
    void Load(const SoundBuffer& buffer, double from_seconds = 0) const;
    void Loop(bool on) const;
    /// Beyond `full_volume_within` metres, the amplitude halves as the distance doubles.
    void Place(vec3 position, float full_volume_within) const;
    /// Plays it, from the start if it is over. At a `speed` of 0 it waits where it is.
    void Drive(float gain, float speed) const;

    /// Whether it has played all that it had.
    [[nodiscard]] bool over() const;
    [[nodiscard]] ALuint name() const { return name_; }

private:
    [[nodiscard]] ALint state() const;

    ALuint name_ = 0;
};

}  // namespace tickwork::view
