#include "net/rollback/link.h"

#include "base/fail.h"

namespace tickwork::net::rollback {

void Link::Send(const Message& message) const {
    const bool repeats = std::holds_alternative<Inputs>(message) || std::holds_alternative<Relay>(message);
    transport_->Send(peer_, Encode(message), repeats ? Transport::Delivery::Unreliable : Transport::Delivery::Reliable);
}

void Link::SendInPieces(std::string_view save) const {
    if (save.size() > kLargestState) Fail("the game's state is larger than {} MiB", kLargestState >> 20U);
    for (std::size_t at = 0; at < save.size(); at += kLargestPiece)
        Send(Piece{std::string(save.substr(at, kLargestPiece))});
}

void Link::HangUp(std::string_view reason, bool orderly) const {
    Send(Farewell{Printable(reason), orderly});
    transport_->Close(peer_);
}

Beat Link::BeatAt(std::int64_t pulse, Frame frame) const {
    return {pulse, remote_pulse_ == 0 ? 0 : std::min<std::int64_t>(remote_pulse_ + pulse - heard_at_, kLargestCount),
            frame};
}

void Link::Hear(const Beat& beat, std::int64_t pulse) {
    constexpr double kWeight = 0.1;  // of a new sample
    if (beat.pulse <= remote_pulse_) return;
    remote_pulse_ = beat.pulse;
    heard_at_ = pulse;
    if (beat.echo == 0) return;
    const auto round_trip = static_cast<double>(std::max<std::int64_t>(pulse - beat.echo, 0));
    const double sample = static_cast<double>(beat.frame - pulse) + (round_trip / 2);
    offset_ = offset_ ? *offset_ + (kWeight * (sample - *offset_)) : sample;
}

std::optional<double> Link::RemoteFrameAt(std::int64_t pulse) const {
    return offset_ ? std::optional(static_cast<double>(pulse) + *offset_) : std::nullopt;
}

}  // namespace tickwork::net::rollback
