// The connection from a client's side. What it is told about the world goes to the Receiver in step 1 of the next
// frame.

#include <set>

#include "base/fail.h"
#include "net/common/fingerprint.h"
#include "net/common/secure_transport.h"
#include "net/replication/hub.h"
#include "net/replication/line.h"
#include "net/replication/predictor.h"
#include "net/replication/receiver.h"
#include "tickwork/base/float_mode.h"
#include "tickwork/net/session.h"
#include "world/modules.h"

namespace tickwork {
namespace {

WorldOptions WithoutScene(WorldOptions options) {
    options.start = Start::Services;
    return options;
}

net::Request RequestOf(const Project& project, const Credentials& credentials) {
    net::PersonaOf(credentials);  // The mistake is the host's, so it is to hear of it now, and not from a server.
    return {net::FingerprintOf(project), credentials};
}

}  // namespace

class Client::Impl final : public net::Side {
public:
    Impl(const Project& project, std::unique_ptr<Transport> transport, ClientOptions options)
        : transport_(net::Secure(std::move(transport), net::Role::Client, options.key, net::Netcode::Replication)),
          request_(RequestOf(project, options.credentials)),
          numbering_(project),
          world_(net::ForClient(project), WithoutScene(std::move(options.world))),
          receiver_(world_, project),
          predictor_(world_, receiver_.replicas()) {
        net::Hub::Of(world_).side = this;
    }
    Impl(const Impl&) = delete;
    Impl& operator=(const Impl&) = delete;
    virtual ~Impl() { net::Hub::Of(world_).side = nullptr; }

    void RunFrame(Duration length) {
        detail::RequireBetweenFrames(world_, "RunFrame");
        if (!ending_) Listen(std::min(ToSeconds(length), world_.project().settings().max_frame_time));
        net::Hub::Of(world_).smoothing.Fade(ToSeconds(length));
        const std::int64_t tick = world_.tick();
        if (scenes_ > 0 || !inbox_.empty()) world_.RunFrame(length);
        if (std::exchange(settling_, false)) receiver_.Settle();
        unreported_ += length;
        const bool is_overdue =
            net::PaceChange::Of(world_).is_slow() && StepsIn(unreported_, world_.project().settings().tick_rate) > 0;
        if (!ending_ && scenes_ > 0 && (world_.tick() != tick || is_overdue)) SendReport();
        Conclude();
    }

    void Leave(const std::string& why) {
        if (!detail::HasEnded(world_)) detail::RequireBetweenFrames(world_, "Leave");
        HangUp(why, ClientState::Closed);
        Conclude();
    }

    void Run(Stage stage) override {
        if (stage == Stage::Input) TakeInbox();
        if (state_ != ClientState::Connected || ending_) return;
        switch (stage) {
            case Stage::Input:
                return predictor_.Reconcile();
            case Stage::TickStart:
                shown_at_tick_ = receiver_.Shown();
                return predictor_.BeginTick();
            case Stage::Movement:
                return receiver_.Advance();
            case Stage::PhysicsEvents:
                predictor_.EndTick();
                return receiver_.ImposePoses();
            case Stage::BetweenFrames:
                receiver_.ImposePoses();
                return receiver_.ImposeFields();
            default:
                return;
        }
    }

    void Teleported(Entity entity) override { net::Hub::Of(world_).smoothing.Jump(entity); }
    void Replaced() override { HangUp("the client has loaded a state of its own", ClientState::Failed); }

    void Send(Entity /*target*/, net::RemoteCall call, std::vector<Entity> /*mentioned*/) override {
        if (!ending_) line_->Send(net::SightedCall{receiver_.Shown(), std::move(call)});
    }

    [[nodiscard]] World& world() { return world_; }
    [[nodiscard]] ClientState state() const { return state_; }
    [[nodiscard]] const std::string& reason() const { return reason_; }
    [[nodiscard]] bool worth_retrying() const { return worth_retrying_; }
    [[nodiscard]] std::int64_t corrections() const { return predictor_.corrections(); }

private:
    enum class Phase : std::uint8_t { Opening, Greeted, Welcomed };

    void SendReport() {
        unreported_ = {};
        line_->Send(net::Report{
            scenes_, {acks_.begin(), acks_.end()}, predictor_.InputsAfter(input_received_), shown_at_tick_});
    }

    /// The first cause counts.
    void End(const std::string& why, ClientState outcome) {
        if (ending_) return;
        ending_ = outcome;
        reason_ = why;
    }

    void HangUp(const std::string& why, ClientState outcome) {
        if (!ending_ && line_) line_->HangUp(why, outcome == ClientState::Closed);
        End(why, outcome);
        inbox_.clear();
    }

    void Refuse(const Error& error) {
        HangUp("the server sent bad data: " + net::Printable(error.diagnostics().front().message), ClientState::Failed);
    }

    void Conclude() {
        transport_->Flush();
        if (!ending_ || std::exchange(state_, *ending_) != ClientState::Connected || detail::HasEnded(world_)) return;
        const detail::ScopedMode busy(world_, detail::ScopedMode::kBusy);
        const void* argument = &reason_;
        detail::TellEveryone(world_, Callback::Disconnected, &argument);
    }

    void Listen(double seconds) {
        patience_ -= seconds;
        std::size_t bytes = 0;
        for (std::size_t i = 0; i < net::kMostEventsAFrame && bytes < net::kMostAFrame && !ending_; ++i) {
            const std::optional<Transport::Event> event = transport_->Receive();
            if (!event) break;
            bytes += event->bytes.size();
            try {
                Handle(*event);
            } catch (const Error& error) {
                Refuse(error);
            }
        }
        if (patience_ > 0 || ending_) return;
        worth_retrying_ = true;
        HangUp(phase_ == Phase::Welcomed ? "the server has gone silent" : "no server answers", ClientState::Failed);
    }

    void Handle(const Transport::Event& event) {
        if (event.kind == Transport::Event::Kind::Closed) {
            const char* const unexplained = line_ ? "the connection was lost" : "no server answers";
            worth_retrying_ = event.bytes.empty() || net::MayPass(event.bytes);
            return End(event.bytes.empty() ? unexplained : event.bytes, ClientState::Failed);
        }
        if (event.kind == Transport::Event::Kind::Opened && !line_) {
            line_ = {transport_.get(), event.peer, &numbering_};
            line_->Send(request_);
            phase_ = Phase::Greeted;
        }
        if (event.kind != Transport::Event::Kind::Received || !line_) return;
        net::Packet packet = line_->Decode(event.bytes);
        std::visit([&](auto& held) { Take(held); }, packet);
        if (phase_ == Phase::Welcomed) patience_ = world_.project().Settings<NetSettings>().timeout;
    }

    void Expect(Phase phase) const {
        if (phase_ != phase) Fail("a packet came out of turn");
    }

    void Take(net::Farewell& farewell) {
        transport_->Close(line_->peer);
        settling_ = farewell.orderly;
        worth_retrying_ = farewell.orderly || net::MayPass(farewell.reason);
        End(net::Printable(farewell.reason),
            farewell.orderly && phase_ == Phase::Welcomed ? ClientState::Closed : ClientState::Failed);
    }

    void Take(net::Welcome& welcome) {
        Expect(Phase::Greeted);
        if (welcome.client == 0 || welcome.update_ticks == 0) Fail("its welcome is impossible");
        receiver_.Begin(welcome);
        phase_ = Phase::Welcomed;
    }

    template <class News>
    void Take(News& news) {
        if constexpr (requires { receiver_.Apply(news); }) {
            Expect(Phase::Welcomed);
            if (scenes_ == 0 && inbox_.empty() && !std::is_same_v<News, net::SceneChange>) Fail("it names no scene");
            inbox_.emplace_back(std::move(news));
        } else {
            Fail("only a client may send that");
        }
    }

    void TakeInbox() {
        try {
            for (const net::Packet& packet : std::exchange(inbox_, {}))
                std::visit([&](const auto& news) { Apply(news); }, packet);
        } catch (const Error& error) {
            Refuse(error);
        } catch (...) {
            HangUp("the client could not make what it was sent", ClientState::Failed);
            throw;
        }
    }

    template <class News>
    void Apply(const News& news) {
        if constexpr (requires { receiver_.Apply(news); }) receiver_.Apply(news);
    }

    void Apply(const net::SceneChange& change) {
        receiver_.Apply(change);
        if (++scenes_ > 1) return;
        state_ = ClientState::Connected;
        detail::TellEveryone(world_, Callback::Connected);
    }

    void Apply(const net::Update& update) {
        input_received_ = std::max(input_received_, update.input_received);
        if (receiver_.Apply(update) && update.datagram > 0) acks_.insert(update.datagram);
        if (acks_.size() > net::kMostAcks) acks_.erase(acks_.begin());
    }

    std::unique_ptr<net::SecureTransport> transport_;
    net::Request request_;
    net::Numbering numbering_;
    World world_;
    net::Receiver receiver_;
    net::Predictor predictor_;

    ClientState state_ = ClientState::Connecting;
    std::string reason_;
    bool worth_retrying_ = false;
    std::optional<net::Line> line_;
    Phase phase_ = Phase::Opening;
    double patience_ = net::kHandshakeSeconds;
    std::optional<ClientState> ending_;  ///< It becomes the state when the frame is over.
    bool settling_ = false;              ///< The server has sent its last state.
    std::vector<net::Packet> inbox_;
    net::Serial scenes_ = 0;
    std::set<net::Serial> acks_;
    net::Serial input_received_ = 0;
    net::Serial shown_at_tick_ = 0;  ///< As the last one began.
    Duration unreported_{};          ///< The length of the frames since the last report.
};

Client::Client(const Project& project, std::unique_ptr<Transport> transport, ClientOptions options)
    : impl_(std::make_unique<Impl>(project, std::move(transport), std::move(options))) {}

Client::~Client() { Leave(); }

void Client::RunFrame(Duration length) {
    const StandardFloatMode float_mode;
    impl_->RunFrame(length);
}
void Client::Leave(const std::string& reason) { impl_->Leave(reason); }
World& Client::world() const { return impl_->world(); }
ClientState Client::state() const { return impl_->state(); }
const std::string& Client::reason() const { return impl_->reason(); }
bool Client::worth_retrying() const { return impl_->worth_retrying(); }
std::int64_t Client::corrections() const { return impl_->corrections(); }

}  // namespace tickwork
