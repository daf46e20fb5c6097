#pragma once

// A rollback game: every machine runs the whole game, and only inputs travel. docs/rollback.md explains it.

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

/// Something that the game does to the world outside it. A host hears of each once, however often its frame is run.
struct Effect {
    enum class Kind : std::uint8_t {
        Print,      ///< These three come when their frame is confirmed.
        Error,      ///< Or a warning.
        Save,       ///< Only the hosting machine writes the slot.
        Sound,      ///< It comes as soon as its frame is predicted.
        StopSound,  ///< The Sound with this id was mispredicted.
    };

    Kind kind = Kind::Print;
    std::int64_t frame = 0;  ///< Counted from the game's start.
    std::uint64_t id = 0;
    std::string text;  ///< The line, the message, the slot or the sound's name.
};

struct RollbackOptions {
    std::string key;  ///< If there is one, of at least 16 bytes, both ends must prove that they have it.
    /// Its `start` does not count, and a guest takes the host's `seed` and `diagnostics`. `print` and `report` hear of
    /// confirmed frames only.
    WorldOptions world;
    std::optional<std::int64_t> frames;  ///< This machine leaves once so many frames of the game are confirmed.
    std::filesystem::path record;        ///< Where to write a recording of the confirmed frames, if anywhere.
    bool light = false;                  ///< As RecordOptions::light.
    /// Where a desync leaves its recording, unless there is a `record` anyway.
    std::filesystem::path desync_folder = ".";
    std::function<void(std::string_view line)> log;  ///< Who came, who went and who was refused.
    std::function<void(const Effect&)> effect;

    // For the host.
    double fps = 60;             ///< From 1 to 1,000.
    std::filesystem::path load;  ///< A save to go on from, in place of the first scene.

    // For a guest.
    int player = 0;         ///< Which to be, from 2; or 0 for the first that is free.
    bool spectate = false;  ///< Whether to watch and be no player.
};

enum class RollbackState : std::uint8_t {
    Connecting,  ///< The host has yet to let this machine in, and the world is empty.
    Waiting,     ///< The world stands at its start until every player is there.
    Playing,
    Closed,  ///< By Leave, by `frames`, by World::Quit or by the host.
    Failed,  ///< Refused, unanswered, lost, dropped or out of sync.
};

/// Two machines confirmed the same frame and came to different states.
struct Desync {
    /// `first` is the host's value and `second` the guest's. Only the guest has the differences.
    Divergence divergence;
    int player = 0;  ///< The guest, or 0 for a spectator.
    std::filesystem::path recording;
};

/// One machine's part in a rollback game. Make a RollbackHost or a RollbackGuest.
class RollbackGame {
public:
    RollbackGame(const RollbackGame&) = delete;
    RollbackGame& operator=(const RollbackGame&) = delete;
    /// Leaves, unless it is over already, and ends the confirmed world.
    virtual ~RollbackGame();

    /// Sets an action of this machine's player, for frame() plus the input delay. It holds until it is set again.
    /// Throws Error as Input::Set does.
    void SetInput(std::string_view action, float value);
    /// Call it fps() times a second: timeouts are counted in calls. It talks to the other machines, corrects the world
    /// and runs the next frame, unless this machine has to wait.
    void RunFrame();
    /// If the host leaves, the game is over for all.
    void Leave(const std::string& reason = "it was closed");

    /// The world to draw and to take sounds from, which runs ahead on predicted input. Only read it. It stays the same
    /// object, but a rollback may replace its entities, so keep their ids and no handles.
    [[nodiscard]] const World& world() const;
    /// The world that has run only confirmed frames, each once, and so is the same on every machine. Change it only
    /// when the game is over. Throws Error if the host never let this machine in.
    [[nodiscard]] World& confirmed_world() const;

    [[nodiscard]] RollbackState state() const;
    /// Whether it is Closed or Failed.
    [[nodiscard]] bool over() const { return state() >= RollbackState::Closed; }
    /// Why it is over.
    [[nodiscard]] const std::string& reason() const;
    /// Whether this machine was ever let in.
    [[nodiscard]] bool admitted() const;
    /// This machine's player, from 1. It is 0 for a spectator, and until it is admitted.
    [[nodiscard]] int player() const;
    /// The host's, once this machine is admitted.
    [[nodiscard]] double fps() const;
    /// How many frames of the game world() has run. Unlike `world.frame`, no load turns it back.
    [[nodiscard]] std::int64_t frame() const;
    /// How many of them confirmed_world() has run.
    [[nodiscard]] std::int64_t confirmed_frames() const;
    /// How often a prediction was wrong.
    [[nodiscard]] std::int64_t rollbacks() const;
    /// The first. It ends the game for the guest, and the others go on.
    [[nodiscard]] const std::optional<Desync>& desync() const;

protected:
    explicit RollbackGame(std::unique_ptr<net::rollback::Session> session);

private:
    std::unique_ptr<net::rollback::Session> session_;
};

/// Player 1, who passes everyone's input on and so decides what each frame's input was.
class RollbackHost final : public RollbackGame {
public:
    RollbackHost(const Project& project, std::unique_ptr<Transport> transport, RollbackOptions options = {});
};

/// Any other player, or a spectator.
class RollbackGuest final : public RollbackGame {
public:
    RollbackGuest(const Project& project, std::unique_ptr<Transport> transport, RollbackOptions options = {});
};

}  // namespace tickwork
