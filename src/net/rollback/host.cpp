// The host of a rollback game: it seats the guests, gathers their input, and confirms a frame when all of it is there.

#include <algorithm>
#include <deque>

#include "base/fail.h"
#include "net/rollback/session.h"
#include "tickwork/net/net.h"

namespace tickwork::net::rollback {
namespace {

// Bytes of a Relay, which is to fit one datagram.
constexpr std::size_t kRoomForRecent = 600;
constexpr std::size_t kRoomForUnconfirmed = 450;

class Host final : public Session {
public:
    Host(const Project& game, std::unique_ptr<Transport> plain, RollbackOptions given)
        : Session(game, std::move(plain), Role::Server, std::move(given)), fingerprint_(FingerprintOf(project)) {
        if (!(options.fps >= 1 && options.fps <= 1000)) Fail("`fps` must be from 1 to 1000, not {}", options.fps);
        const auto& settings = project.Settings<NetSettings>();
        rules = {options.fps, settings.input_delay, settings.rollback_window,
                 options.world.seed.value_or(project.settings().seed), options.world.diagnostics};
        player = 1;
        simulation.BeginAsHost(rules);
        state = RollbackState::Waiting;
    }

private:
    struct Guest {
        enum class Phase : std::uint8_t {
            Greeting,
            CatchingUp,  ///< It gets the confirmed frames, and nobody waits for it. A spectator stays so.
            Awaited,     ///< No frame is confirmed without its input.
            OutOfSync,   ///< It has been sent the evidence, and will say what differs.
        };

        [[nodiscard]] bool follows() const { return phase == Phase::CatchingUp || phase == Phase::Awaited; }
        [[nodiscard]] std::string name() const {
            return player == 0 ? "a spectator" : fmt::format("player {}", player);
        }

        Link link;
        std::int64_t deadline = 0;  ///< The pulse at which it is dropped, unless it is heard from.
        Phase phase = Phase::Greeting;
        int player = 0;
        Frame inputs_received = 0;
        Frame confirmed = 0;  ///< How many it has acknowledged.
    };
    using Phase = Guest::Phase;

    // Connections.

    void Handle(const Transport::Event& event) override {
        const auto found = guests_.find(event.peer);
        if (found == guests_.end()) {
            if (event.kind == Transport::Event::Kind::Opened) Open(event.peer);
        } else if (event.kind == Transport::Event::Kind::Closed) {
            Forget(event.peer, event.bytes.empty() ? "the connection was lost" : event.bytes);
        } else if (event.kind == Transport::Event::Kind::Received) {
            try {
                RequireAtMost(event.bytes.size(), kLargestFromClient);
                std::visit([&](const auto& message) { Take(event.peer, found->second, message); },
                           DecodeMessage(event.bytes));
            } catch (const Error& error) {
                Drop(event.peer, fmt::format("the guest sent bad data: {}", error.diagnostics().front().message));
            }
        }
    }

    void Open(Transport::Peer peer) {
        // The oldest makes room, so that idle connections cannot lock anyone out.
        std::vector<std::pair<std::int64_t, Transport::Peer>> unfinished;
        for (const auto& [other, guest] : guests_) {
            if (guest.phase == Phase::Greeting) unfinished.emplace_back(guest.deadline, other);
        }
        if (unfinished.size() >= static_cast<std::size_t>(project.settings().players) + kSpareHandshakes)
            Drop(std::ranges::min(unfinished).second, "too many are connecting at once");
        guests_.emplace(peer, Guest{Link(*transport, peer), pulse() + PulsesIn(kHandshakeSeconds)});
    }

    void Supervise() override {
        for (auto next = guests_.begin(); next != guests_.end();) {
            const auto& [peer, guest] = *next++;
            if (pulse() > guest.deadline) {
                Drop(peer,
                     guest.phase == Phase::Greeting ? "the handshake took too long" : "the guest has gone silent");
            } else if (guest.follows() && simulation.confirmed() - guest.confirmed > PulsesIn(kLoadingSeconds)) {
                Drop(peer, "the guest cannot keep up");
            }
        }
        save_.clear();
        if (state == RollbackState::Waiting && CountOf(Phase::Awaited) + 1 == project.settings().players) {
            state = RollbackState::Playing;
            for (auto& [peer, guest] : guests_) guest.link.ForgetClock();
        }
    }

    [[nodiscard]] std::ptrdiff_t CountOf(Phase phase) const {
        return std::ranges::count(guests_, phase, [](const auto& each) { return each.second.phase; });
    }

    void Drop(Transport::Peer peer, const std::string& why) {
        guests_.at(peer).link.HangUp(why, false);
        Forget(peer, why);
    }

    void Forget(Transport::Peer peer, const std::string& why) {
        const Guest guest = guests_.extract(peer).mapped();
        if (guest.phase == Phase::Greeting) return Log("a guest did not get in: " + why);
        Log(fmt::format("{} left: {}", guest.name(), why));
        if (guest.follows()) LetGo(guest);
    }

    Frame FirstOpenTo(const Guest& guest) { return std::max(simulation.confirmed(), vacant_from_[guest.player]); }

    /// Puts a player's actions to rest after the last frame that has their input.
    void LetGo(const Guest& guest) {
        if (guest.player == 0 || state != RollbackState::Playing) return;
        Changes rest;
        for (std::uint32_t action = 0; action < project.settings().input.size(); ++action)
            rest.push_back({action, 0, guest.player});
        const Frame when = std::max(guest.inputs_received, FirstOpenTo(guest));
        simulation.Overwrite(when, rest);
        vacant_from_[guest.player] = when + 1;
    }

    void HangUp(const std::string& why, bool orderly) override {
        for (const auto& [peer, guest] : std::exchange(guests_, {}))
            guest.link.HangUp(simulation.confirmed_world().HasQuit() ? why : "the host has left: " + why, orderly);
    }

    // Messages.

    template <class Other>
    void Take(Transport::Peer /*peer*/, Guest& /*guest*/, const Other& /*message*/) {
        Fail("only a host may send that");
    }

    void Take(Transport::Peer peer, Guest& /*guest*/, const Farewell& farewell) {
        transport->Close(peer);
        Forget(peer, Printable(farewell.reason));
    }

    /// The player that an applicant is to be. Throws Error with the reason to refuse it.
    [[nodiscard]] int SeatFor(const Application& application) const {
        if (const std::optional<std::string> mismatch = Mismatch(fingerprint_, application.fingerprint))
            throw Error(*mismatch);
        const auto seated = [this](int seat) {
            return std::ranges::count_if(
                guests_, [seat](const auto& each) { return each.second.follows() && each.second.player == seat; });
        };
        if (application.spectates) {
            if (seated(0) >= project.Settings<NetSettings>().max_clients)
                Fail("the game has no room for more spectators");
            return 0;
        }
        for (int seat = 2; seat <= project.settings().players; ++seat) {
            if ((application.player == 0 || application.player == seat) && seated(seat) == 0) return seat;
        }
        if (application.player == 0) Fail("the game is full: it has {} players", project.settings().players);
        Fail("player {} is not free in this game of {}", application.player, project.settings().players);
    }

    void Take(Transport::Peer peer, Guest& guest, const Application& application) {
        if (guest.phase != Phase::Greeting) Fail("a message came out of turn");
        // To create the scene gives the guest its lines and errors too, and costs no traffic.
        const bool creates_scene =
            simulation.confirmed() == 0 && options.load.empty() && application.scene == project.settings().scene;
        try {
            guest.player = SeatFor(application);
            if (!creates_scene && save_.empty()) save_ = SaveToBytes(simulation.confirmed_world());
            if (!creates_scene) guest.link.SendInPieces(save_);
            guest.link.Send(
                Admission{guest.player, rules, simulation.confirmed(), simulation.Surroundings(creates_scene)});
        } catch (const Error& refusal) {
            return Drop(peer, refusal.diagnostics().front().message);
        }
        guest.phase = Phase::CatchingUp;
        guest.inputs_received = guest.confirmed = simulation.confirmed();
        guest.deadline = pulse() + PulsesIn(kLoadingSeconds);
        Log(guest.name() + " joined");
    }

    void Take(Transport::Peer /*peer*/, Guest& guest, const Inputs& inputs) {
        if (guest.phase == Phase::Greeting) Fail("a message came out of turn");
        if (!guest.follows()) return;
        if (inputs.confirmed > simulation.confirmed() || inputs.from > guest.inputs_received ||
            inputs.until > simulation.confirmed() + rules.window + rules.input_delay)
            Fail("it speaks of frames that it cannot have reached");
        guest.deadline = pulse() + PulsesIn(timeout());
        guest.link.Hear(inputs.beat, pulse());
        guest.confirmed = std::max(guest.confirmed, inputs.confirmed);
        if (guest.player == 0) return;
        if (inputs.in_step) guest.phase = Phase::Awaited;
        if (state == RollbackState::Playing) TakeInput(guest, inputs);
    }

    /// What a guest that is catching up did in frames that are closed to it happens in the first that is open.
    void TakeInput(Guest& guest, const Inputs& inputs) {
        const Frame open = FirstOpenTo(guest);
        for (const auto& [when, changes] : inputs.frames) {
            Vet(changes, project.settings());
            if (changes.size() > kMostChanges ||
                std::ranges::count(changes, guest.player, &detail::InputChange::player) != std::ssize(changes))
                Fail("its input is not one player's in one frame");
            if (when < guest.inputs_received) continue;
            when >= open ? simulation.Add(when, changes) : simulation.Overwrite(open, changes);
        }
        guest.inputs_received = std::max(guest.inputs_received, inputs.until);
    }

    void Take(Transport::Peer /*peer*/, Guest& guest, const OutOfSync& report) {
        if (!guest.follows() || report.frame >= simulation.confirmed()) Fail("a message came out of turn");
        guest.link.SendInPieces(simulation.SaveAfter(report.frame));
        guest.link.Send(Evidence());
        LetGo(guest);
        guest.phase = Phase::OutOfSync;
        guest.deadline = pulse() + PulsesIn(timeout());
        NoteDesync({report.frame}, guest.player);
    }

    // Frames.

    void Commit(Frame /*when*/, const Changes& /*changes*/) override {}

    [[nodiscard]] std::optional<double> SlowestFrame() const override {
        std::optional<double> slowest;
        for (const auto& [peer, guest] : guests_) {
            const std::optional<double> theirs = guest.link.RemoteFrameAt(pulse());
            if (guest.phase == Phase::Awaited && theirs) slowest = std::min(*theirs, slowest.value_or(*theirs));
        }
        return slowest;
    }

    void Confirm(Frame until) override {
        Frame complete = until;
        for (const auto& [peer, guest] : guests_) {
            if (guest.phase == Phase::Awaited) complete = std::min(complete, guest.inputs_received);
        }
        while (simulation.confirmed() < complete && GoesOn()) {
            std::string intake;
            const Confirmations news{simulation.confirmed(), {simulation.Confirm(intake)}};
            const std::string bytes = Encode(Message(news));
            for (const auto& [peer, guest] : guests_) {
                if (!guest.follows()) continue;
                guest.link.SendInPieces(intake);
                guest.link.SendEncoded(bytes);
            }
            recent_.push_back(news.frames.front());
            if (std::ssize(recent_) > rules.window) recent_.pop_front();
            // Only the reliable confirmation brings the intake.
            if (news.frames.front().takes_in) recent_.clear();
        }
    }

    [[nodiscard]] Confirmations RecentAfter(Frame acknowledged) const {
        Frame count = 0;
        const Frame most = std::min(std::ssize(recent_), simulation.confirmed() - acknowledged);
        for (std::size_t bytes = 0; count < most; ++count) {
            bytes += BytesOf(recent_.rbegin()[count].changes);
            if (bytes > kRoomForRecent) break;
        }
        return {simulation.confirmed() - count, {recent_.end() - count, recent_.end()}};
    }

    [[nodiscard]] std::vector<DatedChanges> Unconfirmed() const {
        std::vector<DatedChanges> frames;
        std::size_t bytes = 0;
        for (const auto& [when, changes] : simulation.inputs()) {
            if (when < simulation.confirmed()) continue;
            bytes += BytesOf(changes);
            if (bytes > kRoomForUnconfirmed) break;
            frames.push_back({when, changes});
        }
        return frames;
    }

    void Send() override {
        Frame acknowledged = simulation.confirmed();
        for (const auto& [peer, guest] : guests_) {
            if (guest.follows()) acknowledged = std::min(acknowledged, guest.confirmed);
        }
        const std::string news = Encode(News{RecentAfter(acknowledged), Unconfirmed()});
        for (const auto& [peer, guest] : guests_) {
            if (!guest.follows()) continue;
            guest.link.Send(
                Relay{guest.link.BeatAt(pulse(), frame), state == RollbackState::Playing, guest.inputs_received, news});
        }
    }

    /// The last frames may be the ones that differ, so the host stays until the guests have checked them.
    [[nodiscard]] bool Lingers() override {
        if (!farewell_at_) farewell_at_ = pulse() + PulsesIn(timeout());
        const auto is_unsure = [this](const auto& each) {
            const Guest& guest = each.second;
            return guest.phase == Phase::OutOfSync || (guest.follows() && guest.confirmed < simulation.confirmed());
        };
        return pulse() < *farewell_at_ && std::ranges::any_of(guests_, is_unsure);
    }

    Fingerprint fingerprint_;
    std::map<Transport::Peer, Guest> guests_;
    std::map<int, Frame> vacant_from_;   ///< By player, the first frame after the one that let their actions go.
    std::deque<ConfirmedFrame> recent_;  ///< The last ones.
    std::string save_;                   ///< Of the confirmed world, for all who apply in one pulse.
    std::optional<std::int64_t> farewell_at_;
};

}  // namespace

std::unique_ptr<Session> MakeHost(const Project& project, std::unique_ptr<Transport> transport,
                                  RollbackOptions options) {
    return std::make_unique<Host>(project, std::move(transport), std::move(options));
}

}  // namespace tickwork::net::rollback
