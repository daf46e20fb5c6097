#pragma once

#include "net/common/secure_transport.h"
#include "net/rollback/link.h"
#include "net/rollback/simulation.h"

namespace tickwork::net::rollback {

/// The inside of a RollbackGame: the order of a pulse, and the rules for waiting, which host and guest share.
class Session {
public:
    Session(const Project& game, std::unique_ptr<Transport> plain, Role role, RollbackOptions given);
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;
    virtual ~Session() = default;

    void SetInput(std::string_view action, float value);
    void Pulse();
    /// Tells the other end, and does nothing if it is over already.
    void End(RollbackState outcome, const std::string& why);

    [[nodiscard]] bool over() const { return state >= RollbackState::Closed; }

    const Project project;
    const RollbackOptions options;
    const std::unique_ptr<SecureTransport> transport;
    Simulation simulation;
    Rules rules;
    RollbackState state = RollbackState::Connecting;
    std::string reason;
    int player = 0;
    Frame frame = 0;  ///< How many this machine has given its input to, and shown.
    std::optional<Desync> desync;

protected:
    [[nodiscard]] std::int64_t pulse() const { return pulse_; }
    [[nodiscard]] std::int64_t PulsesIn(double seconds) const { return std::llround(seconds * rules.fps); }
    [[nodiscard]] double timeout() const;
    /// The frame that this machine may not pass just now.
    [[nodiscard]] Frame horizon() const;
    /// Whether the game has frames left to confirm here.
    [[nodiscard]] bool GoesOn() const;
    void Log(const std::string& line) const;
    /// Notes the first desync, and keeps the recording of it.
    void NoteDesync(Divergence divergence, int guest);

private:
    virtual void Handle(const Transport::Event& event) = 0;
    /// After the events: deals with silence, and starts the game.
    virtual void Supervise() = 0;
    /// Confirms what it can of the frames before `until`.
    virtual void Confirm(Frame until) = 0;
    /// Whether it is so far behind that smooth frames matter less than getting there.
    [[nodiscard]] virtual bool IsCatchingUp() const { return false; }
    /// The frame that the slowest of those whom this machine keeps in step with runs just now.
    [[nodiscard]] virtual std::optional<double> SlowestFrame() const = 0;
    /// This machine's player has changed that for a frame.
    virtual void Commit(Frame when, const Changes& changes) = 0;
    virtual void Send() = 0;
    /// Once all frames are confirmed, whether it still has a reason to stay.
    [[nodiscard]] virtual bool Lingers() = 0;
    virtual void HangUp(const std::string& why, bool orderly) = 0;

    [[nodiscard]] bool MustWait() const;
    void Advance();

    std::int64_t pulse_ = 0;
    detail::InputState own_;  ///< As SetInput has left it.
    Changes pending_;         ///< What SetInput has changed since the last frame.
};

std::unique_ptr<Session> MakeHost(const Project& project, std::unique_ptr<Transport> transport,
                                  RollbackOptions options);
std::unique_ptr<Session> MakeGuest(const Project& project, std::unique_ptr<Transport> transport,
                                   RollbackOptions options);

}  // namespace tickwork::net::rollback
