#pragma once

// The ways in which a run can be launched: from a scene, a save, a recording or a test.

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "tickwork/debug/debugger.h"
#include "tickwork/world/world.h"

namespace tickwork::debug {

/// Frames are as long as those of `tickwork run`, unless a recording says otherwise.
[[nodiscard]] Duration UsualLength(const World& world);

/// One pass through a run. It owns its world, and abandons it unless the world has ended.
class Game {
public:
    virtual ~Game() = default;

    /// Makes the world and runs all that comes before the first frame.
    virtual World& Start() = 0;
    /// Runs the next frame, or for a test all of them. Returns false if there was nothing left to run.
    virtual bool Advance() = 0;
};

/// Makes any number of games that run alike.
class Launcher {
public:
    /// Throws Error if the project or the launch has a mistake.
    Launcher(const Registry& types, Launch launch);

    [[nodiscard]] const Launch& launch() const { return launch_; }
    [[nodiscard]] const Project& project() const { return project_; }
    /// A test does not: its function waits on the stack while frames run, and no snapshot holds that.
    [[nodiscard]] bool resumes_from_snapshots() const { return launch_.test.empty(); }

    /// The real one. A failed test and a replay that differs go to `options.report`, as errors do.
    [[nodiscard]] std::unique_ptr<Game> MakeGame(WorldOptions options) const;
    /// One that starts in the same way, but prints nothing and leaves the player's save slots alone.
    [[nodiscard]] std::unique_ptr<Game> MakeTwin() const;
    /// For a world that only repeats the past.
    [[nodiscard]] WorldOptions TwinOptions() const;

private:
    Launch launch_;
    Project project_;
    // These are as they were at the launch, since the game may write to them.
    std::string save_;
    std::vector<std::string> slot_files_;
};

}  // namespace tickwork::debug
