#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "net/rollback/messages.h"
#include "tickwork/net/transport.h"

namespace tickwork::net::rollback {

/// The connection to one other machine, and what it tells of that machine's clock.
class Link {
public:
    Link(Transport& transport, Transport::Peer peer) : transport_(&transport), peer_(peer) {}

    void Send(const Message& message) const;
    /// A reliable message that was encoded once for many.
    void SendEncoded(std::string_view bytes) const { transport_->Send(peer_, bytes, Transport::Delivery::Reliable); }
    /// As Pieces, for the message that is sent next.
    void SendInPieces(std::string_view save) const;
    void HangUp(std::string_view reason, bool orderly) const;

    /// What to tell the other end at this machine's `pulse`.
    [[nodiscard]] Beat BeatAt(std::int64_t pulse, Frame frame) const;
    void Hear(const Beat& beat, std::int64_t pulse);
    /// The frame that the other end is thought to run at this very moment. Nothing until a round trip is known.
    [[nodiscard]] std::optional<double> RemoteFrameAt(std::int64_t pulse) const;
    /// Both ends begin to run frames, so what is known of the time that they stood still would mislead.
    void ForgetClock() { offset_.reset(); }

private:
    Transport* transport_;
    Transport::Peer peer_;
    std::int64_t remote_pulse_ = 0;  ///< The latest that was heard,
    std::int64_t heard_at_ = 0;      ///< and this machine's pulse then.
    /// The other end's frame less this machine's pulse. It is steady while both run, so it can be averaged over jitter,
    /// and this machine's own waiting does not disturb it.
    std::optional<double> offset_;
};

}  // namespace tickwork::net::rollback
