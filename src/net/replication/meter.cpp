#include "net/replication/meter.h"

#include <cassert>

#include "base/fail.h"

namespace tickwork::net {

MeteredTransport::MeteredTransport(std::unique_ptr<Transport> inner) : inner_(std::move(inner)) {
    if (!inner_) Fail("a server needs a transport");
}

std::optional<Transport::Event> MeteredTransport::Receive() {
    std::optional<Event> event = inner_->Receive();
    if (!event) return event;
    if (event->kind == Event::Kind::Opened) open_.try_emplace(event->peer);
    if (event->kind == Event::Kind::Closed) open_.erase(event->peer);
    if (event->kind == Event::Kind::Received) {
        total_.received += event->bytes.size();
        if (const auto open = open_.find(event->peer); open != open_.end())
            open->second.received += event->bytes.size();
    }
    return event;
}

void MeteredTransport::Send(Peer peer, std::string_view bytes, Delivery delivery) {
    total_.sent += bytes.size();
    if (const auto open = open_.find(peer); open != open_.end()) open->second.sent += bytes.size();
    inner_->Send(peer, bytes, delivery);
}

void MeteredTransport::Close(Peer peer) {
    open_.erase(peer);
    inner_->Close(peer);
}

ByteCounts MeteredTransport::Of(Peer peer) const {
    const auto open = open_.find(peer);
    return open != open_.end() ? open->second : ByteCounts();
}

void RoundTripClock::NoteSent(Serial update) {
    assert(update == last_ + 1);
    last_ = update;
    sent_at_.at(static_cast<std::size_t>(update % kRemembered)) = now_;
}

void RoundTripClock::NoteAcknowledged(Serial update, std::optional<double>& round_trip) const {
    constexpr double kWeight = 1.0 / 8;  // As TCP gives a sample.
    assert(update <= last_);
    if (update == 0 || update <= last_ - kRemembered) return;
    const double sample = now_ - sent_at_.at(static_cast<std::size_t>(update % kRemembered));
    round_trip = round_trip ? *round_trip + (kWeight * (sample - *round_trip)) : sample;
}

}  // namespace tickwork::net
