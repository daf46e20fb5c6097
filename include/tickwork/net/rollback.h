#pragma once

// In a rollback game, every machine runs the whole game and only inputs travel. A machine predicts the others' input,
// and runs frames again when it was wrong. A frame is confirmed once everyone's input for it is known. See
// docs/rollback.md.

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "tickwork/net/transport.h"
#include "tickwork/state/replay.h"

namespace tickwork {

namespace net::rollback {
class Session;
}

/// Something that the game does to the world outside it. RollbackOptions::effect hears of each once, however often its
/// frame is run.
struct Effect {
    enum class Kind : std::uint8_t {
        Print,      ///< A printed line. Like the next two, it comes when its frame is confirmed.
        Error,      ///< An error or a warning.
        Save,       ///< A save to a slot, which only the hosting machine writes.
        Sound,      ///< A short sound. It comes as soon as its frame is predicted.
        StopSound,  ///< The Sound with this id was mispredicted, and should stop.
    };

    Kind kind = Kind::Print;
    std::int64_t frame = 0;  ///< The frame that caused it, counted from the game's start.
    std::uint64_t id = 0;
    std::string text;  ///< The line, the message, the slot or the sound's name.
};

struct RollbackOptions {
    /// A secret of at least 16 bytes, which both ends must prove that they have. If it is empty, connections are still
    /// encrypted, but nobody is authenticated.
    std::string key;
    /// The options of the game's worlds. `start` is ignored, and a guest takes the host's `seed` and `diagnostics`.
    /// `print` and `report` hear only of confirmed frames.
    WorldOptions world;
    std::optional<std::int64_t> frames;  ///< This machine leaves once so many frames of the game are confirmed.
    std::filesystem::path record;        ///< Where to write a recording of the confirmed frames, if anywhere.
    bool light = false;                  ///< Whether that recording is light, as in RecordOptions.
    /// The folder in which a desync leaves a recording, unless `record` makes one anyway.
    std::filesystem::path desync_folder = ".";
    /// Is given a line for each machine that comes, goes or is refused.
    std::function<void(std::string_view line)> log;
    std::function<void(const Effect&)> effect;

    // These two count only for a RollbackHost.
    double fps = 60;             ///< The frame rate of every machine, from 1 to 1,000.
    std::filesystem::path load;  ///< A save to go on from, in place of the first scene.

    // These two count only for a RollbackGuest.
    int player = 0;         ///< Which player to be, from 2 up, or 0 for the first place that is free.
    bool spectate = false;  ///< Whether to watch without being a player.
};

enum class RollbackState : std::uint8_t {
    Connecting,  ///< The host has yet to let this machine in, and the world is empty.
    Waiting,     ///< The world stands at its start until every player is there.
    Playing,
    Closed,  ///< It was ended by Leave, by `frames`, by World::Quit or by the host.
    Failed,  ///< It was refused, got no answer, lost its connection, was dropped or went out of sync.
};

/// Reports that two machines confirmed the same frame and came to different states.
struct Desync {
    /// In each difference, `first` is the host's value and `second` the guest's. Only the guest learns the differences.
    Divergence divergence;
    int player = 0;                   ///< The guest's player, or 0 for a spectator.
    std::filesystem::path recording;  ///< This machine's recording of the game, unless it could not be written.
};

/// One machine's part in a rollback game. Make a RollbackHost or a RollbackGuest, which owns its transport and its
/// worlds. Then, until it is over(), set the player's input, call RunFrame and draw world().
class RollbackGame {
public:
    RollbackGame(const RollbackGame&) = delete;
    RollbackGame& operator=(const RollbackGame&) = delete;
    /// Leaves the game, unless it is over already, and ends the confirmed world.
    virtual ~RollbackGame();

    /// Sets an action of this machine's player. The value takes effect in frame() plus the input delay, and holds until
    /// it is set again. Throws Error for an unknown action, or a value that is not finite.
    void SetInput(std::string_view action, float value);
    /// Talks to the other machines, corrects the world and runs the next frame, unless this machine has to wait. Call
    /// it fps() times a second, because timeouts are counted in calls. It does nothing once the game is over.
    void RunFrame();
    /// Ends this machine's part, and tells the other end the reason. If the host leaves, the game is over for all.
    void Leave(const std::string& reason = "it was closed");

    /// Returns the world to draw and to take sounds from, which runs ahead on predicted input. Only read it. It stays
    /// the same object, but a rollback may replace its entities, so keep their ids and not their handles.
    [[nodiscard]] const World& world() const;
    /// Returns the world that has run only confirmed frames, each once, and so is the same on every machine. Change it
    /// only when the game is over. Throws Error if the host has not let this machine in.
    [[nodiscard]] World& confirmed_world() const;

    [[nodiscard]] RollbackState state() const;
    /// Returns whether the state is Closed or Failed.
    [[nodiscard]] bool over() const { return state() >= RollbackState::Closed; }
    /// Returns why the game is over, in words for a person.
    [[nodiscard]] const std::string& reason() const;
    /// Returns whether this machine was ever let in.
    [[nodiscard]] bool admitted() const;
    /// Returns this machine's player, counted from 1. It is 0 for a spectator, and until the machine is admitted.
    [[nodiscard]] int player() const;
    /// Returns the frame rate, which is the host's once this machine is admitted.
    [[nodiscard]] double fps() const;
    /// Returns how many frames of the game world() has run. Unlike `world.frame`, a load does not turn this back.
    [[nodiscard]] std::int64_t frame() const;
    /// Returns how many of those frames confirmed_world() has run.
    [[nodiscard]] std::int64_t confirmed_frames() const;
    /// Returns how often a prediction was wrong, so that frames had to be run again.
    [[nodiscard]] std::int64_t rollbacks() const;
    /// Returns the first desync, if there was one. It ends the game for that guest, and the others go on.
    [[nodiscard]] const std::optional<Desync>& desync() const;

protected:
    explicit RollbackGame(std::unique_ptr<net::rollback::Session> session);

private:
    std::unique_ptr<net::rollback::Session> session_;
};

/// The machine of player 1, which the others join. It passes everyone's input on, and so decides what each frame's
/// input was. Give it a transport that listens, such as the one from Listen.
class RollbackHost final : public RollbackGame {
public:
    RollbackHost(const Project& project, std::unique_ptr<Transport> transport, RollbackOptions options = {});
};

/// The machine of any other player, or of a spectator. Give it a transport to the host, such as the one from Connect.
class RollbackGuest final : public RollbackGame {
public:
    RollbackGuest(const Project& project, std::unique_ptr<Transport> transport, RollbackOptions options = {});
};

}  // namespace tickwork
