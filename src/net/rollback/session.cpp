#include "net/rollback/session.h"

#include <algorithm>
#include <ranges>

#include "base/fail.h"
#include "tickwork/base/float_mode.h"
#include "tickwork/net/net.h"

namespace tickwork {
namespace net::rollback {

Session::Session(const Project& game, std::unique_ptr<Transport> plain, Role role, RollbackOptions given)
    : project(game),
      options(std::move(given)),
      transport(Secure(std::move(plain), role, options.key, Netcode::Rollback)),
      simulation(project, options),
      own_(detail::LocalInput(simulation.shown_world())) {
    if (options.frames && *options.frames < 0) Fail("`frames` must be 0 or more, not {}", *options.frames);
    if (own_.actions.size() > kMostActions) Fail("a rollback game may have up to {} input actions", kMostActions);
}

void Session::SetInput(std::string_view action, float value) {
    const detail::InputChange change = own_.ChangeOf(action, value);
    const float before = own_.actions[change.action].value;
    if (value == before) return;
    own_.actions[change.action].value = value;
    // An axis that moves while the game waits must not pile up, but each press and each release counts.
    const auto earlier = std::ranges::find(pending_ | std::views::reverse, change.action, &detail::InputChange::action);
    if (before != 0 && value != 0 && earlier != pending_.rend()) {
        earlier->value = value;
    } else {
        pending_.push_back(change);
    }
}

void Session::Pulse() {
    if (over()) return;
    ++pulse_;
    for (std::size_t i = 0; i < kMostEventsAFrame && !over(); ++i) {
        const std::optional<Transport::Event> event = transport->Receive();
        if (!event) break;
        Handle(*event);
    }
    if (!over()) Supervise();
    if (state == RollbackState::Playing) {
        // With its checksum and snapshot, a confirmed frame costs several predicted ones, so a burst is spread out.
        constexpr Frame kMostAtOnce = 2;
        const Frame limit = simulation.confirmed() + (IsCatchingUp() ? rules.window : kMostAtOnce);
        Confirm(std::min(frame, limit));
        if (!MustWait()) Advance();
        Confirm(std::min(frame, limit));
    }
    if (simulation.begun()) simulation.Show(frame);
    if (!over()) Send();
    if (state == RollbackState::Playing && !GoesOn() && !Lingers())
        End(RollbackState::Closed, simulation.confirmed_world().HasQuit()
                                       ? "the game is over"
                                       : fmt::format("it was to end at frame {}", simulation.confirmed()));
    transport->Flush();
}

bool Session::MustWait() const {
    // One that is ahead sits out every third pulse, which is hardly seen.
    constexpr std::int64_t kWaitEvery = 3;
    if (frame >= horizon() || !GoesOn()) return true;
    const std::optional<double> slowest = SlowestFrame();
    return slowest && static_cast<double>(frame) > *slowest && pulse_ % kWaitEvery == 0;
}

void Session::Advance() {
    const auto end = pending_.begin() + static_cast<std::ptrdiff_t>(std::min(pending_.size(), kMostChanges));
    Changes changes(pending_.begin(), end);
    pending_.erase(pending_.begin(), end);
    const Frame when = rules.input_delay + frame++;
    if (player == 0) return;
    for (detail::InputChange& change : changes) change.player = player;
    simulation.Add(when, changes);
    Commit(when, changes);
}

void Session::End(RollbackState outcome, const std::string& why) {
    if (over()) return;
    state = outcome;
    reason = why;
    HangUp(why, outcome == RollbackState::Closed);
    transport->Flush();
    simulation.StopRecording();
}

double Session::timeout() const { return project.Settings<NetSettings>().timeout; }

Frame Session::horizon() const {
    return std::min(simulation.confirmed() + rules.window, options.frames.value_or(INT64_MAX));
}

bool Session::GoesOn() const {
    return simulation.confirmed() < options.frames.value_or(INT64_MAX) && !simulation.confirmed_world().HasQuit();
}

void Session::Log(const std::string& line) const {
    if (options.log) options.log(line);
}

void Session::NoteDesync(Divergence divergence, int guest) {
    if (desync) return;
    const std::string name = fmt::format("desync-frame-{}-player-{}", divergence.frame, player);
    desync = Desync{std::move(divergence), guest};
    try {
        desync->recording = simulation.KeepRecording(name);
    } catch (const std::exception& error) {
        Log(fmt::format("the desync's recording is lost: {}", error.what()));
    }
}

}  // namespace net::rollback

RollbackGame::RollbackGame(std::unique_ptr<net::rollback::Session> session) : session_(std::move(session)) {}
RollbackGame::~RollbackGame() { Leave(); }

void RollbackGame::SetInput(std::string_view action, float value) {
    const StandardFloatMode float_mode;
    session_->SetInput(action, value);
}
void RollbackGame::RunFrame() {
    const StandardFloatMode float_mode;
    session_->Pulse();
}
void RollbackGame::Leave(const std::string& reason) { session_->End(RollbackState::Closed, reason); }

const World& RollbackGame::world() const { return session_->simulation.shown_world(); }

World& RollbackGame::confirmed_world() const {
    if (!admitted()) Fail("there is no confirmed world, since the host has not let this machine in");
    return session_->simulation.confirmed_world();
}

RollbackState RollbackGame::state() const { return session_->state; }
const std::string& RollbackGame::reason() const { return session_->reason; }
bool RollbackGame::admitted() const { return session_->simulation.begun(); }
int RollbackGame::player() const { return session_->player; }
double RollbackGame::fps() const { return session_->rules.fps; }
std::int64_t RollbackGame::frame() const { return session_->frame; }
std::int64_t RollbackGame::confirmed_frames() const { return session_->simulation.confirmed(); }
std::int64_t RollbackGame::rollbacks() const { return session_->simulation.rollbacks(); }
const std::optional<Desync>& RollbackGame::desync() const { return session_->desync; }

RollbackHost::RollbackHost(const Project& project, std::unique_ptr<Transport> transport, RollbackOptions options)
    : RollbackGame(net::rollback::MakeHost(project, std::move(transport), std::move(options))) {}

RollbackGuest::RollbackGuest(const Project& project, std::unique_ptr<Transport> transport, RollbackOptions options)
    : RollbackGame(net::rollback::MakeGuest(project, std::move(transport), std::move(options))) {}

}  // namespace tickwork
