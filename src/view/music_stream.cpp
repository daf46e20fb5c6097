#include "view/music_stream.h"

#include <algorithm>
#include <cassert>
#include <cmath>

namespace tickwork::view {

MusicStream::MusicStream(std::string bytes, double from_seconds, bool loop)
    : file_(std::move(bytes), Channels::Stereo) {
    const auto length = static_cast<double>(file_.frames());
    const double frame = loop ? std::fmod(from_seconds * file_.rate(), length) : from_seconds * file_.rate();
    ended_ = !(frame < length) || !file_.Seek(static_cast<std::int64_t>(frame));
}

void MusicStream::Drive(float gain, float speed, bool loop) {
    // Asked first, since a voice that runs dry during this call would play its old pieces again. The next call mends
    // it.
    const bool ran_dry = voice_.over();
    ALint played = 0;
    alGetSourcei(voice_.name(), AL_BUFFERS_PROCESSED, &played);
    for (; played > 0; --played) {
        ALuint piece = 0;
        alSourceUnqueueBuffers(voice_.name(), 1, &piece);
        assert(queued_ > 0);
        --queued_;
    }
    if (ran_dry) alSourceRewind(voice_.name());  // Or what is queued next would count as played.
    while (!ended_ && queued_ < kPieces) ended_ = !QueuePiece(loop);
    if (queued_ > 0 && !voice_.over()) voice_.Drive(gain, speed);
}

bool MusicStream::QueuePiece(bool loop) {
    constexpr int kMostFrames = 1 << 16;  // whatever rate a file claims
    std::vector<float> samples;
    for (std::int64_t wanted = std::clamp(file_.rate() / kPiecesInSecond, 1, kMostFrames); wanted > 0;) {
        std::int64_t read = file_.Read(wanted, samples);
        if (read == 0 && loop && file_.Seek(0)) read = file_.Read(wanted, samples);
        if (read == 0) break;
        wanted -= read;
    }
    if (samples.empty()) return false;
    SoundBuffer& piece = pieces_[next_];
    piece.Fill(samples, Channels::Stereo, file_.rate());
    const ALuint name = piece.name();
    alSourceQueueBuffers(voice_.name(), 1, &name);
    next_ = (next_ + 1) % kPieces;
    ++queued_;
    return true;
}

}  // namespace tickwork::view
