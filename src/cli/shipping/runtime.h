#pragma once

// This very program and its libraries, as an export ships them.

#include <filesystem>
#include <map>
#include <string>

namespace tickwork::cli {

// The layout of an export, beside the launcher that is named after the game.
inline constexpr std::string_view kPackFile = "game.pack";
inline constexpr std::string_view kRuntimeFile = "lib/tickwork-runtime";
inline constexpr std::string_view kFontsOfExport = "lib/fonts";
inline constexpr std::string_view kListFile = "lib/files.txt";  ///< What the export wrote, so the next may replace it.

/// Contents by path in the export.
using ShippedFiles = std::map<std::string, std::string>;

/// The program, the shared libraries that it has loaded, the window's font, and the notices of them all.
ShippedFiles RuntimeFiles(bool with_window);
/// A shell script that runs the program with those libraries.
std::string LauncherScript();

/// The folder of the export that this program is running from, or an empty path.
std::filesystem::path OwnExport();

}  // namespace tickwork::cli
