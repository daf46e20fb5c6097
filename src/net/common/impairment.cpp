#include <chrono>
#include <map>
#include <random>
#include <thread>

#include "base/fail.h"
#include "tickwork/base/random.h"
#include "tickwork/net/transport.h"

namespace tickwork {
namespace net {
namespace {

class ImpairedTransport final : public Transport {
public:
    ImpairedTransport(std::unique_ptr<Transport> inner, const Impairment& impairment)
        : inner_(std::move(inner)),
          delay_(std::chrono::round<Clock::duration>(std::chrono::duration<double>(impairment.delay))),
          loss_(impairment.loss) {}
    ImpairedTransport(const ImpairedTransport&) = delete;
    ImpairedTransport& operator=(const ImpairedTransport&) = delete;

    ~ImpairedTransport() override {
        while (!held_.empty()) {
            std::this_thread::sleep_until(held_.begin()->first);
            Flush();
        }
    }

    std::optional<Event> Receive() override {
        std::optional<Event> event = inner_->Receive();
        if (event && event->kind == Event::Kind::Closed) last_reliable_.erase(event->peer);
        return event;
    }

    void Send(Peer peer, std::string_view bytes, Delivery delivery) override {
        if (delivery == Delivery::Reliable) {
            held_.emplace(NextReliable(peer), Held{peer, std::string(bytes), delivery});
        } else if (!IsLost()) {
            held_.emplace(Clock::now() + delay_, Held{peer, std::string(bytes), delivery});
        }
    }

    void Close(Peer peer) override {
        held_.emplace(NextReliable(peer), Held{peer});
        last_reliable_.erase(peer);
    }

    void Flush() override {
        while (!held_.empty() && held_.begin()->first <= Clock::now()) {
            const Held due = std::move(held_.extract(held_.begin()).mapped());
            due.bytes ? inner_->Send(due.peer, *due.bytes, due.delivery) : inner_->Close(due.peer);
        }
        inner_->Flush();
    }

private:
    using Clock = std::chrono::steady_clock;

    struct Held {
        Peer peer = 0;
        std::optional<std::string> bytes;  ///< Nothing for a Close.
        Delivery delivery = Delivery::Reliable;
    };

    bool IsLost() { return random_.Fraction() < loss_; }

    Clock::time_point NextReliable(Peer peer) {
        Clock::time_point due = Clock::now() + delay_;
        while (IsLost()) due += 2 * delay_;
        return last_reliable_[peer] = std::max(last_reliable_[peer], due);
    }

    std::unique_ptr<Transport> inner_;
    Clock::duration delay_;
    double loss_;
    RandomGenerator random_{std::random_device()()};
    std::multimap<Clock::time_point, Held> held_;
    std::map<Peer, Clock::time_point> last_reliable_;
};

}  // namespace
}  // namespace net

std::unique_ptr<Transport> Impair(std::unique_ptr<Transport> transport, const Impairment& impairment) {
    if (!(impairment.delay >= 0 && impairment.delay <= 2))
        Fail("a simulated delay must be from 0 to 2000 ms, not {:g}", 1000 * impairment.delay);
    if (!(impairment.loss >= 0 && impairment.loss <= 0.9))
        Fail("a simulated loss must be from 0 to 90%, not {:g}", 100 * impairment.loss);
    if (impairment.delay == 0 && impairment.loss == 0) return transport;
    return std::make_unique<net::ImpairedTransport>(std::move(transport), impairment);
}

}  // namespace tickwork
