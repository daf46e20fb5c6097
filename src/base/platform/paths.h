#pragma once

#include <filesystem>
#include <string>

namespace tickwork::platform {

/// Makes a folder with a new name among the temporary files, which only this user may enter. Throws Error.
std::filesystem::path MakeTempFolder();

/// Whether the file or folder exists, and this process may write to it.
bool IsWritable(const std::filesystem::path& path);

/// Whether a shell's pattern, with `*`, `?` and `[]`, matches the whole text. A `/` is a character like any other.
bool MatchesGlob(const std::string& pattern, const std::string& text);

}  // namespace tickwork::platform
