#pragma once

#include <filesystem>
#include <string>

#include "model/asset.h"

namespace tickwork::model {

/// Reads `file`, a path from the project's `folder`, and opens nothing outside that folder. Throws Error with the
/// cause.
Asset Import(const std::filesystem::path& folder, const std::string& file);

/// Whether a path is in the canonical `folder` once its links and `..` have been followed.
bool IsInside(const std::filesystem::path& folder, const std::filesystem::path& path);

}  // namespace tickwork::model
