#include "tickwork/net/net.h"

#include <cmath>

#include "base/fail.h"
#include "net/common/fingerprint.h"
#include "net/common/secure_transport.h"
#include "net/common/simulated_network.h"
#include "net/replication/line.h"
#include "rows.h"
#include "scenery.h"
#include "tickwork/net/session.h"
#include "tickwork/standard/standard.h"

namespace tickwork::bench {
namespace {

constexpr int kClients = 32;
constexpr int kInView = 1000;
constexpr int kTicksAnUpdate = 3;

/// Circles at 5 to 15 m/s, facing where it goes.
struct Racer {
    float speed = 0;
    quat turn{1, 0, 0, 0};

    void OnTick(Self self, float dt) const {
        Transform& pose = self.transform();
        pose.rotation = glm::normalize(turn * pose.rotation);
        pose.position += pose.rotation * vec3(0, 0, speed * dt);
    }
};

/// Speaks the protocol and has no world, so that the time is the server's.
class Spectator {
public:
    Spectator(std::unique_ptr<Transport> transport, const Project& project)
        : transport_(std::make_unique<net::SecureTransport>(std::move(transport), net::Role::Client, "")),
          fingerprint_(net::FingerprintOf(project)),
          numbering_(project) {}

    void Answer() {
        net::Report report{.scenes = 1};
        bool heard = false;
        while (const std::optional<Transport::Event> event = transport_->Receive()) {
            line_ = {transport_.get(), event->peer, &numbering_};
            if (event->kind == Transport::Event::Kind::Opened) line_.Send(net::Request{fingerprint_});
            if (event->kind == Transport::Event::Kind::Closed) Fail("a spectator was dropped");
            if (event->kind != Transport::Event::Kind::Received) continue;
            const net::Packet packet = net::DecodePacket(event->bytes);
            if (const auto* update = std::get_if<net::Update>(&packet)) report.acks.push_back(update->datagram);
            heard = heard || std::holds_alternative<net::SceneChange>(packet) || !report.acks.empty();
        }
        if (heard) line_.Send(report);
    }

private:
    std::unique_ptr<Transport> transport_;
    net::Fingerprint fingerprint_;
    net::Numbering numbering_;
    net::Line line_;
};

/// A server whose clients all look at the same entities.
struct Arena {
    Arena(bool moving, int out_of_range) : world(MakeProject()), server(world, network.Listen()) {
        network.weather.delay = 0.05;
        RandomGenerator random;
        const auto between = [&](double low, double high) {
            return static_cast<float>(std::lerp(low, high, random.Fraction()));
        };
        for (int i = 0; i < kInView; ++i) {
            world.Spawn(moving ? "racer" : "crate", {.position = vec3(between(-80, 80), 0, between(-80, 80)),
                                                     .rotation = AngleAxis(between(0, 360), {0, 1, 0})});
        }
        for (const auto& [self, racer] : world.View<Racer>())
            racer = {between(5, 15), AngleAxis(between(0.5, 1.5), {0, 1, 0})};
        for (int i = 0; i < out_of_range; ++i)
            world.Spawn("crate", {.position = vec3(between(1000, 9000), 0, between(-4000, 4000))});
        const Entity viewpoint = world.Spawn("eye");
        for (int i = 0; i < kClients; ++i) spectators.emplace_back(network.Connect(), world.project());
        for (int update = 0; update < 16; ++update) {
            Update([&] {
                for (const int client : world.System<Net>().Clients())
                    world.System<Net>().SetViewpoint(client, viewpoint);
            });
        }
    }

    static Project MakeProject() {
        Registry types = StandardTypes();
        types.Component<Racer>("Racer").Field("speed", &Racer::speed).Field("turn", &Racer::turn);
        return ProjectOf(PartTypes(false, types), {{"tickwork.yaml", "net: {bandwidth: 1000000}"},
                                                   {"prefabs/eye.yaml", "name: Eye"},
                                                   {"prefabs/crate.yaml", "components: {Replicated: }"},
                                                   {"prefabs/racer.yaml", "components: {Replicated: , Racer: }"}});
    }

    /// Returns the server's seconds.
    double Update(const std::function<void()>& after_frame = [] {}) {
        double seconds = 0;
        for (int tick = 0; tick < kTicksAnUpdate; ++tick) {
            seconds += SecondsFor([&] { server.RunFrame(FrameLength(0, 60)); });
            after_frame();
            network.Pass(FrameLength(0, 60));
            for (Spectator& spectator : spectators) spectator.Answer();
        }
        return seconds;
    }

    double BytesAnUpdate() {
        constexpr int kUpdates = 10;
        network.bytes_to_clients = 0;
        for (int update = 0; update < kUpdates; ++update) Update();
        return static_cast<double>(network.bytes_to_clients) / kUpdates / static_cast<double>(spectators.size());
    }

    net::SimulatedNetwork network;
    World world;
    Server server;
    std::vector<Spectator> spectators;
};

/// The best updates of each, taken in turns.
double CostOfWhatIsOutOfRange() {
    Arena large(true, 100'000);
    Arena small(true, 0);
    double large_best = HUGE_VAL;
    double small_best = HUGE_VAL;
    for (int turn = 0; turn < (Quick() ? 10 : 100); ++turn) {
        large_best = std::min(large_best, large.Update());
        small_best = std::min(small_best, small.Update());
    }
    return large_best / small_best;
}

}  // namespace

void AddNetRows() {
    Measure("an update of 1,000 moving entities to 32 clients, 100 ms round trip", AtMost(12), " bytes each",
            [] { return Arena(true, 0).BytesAnUpdate() / kInView; });
    Measure("the same at rest, beyond a 12-byte sign of life and its seal", AtMost(0), " bytes each",
            [] { return std::max(0.0, Arena(false, 0).BytesAnUpdate() - 12 - net::Cipher::kOverhead) / kInView; });
    Measure("server time with 100,000 more entities out of range / without", AtMost(1.5), "x", CostOfWhatIsOutOfRange);
}

}  // namespace tickwork::bench
