#pragma once

// Finds the files that a model names, as paths in the project. Whatever lies outside the project does not exist.

#include <filesystem>
#include <string>
#include <string_view>

#include "base/project_files.h"
#include "model/asset.h"

namespace tickwork::model {

/// The file that a model names, plainly or with the `%20` of a URI. Empty if there is none.
std::string FindInside(const ProjectFiles& files, const std::filesystem::path& path);

/// Gives the asset a texture of the `embedded` bytes, or without any of the image file at `uri`. Returns its index, or
/// kNone if there is no such file.
int AddTexture(Asset& asset, std::string name, std::string embedded, const ProjectFiles& files, const std::string& uri);

bool HasExtension(const std::filesystem::path& path, std::string_view lower_case);

}  // namespace tickwork::model
