#pragma once

#include <cstdint>
#include <memory>
#include <sstream>
#include <string>
#include <vector>

#include <sndfile.h>

namespace tickwork::view {

/// Only one channel can be given a place.
enum class Channels : std::uint8_t { Mono = 1, Stereo = 2 };

/// Decodes a sound file piece by piece. A frame is one sample of each channel.
class SoundFile {
public:
    /// Of the whole file's bytes. Throws Error with the cause.
    SoundFile(std::string bytes, Channels channels);

    /// Appends up to that many frames, and returns how many. At the end there are none.
    std::int64_t Read(std::int64_t frames, std::vector<float>& samples);
    /// Throws Error if it is too long to keep in memory.
    std::vector<float> ReadAll();
    /// Returns false if the file does not get there.
    bool Seek(std::int64_t frame);

    /// Frames per second.
    [[nodiscard]] int rate() const { return format_.samplerate; }
    [[nodiscard]] std::int64_t frames() const { return format_.frames; }

private:
    std::unique_ptr<std::stringbuf> bytes_;  ///< The decoder holds its address.
    SF_INFO format_{};
    std::unique_ptr<SNDFILE, int (*)(SNDFILE*)> file_;
    Channels channels_;
};

}  // namespace tickwork::view
