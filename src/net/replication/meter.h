#pragma once

// What a server measures of its connections.

#include <array>
#include <map>
#include <memory>

#include "net/replication/packets.h"
#include "tickwork/net/stats.h"
#include "tickwork/net/transport.h"

namespace tickwork::net {

/// Counts the bytes that pass through another transport.
class MeteredTransport final : public Transport {
public:
    /// Throws Error if `inner` is null.
    explicit MeteredTransport(std::unique_ptr<Transport> inner);

    std::optional<Event> Receive() override;
    void Send(Peer peer, std::string_view bytes, Delivery delivery) override;
    void Close(Peer peer) override;
    void Flush() override { inner_->Flush(); }

    [[nodiscard]] const ByteCounts& total() const { return total_; }
    /// Zero for a peer that is not open.
    [[nodiscard]] ByteCounts Of(Peer peer) const;

private:
    std::unique_ptr<Transport> inner_;
    ByteCounts total_;
    std::map<Peer, ByteCounts> open_;
};

/// Times round trips from the updates that clients acknowledge anyway, so it costs no traffic.
class RoundTripClock {
public:
    void Pass(double seconds) { now_ += seconds; }
    void NoteSent(Serial update);
    /// Moves a client's smoothed round trip, in seconds, towards that of an update which it has just acknowledged.
    void NoteAcknowledged(Serial update, std::optional<double>& round_trip) const;

private:
    static constexpr Serial kRemembered = 128;  ///< Updates.

    double now_ = 0;
    Serial last_ = 0;
    std::array<double, kRemembered> sent_at_{};
};

}  // namespace tickwork::net
