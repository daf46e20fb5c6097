#pragma once

#include <map>
#include <string>

#include "tickwork/world/project.h"

namespace tickwork::cli {

/// Texts by their path in the project.
using Definitions = std::map<std::string, std::string>;

/// What editors complete from: as.predefined for scripts, and schemas/ for the YAML files.
[[nodiscard]] Definitions MakeDefinitions(const Project& project);
void WriteDefinitions(const Project& project, const Definitions& definitions);

}  // namespace tickwork::cli
