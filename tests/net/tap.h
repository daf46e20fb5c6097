#pragma once

#include <functional>
#include <memory>
#include <utility>

#include "tickwork/net/transport.h"

namespace tickwork::test {

/// Passes everything on, and lets a test look at it and add to it.
class Tap final : public Transport {
public:
    explicit Tap(std::unique_ptr<Transport> inner) : inner_(std::move(inner)) {}

    std::optional<Event> Receive() override {
        if (!planted.empty()) return Event{Event::Kind::Received, peer, std::exchange(planted, "")};
        std::optional<Event> event = inner_->Receive();
        if (event) peer = event->peer;
        if (event && event->kind == Event::Kind::Received) {
            traffic += event->bytes;
            if (alter) alter(event->bytes);
        }
        return event;
    }
    void Send(Peer to, std::string_view bytes, Delivery delivery) override {
        traffic += bytes;
        inner_->Send(to, bytes, delivery);
    }
    void Close(Peer to) override { inner_->Close(to); }

    void Say(std::string_view bytes) { Send(peer, bytes, Delivery::Reliable); }

    Peer peer = 0;
    std::string traffic;
    std::string planted;  ///< Is received next.
    std::function<void(std::string&)> alter;

private:
    std::unique_ptr<Transport> inner_;
};

}  // namespace tickwork::test
