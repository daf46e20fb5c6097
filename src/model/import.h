#pragma once

#include <filesystem>
#include <string>

#include "base/project_files.h"
#include "model/asset.h"

namespace tickwork::model {

/// Reads `file`, a path in the project, and opens nothing outside the project. Throws Error with the cause.
Asset Import(const ProjectFiles& files, const std::string& file);

}  // namespace tickwork::model
