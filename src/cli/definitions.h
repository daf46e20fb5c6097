#pragma once

#include "tickwork/world/project.h"

namespace tickwork::cli {

/// Writes what editors complete from into the project: as.predefined for scripts, and schemas/ for the YAML files.
void WriteDefinitions(const Project& project);

}  // namespace tickwork::cli
