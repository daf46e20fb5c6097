#pragma once

#include <filesystem>

#include "cli/command.h"
#include "state/archive.h"

namespace tickwork::cli {

/// What the program is when it runs from an export: one game.
class ShippedGame {
public:
    /// Throws Error if the export is damaged.
    explicit ShippedGame(const std::filesystem::path& folder);

    /// The first is the one to run if the arguments name none.
    [[nodiscard]] Commands MakeCommands(const CliHooks& hooks) const;

private:
    std::filesystem::path archive_;
    state::Archive::Label label_;
};

}  // namespace tickwork::cli
