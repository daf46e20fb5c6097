// Connections: who is let in, what they may send, and when they are dropped. What they are sent is the Feed's affair.

#include <chrono>

#include "base/fail.h"
#include "net/common/fingerprint.h"
#include "net/common/secure_transport.h"
#include "net/replication/calls.h"
#include "net/replication/hub.h"
#include "net/replication/meter.h"
#include "net/replication/roster.h"
#include "tickwork/base/float_mode.h"
#include "tickwork/net/session.h"

namespace tickwork {
namespace net {
namespace {

/// A client that is to be dropped once the frame is over.
struct Dismissal {
    int client = 0;
    std::string reason;
    bool keeps_place = false;
};

}  // namespace
}  // namespace net

using net::Connection;
using Phase = Connection::Phase;

class Server::Impl final : public net::Side {
public:
    Impl(World& world, std::unique_ptr<net::MeteredTransport> transport, ServerOptions options)
        : world_(world),
          meter_(*transport),
          transport_(std::move(transport), net::Role::Server, options.key),
          options_(std::move(options)) {
        detail::RequireBetweenFrames(world, "Starting a server");
        if (detail::IsClient(world) || hub().side != nullptr) Fail("this world has a server or is a client already");
        TakeUpProject();
    }
    Impl(const Impl&) = delete;
    Impl& operator=(const Impl&) = delete;
    virtual ~Impl() { hub().side = nullptr; }

    void RunFrame(Duration length) {
        detail::RequireBetweenFrames(world_, "RunFrame");
        const auto start = std::chrono::steady_clock::now();
        const std::int64_t frame = world_.frame();
        round_trips_.Pass(ToSeconds(length));
        CatchUp();
        if (!closed_) Listen(ToSeconds(length));
        world_.RunFrame(length);
        CatchUp();
        AnswerRequests();
        since_update_ += length;
        if (!dismissals_.empty() || IsUpdateDue()) SendUpdate(false);
        Dismiss();
        transport_.Flush();
        CountFrame(frame, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    }

    void Drain() { stats_.draining = true; }

    [[nodiscard]] ServerStats stats() const {
        ServerStats stats = stats_;
        stats.bytes = meter_.total();
        for (const auto& [peer, connection] : connections_) {
            if (connection.phase == Phase::Joined)
                stats.clients.push_back(
                    {connection.client, connection.persona.name, connection.round_trip, meter_.Of(peer)});
        }
        std::ranges::sort(stats.clients, {}, &ClientStats::client);
        for (const auto& player : hub().players.all()) stats.away += player.second.grace ? 1 : 0;
        return stats;
    }

    void Close(const std::string& reason) {
        if (std::exchange(closed_, true)) return;
        if (!detail::HasEnded(world_)) {
            CatchUp();
            SendUpdate(true);
        }
        // Before there are keys only a reason's words arrive, and these tell the client that it may try again.
        DropIf([](const Connection& each) { return each.phase == Phase::Greeting; }, net::kServerDraining);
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
    void Kick(int client, const std::string& reason) override { dismissals_.push_back({client, reason}); }
    void Answered(const std::optional<std::string>& refusal) override { answers_.push_back(refusal); }
    void Replaced() override { interest_.reset(); }

    void Send(Entity target, net::RemoteCall call, std::vector<Entity> mentioned) override {
        const auto owed = std::make_shared<const net::OwedCall>(
            net::OwedCall{target, std::move(mentioned), std::move(call), detail::ScenesEntered(world_)});
        for (auto& [peer, connection] : connections_) {
            if (connection.phase == Phase::Joined && !connection.feed->Owe(owed))
                Shed(connection, "the server has more to send than net.bandwidth allows");
        }
    }

private:
    [[nodiscard]] net::Hub& hub() const { return net::Hub::Of(world_); }
    [[nodiscard]] const NetSettings& settings() const { return project_->Settings<NetSettings>(); }
    [[nodiscard]] net::Roster roster() const { return {connections_, hub().players, settings()}; }

    void Log(const std::string& line) const {
        if (options_.log) options_.log(line);
    }

    void CountFrame(std::int64_t frame, double seconds) {
        FrameTimes& times = stats_.frames;
        ++times.count;
        times.total += seconds;
        times.longest = std::max(times.longest, seconds);
        for (std::size_t i = 0; i < times.within.size(); ++i)
            times.within.at(i) += seconds <= FrameTimes::kBounds.at(i) ? 1 : 0;
        if (seconds <= options_.stall_seconds) return;
        ++times.stalls;
        Log(fmt::format("frame {} stalled: it took {:.0f} ms", frame, seconds * 1000));
    }

    void Admit(const net::Arrival& arrival) { detail::QueueArrival(world_, Encode(arrival)); }

    void TakeUpProject() {
        while (!connections_.empty()) Drop(connections_.begin()->first, net::kServerReloaded, true);
        project_ = world_.project();
        fingerprint_ = net::FingerprintOf(*project_);
        numbering_.emplace(*project_);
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
        DropIf([&](const Connection& each) { return !roster().Fits(each); }, net::kServerLoaded);
        for (auto& [peer, connection] : connections_) {
            if (connection.feed) connection.feed->Forget();
            if (connection.phase != Phase::Joined) continue;
            if (gone.erase(connection.client) == 0 || hub().players.IsAway(connection.client))
                Admit({connection.client, net::JoinedAs{connection.persona}});
        }
        for (const int client : gone) Admit({client, net::Lost()});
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
            Drop(peer, connection.phase < Phase::Loading ? net::kSlowHandshake : net::kClientSilent);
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
            std::visit([&](const auto& packet) { Take(connection, packet); }, connection.line.Decode(event.bytes));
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
            Drop(std::ranges::min(unfinished).second, net::kCrowded);
        const double most_packets = (2.0 * project_->settings().tick_rate) + (2 * net::kMostCalls);
        connections_.emplace(peer, Connection{{&transport_, peer, &*numbering_}, {most_packets, "packets"}});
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

    [[nodiscard]] std::optional<std::string> Objection(const Credentials& credentials, const net::Persona& persona,
                                                       bool is_new) const {
        if (is_new) {
            if (stats_.draining) return std::string(net::kServerDraining);
            if (last_client_ == INT32_MAX) return std::string(net::kServerFull);
            if (const auto objection = roster().ObjectionTo(persona)) return std::string(*objection);
        }
        try {
            return options_.admit ? options_.admit(credentials) : std::nullopt;
        } catch (...) {
            return std::string(net::kCheckFailed);  // The hook's own words might hold the token.
        }
    }

    /// The token goes no further than this. The game has its say in the coming frame.
    void Take(Connection& connection, const net::Request& request) {
        Expect(connection, Phase::Greeting, Phase::Greeting);
        const Transport::Peer peer = connection.line.peer;
        if (const auto mismatch = net::Mismatch(fingerprint_, request.fingerprint)) return Drop(peer, *mismatch);
        const net::Persona persona = net::PersonaOf(request.credentials);
        const int known = roster().PlaceOf(persona);
        if (const auto objection = Objection(request.credentials, persona, known == 0)) return Drop(peer, *objection);
        connection.phase = Phase::Asking;
        connection.client = known != 0 ? known : ++last_client_;
        connection.persona = persona;
        connection.returns = hub().players.all().contains(known);
        asking_.push_back(peer);
        Admit({connection.client, net::Asked{persona}});
    }

    /// A request that the game has not answered lets nobody in, and runs out as a handshake does.
    void AnswerRequests() {
        const std::vector<Transport::Peer> asking = std::exchange(asking_, {});
        const std::vector<std::optional<std::string>> answers = std::exchange(answers_, {});
        for (std::size_t i = 0; i < asking.size() && answers.size() == asking.size(); ++i) {
            const auto found = connections_.find(asking[i]);
            if (found == connections_.end()) continue;
            answers[i] ? Drop(found->first, *answers[i]) : Welcome(found->second);
        }
    }

    void Welcome(Connection& connection) {
        // After a crash, a player may be back before their old connection has timed out.
        DropIf(
            [&](const Connection& other) {
                return &other != &connection && other.persona.IsSamePlayer(connection.persona);
            },
            "the player has joined from somewhere else");
        connection.phase = Phase::Loading;
        connection.returns = connection.returns || hub().players.all().contains(connection.client);
        connection.patience = net::kLoadingSeconds;
        connection.line.Send(net::Welcome{connection.client, update_ticks_});
        connection.feed = std::make_unique<net::Feed>(world_, *sources_, connection.line, connection.client);
        connection.feed->FollowScene(*interest_);
    }

    static std::string Title(const Connection& connection) {
        const std::string& name = connection.persona.name;
        return fmt::format("client {}{}", connection.client, name.empty() ? "" : " (" + name + ")");
    }

    void Join(Connection& connection) {
        if (std::exchange(connection.phase, Phase::Joined) == Phase::Joined) return;
        ++stats_.joins;
        Log(Title(connection) + (connection.returns ? " is back" : " joined"));
        Admit({connection.client, net::JoinedAs{connection.persona}});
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
        round_trips_.NoteAcknowledged(connection.feed->Acknowledge(report.acks), connection.round_trip);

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

    void Shed(const Connection& connection, const std::string& reason) {
        dismissals_.push_back({connection.client, reason, true});
    }

    void Dismiss() {
        for (const net::Dismissal& dismissal : std::exchange(dismissals_, {})) {
            if (!dismissal.keeps_place) Admit({dismissal.client, net::Left()});
            DropIf([&](const Connection& each) { return each.client == dismissal.client; }, dismissal.reason);
        }
        DropIf([&](const Connection& each) { return roster().IsTooLate(each); }, net::kGraceOver);
    }

    template <class Test>
    void DropIf(Test test, std::string_view reason) {
        for (auto next = connections_.begin(); next != connections_.end();) {
            const auto& [peer, connection] = *next++;
            if (test(connection)) Drop(peer, reason);
        }
    }

    void Drop(Transport::Peer peer, std::string_view reason, bool orderly = false) {
        connections_.at(peer).line.HangUp(reason, orderly);
        Forget(peer, reason);
    }

    void Forget(Transport::Peer peer, std::string_view reason) {
        const Connection connection = std::move(connections_.extract(peer).mapped());
        if (connection.phase != Phase::Joined) {
            ++stats_.failed_joins;
            return Log("a client did not get in: " + net::Printable(reason));
        }
        Log(fmt::format("{} left: {}", Title(connection), reason));
        Admit({connection.client, net::Lost()});
    }

    [[nodiscard]] bool IsUpdateDue() const {
        if (world_.tick() / update_ticks_ != updated_tick_ / update_ticks_) return true;
        return net::PaceChange::Of(world_).is_slow() &&
               StepsIn(since_update_, project_->settings().tick_rate) >= update_ticks_;
    }

    /// The seconds since the last update, for which the clients have earned bandwidth.
    double TakeElapsed() {
        const Duration frames = std::exchange(since_update_, {});
        const net::Serial ticks = world_.tick() - std::exchange(updated_tick_, world_.tick());
        return world_.paused() || world_.time_scale() != 1
                   ? ToSeconds(frames)
                   : static_cast<double>(ticks) / project_->settings().tick_rate;
    }

    void SendUpdate(bool is_last) {
        const double seconds = TakeElapsed();
        const double allowance = is_last ? double{net::kMostAFrame} : settings().bandwidth * seconds;
        round_trips_.NoteSent(++update_);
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
                if (connection.phase != Phase::Joined || player == hub().players.all().end()) continue;
                connection.feed->Send(*interest_, player->second.viewpoint,
                                      {update_, world_.tick(), player->second.input_used()}, connection.input_received,
                                      allowance);
            } catch (const Error& error) {
                Shed(connection, fmt::format("the world cannot be sent: {}", error.diagnostics().front().message));
            }
        }
    }

    World& world_;
    const net::MeteredTransport& meter_;  ///< Inside `transport_`, which owns it.
    net::SecureTransport transport_;
    ServerOptions options_;

    std::optional<Project> project_;
    net::Fingerprint fingerprint_;
    std::optional<net::Numbering> numbering_;
    std::optional<net::Sources> sources_;
    int update_ticks_ = 1;
    std::optional<net::Interest> interest_;  ///< Gone from a load until CatchUp.

    net::Connections connections_;
    std::vector<Transport::Peer> asking_;              ///< In this frame, in the order of their arrivals.
    std::vector<std::optional<std::string>> answers_;  ///< To those.
    std::vector<net::Dismissal> dismissals_;
    int last_client_ = 0;
    net::Serial update_ = 0;
    net::Serial updated_tick_ = 0;
    Duration since_update_{};  ///< The length of the frames since then.
    bool closed_ = false;

    ServerStats stats_;  ///< Only what is counted as it happens; stats() adds the rest.
    net::RoundTripClock round_trips_;
};

Server::Server(World& world, std::unique_ptr<Transport> transport, ServerOptions options)
    : impl_(std::make_unique<Impl>(world, std::make_unique<net::MeteredTransport>(std::move(transport)),
                                   std::move(options))) {}

Server::~Server() { Close(); }

void Server::RunFrame(Duration length) {
    const StandardFloatMode float_mode;
    impl_->RunFrame(length);
}
void Server::Drain() { impl_->Drain(); }
void Server::Close(const std::string& reason) { impl_->Close(reason); }
ServerStats Server::stats() const { return impl_->stats(); }

}  // namespace tickwork
