#pragma once

#include <filesystem>
#include <string>

#include "model/asset.h"

namespace tickwork::model {

/// Reads `file`, a path from the project's `folder`, and opens nothing outside that folder. Throws Error with the
/// cause.
Asset Import(const std::filesystem::path& folder, const std::string& file);

}  // namespace tickwork::model
