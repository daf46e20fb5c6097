#pragma once

// Finds the files that a model names. Whatever lies outside the project's canonical `folder` does not exist.

#include <filesystem>
#include <string>
#include <string_view>

namespace tickwork::model {

/// Whether a path is in `folder` once its links and `..` have been followed.
bool IsInside(const std::filesystem::path& folder, const std::filesystem::path& path);

/// The file that a model names, plainly or with the `%20` of a URI. Empty if there is none.
std::filesystem::path FindInside(const std::filesystem::path& folder, const std::filesystem::path& path);

/// The same for an image of `model`, which is a path from `folder`. Exporters often write a path of the artist's
/// machine, so the bare name beside the model counts too.
std::filesystem::path FindImage(const std::filesystem::path& folder, const std::string& model, std::string name);

bool HasExtension(const std::filesystem::path& path, std::string_view lower_case);

}  // namespace tickwork::model
