#pragma once

#include <vector>

#include "tickwork/world/project.h"

namespace tickwork::cli {

/// A warning for each prefab, scene, action, sound or row that a script names and the project lacks.
[[nodiscard]] std::vector<Diagnostic> FindUnknownNames(const Project& project);

}  // namespace tickwork::cli
