#pragma once

// The one archive that holds an exported game's content.

#include <filesystem>
#include <map>
#include <string>

#include "tickwork/world/project.h"

namespace tickwork::cli {

struct Pack {
    /// What a game needs of a project: the settings, the folders that Tickwork reads, the icon and `export.include`.
    /// Whatever else lies there, such as tests, tools and keys, stays behind.
    static Pack Of(const Project& project, bool is_server);
    /// Throws Error for a file that is damaged or no pack.
    static Pack Read(const std::filesystem::path& file);
    static bool IsPack(const std::filesystem::path& file);

    [[nodiscard]] std::string Encode() const;
    /// Writes the project into a new folder below `parent`, and returns that.
    [[nodiscard]] std::filesystem::path Unpack(const std::filesystem::path& parent) const;

    std::string folder_name;  ///< The project's, which is the game's name unless the settings give one.
    std::string save_id;      ///< Names the game's folder in the player's data.
    bool is_server = false;
    std::map<std::string, std::string> files;  ///< By relative path.
};

}  // namespace tickwork::cli
