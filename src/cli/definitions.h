#pragma once

#include <array>
#include <string_view>

#include "tickwork/world/project.h"

namespace tickwork::cli {

inline constexpr std::array<std::string_view, 4> kDefinitionFiles{
    "as.predefined", "schemas/scene.schema.json", "schemas/prefab.schema.json", "schemas/settings.schema.json"};

/// Writes what editors complete from into the project: as.predefined for scripts, and schemas/ for the YAML files.
void WriteDefinitions(const Project& project);

}  // namespace tickwork::cli
