// A guest of a rollback game: it sends its player's input, and runs the frames that the host has confirmed.

#include <algorithm>
#include <deque>

#include "base/fail.h"
#include "net/rollback/session.h"
#include "state/compare.h"
#include "state/save_file.h"

namespace tickwork::net::rollback {
namespace {

class Guest final : public Session {
public:
    Guest(const Project& game, std::unique_ptr<Transport> plain, RollbackOptions given)
        : Session(game, std::move(plain), Role::Client, std::move(given)), deadline_(PulsesIn(kHandshakeSeconds)) {
        if (options.player != 0 && (options.player < 2 || options.player > project.settings().players))
            Fail("a guest cannot be player {}: the host is 1, and the game has {}", options.player,
                 project.settings().players);
        if (options.player != 0 && options.spectate) Fail("a spectator cannot be a player too");
        if (!options.record.empty()) RequireWritable(options.record);
    }

private:
    struct Arrived {
        ConfirmedFrame frame;
        std::string intake;
    };

    [[nodiscard]] Frame received() const { return simulation.confirmed() + std::ssize(inbox_); }

    // The connection.

    void Handle(const Transport::Event& event) override {
        if (parting_) return;
        if (event.kind == Transport::Event::Kind::Opened) {
            if (link_) return;
            link_.emplace(*transport, event.peer)
                .Send(Application{FingerprintOf(project), project.settings().scene, options.player, options.spectate});
            deadline_ = pulse() + PulsesIn(timeout());
        } else if (event.kind == Transport::Event::Kind::Closed) {
            const char* usual = link_ ? "the connection was lost" : "the host does not answer";
            parting_ = Farewell{event.bytes.empty() ? usual : event.bytes};
        } else if (link_) {
            deadline_ = pulse() + PulsesIn(timeout());
            try {
                std::visit([&](auto&& message) { Take(std::forward<decltype(message)>(message)); },
                           DecodeMessage(event.bytes));
            } catch (const Error& error) {
                End(RollbackState::Failed,
                    fmt::format("the host sent bad data: {}", error.diagnostics().front().message));
            }
        }
    }

    void Supervise() override {
        if (pulse() > deadline_ && !parting_)
            parting_ = Farewell{link_ ? "the host has gone silent" : "the host does not answer"};
        if (parting_ && out_of_sync_) return Accuse("");
        // What the host confirmed before it left is still part of the game.
        if (parting_ && inbox_.empty())
            return End(parting_->orderly ? RollbackState::Closed : RollbackState::Failed, parting_->reason);
        if (state == RollbackState::Playing && (!in_step_ || parting_)) CatchUp();
    }

    void HangUp(const std::string& why, bool orderly) override {
        if (link_) link_->HangUp(why, orderly);
    }

    // Messages.

    template <class Other>
    void Take(const Other& /*message*/) {
        Fail("only a guest may send that");
    }

    void Take(const Farewell& farewell) { parting_ = Farewell{Printable(farewell.reason), farewell.orderly}; }

    void Take(const Piece& piece) {
        RequireAtMost(pieces_.size() + piece.bytes.size(), kLargestState);
        pieces_ += piece.bytes;
    }

    void Take(const Admission& admission) {
        if (simulation.begun()) Fail("a message came out of turn");
        if (admission.player == 1 || admission.player > project.settings().players)
            Fail("it gives a seat that there is not");
        if (admission.frame > 0 && options.frames && admission.frame >= *options.frames) {
            return End(RollbackState::Failed,
                       fmt::format("the game is at frame {}, and this machine was to leave at {}", admission.frame,
                                   *options.frames));
        }
        rules = admission.rules;
        player = admission.player;
        frame = inputs_sent_ = inputs_acknowledged_ = admission.frame;
        try {
            simulation.BeginAsGuest(admission, std::exchange(pieces_, {}));
        } catch (const Error& error) {
            return End(RollbackState::Failed,
                       fmt::format("the game cannot begin here: {}", error.diagnostics().front().message));
        }
        state = RollbackState::Waiting;
        in_step_ = player != 0 && admission.frame == 0;
    }

    void Take(const Confirmations& confirmations) {
        if (!simulation.begun() || confirmations.first > received()) Fail("a message came out of turn");
        const bool takes_in = !confirmations.frames.empty() && confirmations.frames.back().takes_in;
        if (takes_in == pieces_.empty()) Fail("a frame and its intake do not go together");
        Accept(confirmations);
        if (takes_in && !inbox_.empty()) inbox_.back().intake = pieces_;
        pieces_.clear();
    }

    void Take(const Relay& relay) {
        if (!simulation.begun()) return;  // It has overtaken the admission.
        if (relay.playing) StartPlaying();
        if (relay.inputs_received > inputs_sent_) Fail("it acknowledges input that was never sent");
        link_->Hear(relay.beat, pulse());
        inputs_acknowledged_ = std::max(inputs_acknowledged_, relay.inputs_received);
        std::erase_if(outbox_, [this](const DatedChanges& sent) { return sent.frame < inputs_acknowledged_; });
        const News news = DecodeNews(relay.news);
        if (news.recent.first <= received()) Accept(news.recent);
        for (const auto& [when, changes] : news.unconfirmed) {
            Vet(changes, project.settings());
            if (when >= simulation.confirmed() && when <= horizon() + rules.window)
                simulation.AddUnheard(when, changes);
        }
    }

    void Take(const Evidence& /*evidence*/) {
        if (!out_of_sync_) Fail("a message came out of turn");
        Accuse(std::exchange(pieces_, {}));
    }

    void StartPlaying() {
        if (std::exchange(state, RollbackState::Playing) == RollbackState::Waiting) link_->ForgetClock();
    }

    void Accept(const Confirmations& confirmations) {
        Frame when = confirmations.first;
        for (const ConfirmedFrame& confirmed : confirmations.frames) {
            if (when++ < received()) continue;
            Vet(confirmed.changes, project.settings());
            if (std::ssize(inbox_) > 2 * PulsesIn(kLoadingSeconds))
                Fail("it confirms frames faster than they can be run");
            inbox_.push_back({confirmed});
            StartPlaying();
        }
    }

    // Frames.

    /// One whom nobody waits for skips to the host's present, as far as the window lets it.
    void CatchUp() {
        constexpr double kSlack = 2;  // frames, so that jitter skips none
        const std::optional<double> present = link_->RemoteFrameAt(pulse());
        const double target =
            std::min(std::max(present.value_or(0), static_cast<double>(received())), static_cast<double>(horizon()));
        if (target - static_cast<double>(frame) > kSlack) frame = static_cast<Frame>(target) - 1;
        in_step_ = player != 0 && present && received() < horizon();
    }

    [[nodiscard]] std::optional<double> SlowestFrame() const override {
        return parting_ ? std::nullopt : link_->RemoteFrameAt(pulse());
    }

    void Commit(Frame when, const Changes& changes) override {
        if (!changes.empty()) outbox_.push_back({when, changes});
        inputs_sent_ = when + 1;
    }

    [[nodiscard]] bool IsCatchingUp() const override { return received() > horizon() || parting_; }

    void Confirm(Frame until) override {
        while (!inbox_.empty() && simulation.confirmed() < until && GoesOn() && !out_of_sync_) {
            Arrived next = std::move(inbox_.front());
            inbox_.pop_front();
            simulation.Replace(next.frame.changes);
            if (simulation.Confirm(next.intake).checksum == next.frame.checksum) continue;
            out_of_sync_ = simulation.confirmed() - 1;
            link_->Send(OutOfSync{*out_of_sync_});
        }
    }

    void Send() override {
        constexpr std::size_t kRoom = 8 * kDatagram;
        if (!simulation.begun() || out_of_sync_) return;
        Inputs inputs{link_->BeatAt(pulse(), frame), simulation.confirmed(), in_step_, inputs_acknowledged_,
                      inputs_sent_};
        std::size_t bytes = 0;
        for (const DatedChanges& sent : outbox_) {
            bytes += BytesOf(sent.changes);
            if (bytes > kRoom) {
                inputs.until = sent.frame;
                break;
            }
            inputs.frames.push_back(sent);
        }
        link_->Send(inputs);
    }

    [[nodiscard]] bool Lingers() override { return out_of_sync_.has_value(); }

    /// Ends the game with what differs from the host's state, if that has come.
    void Accuse(const std::string& hosts_save) {
        Divergence divergence{simulation.confirmed() - 1};
        if (!hosts_save.empty())
            divergence.differences = state::CompareWithSave(hosts_save, simulation.confirmed_world());
        std::string why = fmt::format("out of sync in frame {}", divergence.frame);
        if (!divergence.differences.empty()) {
            const Difference& first = divergence.differences.front();
            why += fmt::format(": {} is {} on the host and {} on the guest", first.where, first.first, first.second);
        }
        NoteDesync(std::move(divergence), player);
        End(RollbackState::Failed, Printable(why));
    }

    std::optional<Link> link_;
    std::int64_t deadline_;            ///< The pulse at which the host is given up, unless it is heard from.
    std::optional<Farewell> parting_;  ///< Why the connection is over.
    std::string pieces_;
    std::deque<Arrived> inbox_;  ///< Confirmed by the host, and not yet run.
    bool in_step_ = false;
    std::optional<Frame> out_of_sync_;

    std::vector<DatedChanges> outbox_;  ///< Not yet acknowledged.
    Frame inputs_sent_ = 0;
    Frame inputs_acknowledged_ = 0;
};

}  // namespace

std::unique_ptr<Session> MakeGuest(const Project& project, std::unique_ptr<Transport> transport,
                                   RollbackOptions options) {
    return std::make_unique<Guest>(project, std::move(transport), std::move(options));
}

}  // namespace tickwork::net::rollback
