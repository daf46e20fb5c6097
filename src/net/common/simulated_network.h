#pragma once

#include <algorithm>
#include <map>
#include <memory>

#include "tickwork/base/random.h"
#include "tickwork/base/time.h"
#include "tickwork/net/transport.h"

namespace tickwork::net {

/// A server and its clients in memory, for tests and benchmarks. What it does to packets follows from its seed. It must
/// outlive its transports.
class SimulatedNetwork {
public:
    struct Weather {
        double delay = 0;        ///< Seconds, each way.
        double jitter = 0;       ///< Up to so many more, by which packets overtake each other.
        double loss = 0;         ///< A reliable packet that is lost comes a round trip later, and holds up the rest.
        double duplication = 0;  ///< Of unreliable ones.
    };

    explicit SimulatedNetwork(std::uint64_t seed = 0) : random_{seed} {}

    std::unique_ptr<Transport> Listen() { return std::make_unique<End>(*this, kServer); }
    /// Peers count from 1.
    std::unique_ptr<Transport> Connect() {
        const Transport::Peer peer = ++last_peer_;
        for (const bool to_server : {true, false}) Post(to_server, {Transport::Event::Kind::Opened, peer}, true);
        return std::make_unique<End>(*this, peer);
    }

    void Pass(Duration time) { now_ += ToSeconds(time); }
    /// From now on nothing gets through, and neither end is told.
    void Cut(Transport::Peer peer) { paths_[{peer, true}].cut = paths_[{peer, false}].cut = true; }

    Weather weather;
    std::size_t bytes_to_clients = 0;

private:
    static constexpr Transport::Peer kServer = 0;

    struct Path {
        double last_reliable = 0;
        bool cut = false;
    };

    class End final : public Transport {
    public:
        End(SimulatedNetwork& network, Peer self) : network_(network), self_(self) {}

        std::optional<Event> Receive() override {
            std::multimap<double, Event>& inbox = network_.inboxes_[self_];
            if (inbox.empty() || inbox.begin()->first > network_.now_) return std::nullopt;
            return std::move(inbox.extract(inbox.begin()).mapped());
        }
        void Send(Peer peer, std::string_view bytes, Delivery delivery) override {
            if (self_ == kServer) network_.bytes_to_clients += bytes.size();
            network_.Post(self_ != kServer, {Event::Kind::Received, peer, std::string(bytes)},
                          delivery == Delivery::Reliable);
        }
        void Close(Peer peer) override {
            network_.Post(self_ != kServer, {Event::Kind::Closed, peer}, true);
            network_.paths_[{peer, self_ != kServer}].cut = true;
        }

    private:
        SimulatedNetwork& network_;
        Peer self_;
    };

    void Post(bool to_server, Transport::Event event, bool reliable) {
        Path& path = paths_[{event.peer, to_server}];
        if (path.cut) return;
        std::multimap<double, Transport::Event>& inbox = inboxes_[to_server ? kServer : event.peer];
        const auto arrival = [&] { return now_ + weather.delay + (weather.jitter * random_.Fraction()); };
        if (reliable) {
            double time = arrival();
            while (random_.Fraction() < weather.loss) time += 2 * (weather.delay + weather.jitter);
            inbox.emplace(path.last_reliable = std::max(path.last_reliable, time), std::move(event));
        } else if (random_.Fraction() >= weather.loss) {
            if (random_.Fraction() < weather.duplication) inbox.emplace(arrival(), event);
            inbox.emplace(arrival(), std::move(event));
        }
    }

    RandomGenerator random_;
    double now_ = 0;
    Transport::Peer last_peer_ = 0;
    std::map<std::pair<Transport::Peer, bool>, Path> paths_;
    std::map<Transport::Peer, std::multimap<double, Transport::Event>> inboxes_;
};

}  // namespace tickwork::net
