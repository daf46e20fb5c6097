// Connections: who is let in, what they may send, and when they are dropped. What they are sent is the Feed's affair.

#include "base/fail.h"
#include "net/common/fingerprint.h"
#include "net/common/secure_transport.h"
#include "net/replication/calls.h"
#include "net/replication/feed.h"
#include "net/replication/hub.h"
#include "tickwork/net/session.h"

namespace tickwork {
namespace net {
namespace {

/// Lets so much through in a second, and kBurstSeconds' worth at once.
class Allowance {
public:
    Allowance(double rate, const char* what) : rate_(rate), left_(rate * kBurstSeconds), what_(what) {}

    void Pass(double seconds) { left_ = std::min(left_ + (rate_ * seconds), rate_ * kBurstSeconds); }
    void Spend(double amount) {
        left_ -= amount;
        if (left_ < 0) Fail("it is more than {} {} a second", rate_, what_);
    }

private:
    double rate_;
    double left_;
    const char* what_;
};

struct Connection {
    enum class Phase : std::uint8_t { Greeting, Loading, Joined };

    Line line;
    Allowance packets;
    Allowance bytes{kMostBytes, "bytes"};
    Allowance calls{kMostCalls, "calls"};
    double patience = kHandshakeSeconds;  ///< Until it is dropped.
    bool loading = true;                  ///< A scene, for which it has been given more patience.
    Phase phase = Phase::Greeting;
    int client = 0;
    Serial input_received = 0;
    std::unique_ptr<Feed> feed;  ///< From Loading on.
};

}  // namespace
}  // namespace net

using net::Connection;
using Phase = Connection::Phase;

class Server::Impl final : public net::Side {
public:
    Impl(World& world, std::unique_ptr<Transport> transport, ServerOptions options)
        : world_(world),
          transport_(std::move(transport), net::Role::Server, options.key),
          log_(std::move(options.log)) {
        detail::RequireBetweenFrames(world, "Starting a server");
        if (detail::IsClient(world) || hub().side != nullptr) Fail("this world has a server or is a client already");
        TakeUpProject();
    }
    Impl(const Impl&) = delete;
    Impl& operator=(const Impl&) = delete;
    virtual ~Impl() { hub().side = nullptr; }

    void RunFrame(Duration length) {
        detail::RequireBetweenFrames(world_, "RunFrame");
        CatchUp();
        if (!closed_) Listen(ToSeconds(length));
        world_.RunFrame(length);
        CatchUp();
        if (!kicked_.empty() || world_.tick() / update_ticks_ != updated_tick_ / update_ticks_) SendUpdate(false);
        for (const auto& [client, reason] : std::exchange(kicked_, {})) {
            const auto found =
                std::ranges::find(connections_, client, [](const auto& each) { return each.second.client; });
            if (found != connections_.end()) Drop(found->first, reason);
        }
        transport_.Flush();
    }

    void Close(const std::string& reason) {
        if (std::exchange(closed_, true)) return;
        if (!detail::HasEnded(world_)) {
            CatchUp();
            SendUpdate(true);
        }
        while (!connections_.empty()) Drop(connections_.begin()->first, reason, true);
        transport_.Flush();
    }

    void Touched(Entity entity) override {
        if (interest_) interest_->Touch(entity);
    }
    void Moved(Entity entity) override {
        if (interest_) interest_->Moved(entity);
    }
    void Teleported(Entity entity) override {
        if (net::Shadow* shadow = interest_ ? interest_->Find(entity) : nullptr) ++shadow->teleports;
    }
    void Kick(int client, const std::string& reason) override { kicked_.emplace_back(client, reason); }
    void Replaced() override { interest_.reset(); }

    void Send(Entity target, net::RemoteCall call, std::vector<Entity> mentioned) override {
        const auto owed = std::make_shared<const net::OwedCall>(
            net::OwedCall{target, std::move(mentioned), std::move(call), detail::ScenesEntered(world_)});
        for (auto& [peer, connection] : connections_) {
            if (connection.phase == Phase::Joined && !connection.feed->Owe(owed))
                Kick(connection.client, "the server has more to send than net.bandwidth allows");
        }
    }

private:
    [[nodiscard]] net::Hub& hub() const { return net::Hub::Of(world_); }
    [[nodiscard]] const NetSettings& settings() const { return project_->Settings<NetSettings>(); }

    void Log(const std::string& line) const {
        if (log_) log_(line);
    }

    void Admit(const net::Arrival& arrival) { detail::QueueArrival(world_, Encode(arrival)); }

    void TakeUpProject() {
        while (!connections_.empty()) Drop(connections_.begin()->first, "the server has taken up changed files", true);
        project_ = world_.project();
        fingerprint_ = net::FingerprintOf(*project_);
        sources_.emplace(*project_);
        update_ticks_ = ((project_->settings().tick_rate - 1) / settings().update_rate) + 1;
        interest_.reset();
        hub().side = this;
    }

    /// After a start, a load or a reload, the world's clients need not be the ones that are connected.
    void CatchUp() {
        if (hub().side != this) TakeUpProject();
        if (interest_) return;
        interest_.emplace(world_);
        updated_tick_ = world_.tick();
        last_client_ = std::max(last_client_, hub().players.last_number());
        std::set<int> gone;
        for (const auto& player : hub().players.all()) gone.insert(player.first);
        detail::TakeArrivals(world_);
        for (auto& [peer, connection] : connections_) {
            if (connection.feed) connection.feed->Forget();
            if (connection.phase == Phase::Joined && gone.erase(connection.client) == 0)
                Admit({connection.client, net::Joined()});
        }
        for (const int client : gone) Admit({client, net::Left()});
    }

    void Listen(double seconds) {
        for (auto& [peer, connection] : connections_) {
            connection.patience -= std::min(seconds, project_->settings().max_frame_time);
            for (net::Allowance* allowance : {&connection.packets, &connection.bytes, &connection.calls})
                allowance->Pass(seconds);
        }
        for (std::size_t i = 0; i < net::kMostEventsAFrame; ++i) {
            const std::optional<Transport::Event> event = transport_.Receive();
            if (!event) break;
            Handle(*event);
        }
        for (auto next = connections_.begin(); next != connections_.end();) {
            const auto& [peer, connection] = *next++;
            if (connection.patience > 0) continue;
            Drop(peer,
                 connection.phase < Phase::Loading ? "the handshake took too long" : "the client has gone silent");
        }
    }

    void Handle(const Transport::Event& event) {
        const auto found = connections_.find(event.peer);
        if (found == connections_.end()) {
            if (event.kind == Transport::Event::Kind::Opened) Open(event.peer);
            return;
        }
        if (event.kind == Transport::Event::Kind::Closed)
            return Forget(event.peer, event.bytes.empty() ? "the connection was lost" : event.bytes);
        if (event.kind != Transport::Event::Kind::Received) return;
        Connection& connection = found->second;
        try {
            if (event.bytes.size() > net::kLargestFromClient)
                Fail("it is larger than {} bytes", net::kLargestFromClient);
            connection.packets.Spend(1);
            connection.bytes.Spend(static_cast<double>(event.bytes.size()));
            std::visit([&](const auto& packet) { Take(connection, packet); }, net::DecodePacket(event.bytes));
        } catch (const Error& error) {
            Drop(event.peer, fmt::format("the client sent bad data: {}", error.diagnostics().front().message));
        }
    }

    void Open(Transport::Peer peer) {
        // The oldest makes room, so that idle connections cannot lock anyone out.
        std::vector<std::pair<double, Transport::Peer>> unfinished;
        for (const auto& [other, connection] : connections_) {
            if (connection.phase < Phase::Loading) unfinished.emplace_back(connection.patience, other);
        }
        if (unfinished.size() >= static_cast<std::size_t>(settings().max_clients) + net::kSpareHandshakes)
            Drop(std::ranges::min(unfinished).second, "too many are connecting at once");
        const double most_packets = (2.0 * project_->settings().tick_rate) + (2 * net::kMostCalls);
        connections_.emplace(peer, Connection{{&transport_, peer}, {most_packets, "packets"}});
    }

    static void Expect(const Connection& connection, Phase first, Phase last) {
        if (connection.phase < first || connection.phase > last) Fail("a packet came out of turn");
    }

    template <class Other>
    void Take(Connection& /*connection*/, const Other& /*packet*/) {
        Fail("only a server may send that");
    }

    void Take(Connection& connection, const net::Farewell& farewell) {
        const Transport::Peer peer = connection.line.peer;
        transport_.Close(peer);
        Forget(peer, net::Printable(farewell.reason));
    }

    [[nodiscard]] std::optional<std::string> Objection(const net::Request& request) const {
        if (std::optional<std::string> mismatch = net::Mismatch(fingerprint_, request.fingerprint)) return mismatch;
        const auto admitted =
            std::ranges::count_if(connections_, [](const auto& each) { return each.second.client != 0; });
        if (admitted >= settings().max_clients || last_client_ == INT32_MAX) return "the server is full";
        return std::nullopt;
    }

    void Take(Connection& connection, const net::Request& request) {
        Expect(connection, Phase::Greeting, Phase::Greeting);
        if (const std::optional<std::string> objection = Objection(request))
            return Drop(connection.line.peer, *objection);
        connection.phase = Phase::Loading;
        connection.client = ++last_client_;
        connection.patience = net::kLoadingSeconds;
        connection.line.Send(net::Welcome{connection.client, update_ticks_});
        connection.feed = std::make_unique<net::Feed>(world_, *sources_, connection.line, connection.client);
        connection.feed->FollowScene(*interest_);
    }

    void Join(Connection& connection) {
        if (std::exchange(connection.phase, Phase::Joined) == Phase::Joined) return;
        Log(fmt::format("client {} joined", connection.client));
        Admit({connection.client, net::Joined()});
    }

    void Take(Connection& connection, const net::Report& report) {
        Expect(connection, Phase::Loading, Phase::Joined);
        const std::size_t actions = project_->settings().input.size();
        if (std::ranges::any_of(report.inputs.ticks,
                                [&](const net::TickInput& tick) { return tick.size() != actions; }))
            Fail("its input does not match the project's actions");
        if (report.scenes == connection.feed->scenes()) {
            connection.patience = settings().timeout;
            connection.loading = false;
        }
        Join(connection);
        connection.feed->Acknowledge(report.acks);

        const net::Serial unheard =
            std::min(report.inputs.last - connection.input_received, std::ssize(report.inputs.ticks));
        if (unheard <= 0) return;
        connection.input_received = report.inputs.last;
        Admit({connection.client,
               net::Inputs{report.inputs.last, {report.inputs.ticks.end() - unheard, report.inputs.ticks.end()}}});
        if (settings().lag_compensation > 0) Admit({connection.client, net::Sight{report.inputs.last, report.shown}});
    }

    void Take(Connection& connection, const net::SightedCall& sighted) {
        Expect(connection, Phase::Joined, Phase::Joined);
        connection.calls.Spend(1);
        net::VetCall(world_, sighted.call, Rpc::Server);
        if (settings().lag_compensation > 0) return Admit({connection.client, sighted});
        Admit({connection.client, sighted.call});
    }

    void Drop(Transport::Peer peer, const std::string& reason, bool orderly = false) {
        connections_.at(peer).line.HangUp(reason, orderly);
        Forget(peer, reason);
    }

    void Forget(Transport::Peer peer, const std::string& reason) {
        const Connection connection = std::move(connections_.extract(peer).mapped());
        if (connection.phase != Phase::Joined) return Log("a client did not get in: " + reason);
        Log(fmt::format("client {} left: {}", connection.client, reason));
        Admit({connection.client, net::Left()});
    }

    void SendUpdate(bool is_last) {
        const double seconds = static_cast<double>(world_.tick() - std::exchange(updated_tick_, world_.tick())) /
                               project_->settings().tick_rate;
        const double allowance = is_last ? double{net::kMostAFrame} : settings().bandwidth * seconds;
        ++update_;
        interest_->Refresh();
        for (auto& [peer, connection] : connections_) {
            if (!connection.feed) continue;
            if (is_last) connection.feed->BeginToClose();
            try {
                // Time to load is given to a client that has just been heard from, and once, so a dead one still goes.
                const double silence = settings().timeout - connection.patience;
                if (connection.feed->FollowScene(*interest_) && !connection.loading && silence < 1) {
                    connection.patience = net::kLoadingSeconds;
                    connection.loading = true;
                }
                const auto player = hub().players.all().find(connection.client);
                if (player == hub().players.all().end()) continue;
                connection.feed->Send(*interest_, player->second.viewpoint,
                                      {update_, world_.tick(), player->second.input_used()}, connection.input_received,
                                      allowance);
            } catch (const Error& error) {
                Kick(connection.client,
                     fmt::format("the world cannot be sent: {}", error.diagnostics().front().message));
            }
        }
    }

    World& world_;
    net::SecureTransport transport_;
    std::function<void(std::string_view)> log_;

    std::optional<Project> project_;
    net::Fingerprint fingerprint_;
    std::optional<net::Sources> sources_;
    int update_ticks_ = 1;
    std::optional<net::Interest> interest_;  ///< Gone from a load until CatchUp.

    std::map<Transport::Peer, Connection> connections_;
    std::vector<std::pair<int, std::string>> kicked_;
    int last_client_ = 0;
    net::Serial update_ = 0;
    net::Serial updated_tick_ = 0;
    bool closed_ = false;
};

Server::Server(World& world, std::unique_ptr<Transport> transport, ServerOptions options)
    : impl_(std::make_unique<Impl>(world, std::move(transport), std::move(options))) {}

Server::~Server() { Close(); }

void Server::RunFrame(Duration length) { impl_->RunFrame(length); }
void Server::Close(const std::string& reason) { impl_->Close(reason); }

}  // namespace tickwork
