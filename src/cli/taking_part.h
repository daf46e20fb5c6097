#pragma once

// What `host` and `join` share: a machine at which one person takes part in a multiplayer game.

#include <optional>
#include <string>
#include <vector>

#include "cli/command.h"
#include "cli/console.h"
#include "cli/input_file.h"
#include "cli/outputs.h"
#include "cli/screen.h"
#include "tickwork/net/rollback.h"

namespace tickwork::cli {

struct Participant {
    [[nodiscard]] std::vector<Argument> Arguments();
    /// Before the project is loaded.
    void Check() const;
    /// Checks the outputs against its own inputs and those, reads `--input` and opens the window.
    void Open(const Project& project, std::vector<NamedFile> inputs);

    [[nodiscard]] WorldOptions OptionsOfWorld();
    [[nodiscard]] RollbackOptions OptionsOfRollback(std::string key);
    /// In real time, until the game is over here; and then the summary. Throws Error if it was never let in to
    /// `address`.
    Status Play(RollbackGame& game, const std::string& address);

    bool headless = false;
    std::optional<std::int64_t> frames;
    double fps = 60;
    std::optional<std::int64_t> threads;
    bool interpret = false;
    bool diagnostics = false;
    std::string input_path;
    std::string screenshot_path;
    std::string size;
    bool overlay = false;
    // Only for rollback games.
    bool hash = false;
    std::string record_path;
    bool light = false;
    std::string save_path;

    Console console;
    std::unique_ptr<Screen> screen;
    InputFile input;
};

}  // namespace tickwork::cli
