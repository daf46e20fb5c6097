#pragma once

#include <array>

#include "view/voice.h"

namespace tickwork::view {

/// Plays a file in stereo, of which only the next two seconds are in memory.
class MusicStream {
public:
    /// `from_seconds` counts all turns of a loop. Throws Error with the cause.
    MusicStream(std::string bytes, double from_seconds, bool loop);

    /// Once a frame: decodes what has been played since. The numbers are those of Voice::Drive.
    void Drive(float gain, float speed, bool loop);

private:
    static constexpr std::size_t kPieces = 8;
    static constexpr int kPiecesInSecond = 4;

    /// Returns false at the end.
    bool QueuePiece(bool loop);

    SoundFile file_;
    bool ended_ = false;
    std::array<SoundBuffer, kPieces> pieces_;  ///< A ring.
    std::size_t next_ = 0;
    std::size_t queued_ = 0;
    Voice voice_{Channels::Stereo};
};

}  // namespace tickwork::view
