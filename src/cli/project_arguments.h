#pragma once

#include <string>
#include <vector>

#include "cli/command.h"
#include "cli/console.h"
#include "tickwork/content/load.h"

namespace tickwork::cli {

/// The arguments of every command that loads a project.
struct ProjectArguments {
    std::string folder;
    std::string scene;
    std::string seed;
    std::vector<std::string> settings;

    /// These, followed by the command's own.
    std::vector<Argument> With(std::vector<Argument> others);

    /// Shows progress and prints the warnings. Also refuses a project without its first scene.
    [[nodiscard]] Project Load(const Registry& types, Console& console, LoadOptions options = {}) const;
};

}  // namespace tickwork::cli
