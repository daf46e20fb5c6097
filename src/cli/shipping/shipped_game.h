#pragma once

#include <filesystem>

#include "base/temp_folder.h"
#include "cli/command.h"
#include "cli/shipping/pack.h"

namespace tickwork::cli {

/// What the program is when it runs from an export: one game, unpacked for as long as this exists.
class ShippedGame {
public:
    /// Throws Error if the export is damaged.
    explicit ShippedGame(const std::filesystem::path& folder);

    /// The first is the one to run if the arguments name none. They must go before this does.
    [[nodiscard]] Commands MakeCommands(const CliHooks& hooks) const;

private:
    Pack pack_;
    TempFolder scratch_;
    std::filesystem::path project_;
};

}  // namespace tickwork::cli
