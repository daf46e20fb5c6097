#pragma once

#include <initializer_list>
#include <map>
#include <string>
#include <string_view>

#include "base/project_files.h"
#include "tickwork/world/project.h"

namespace tickwork::view {

/// The files of one kind below one of a project's folders, by their paths from there, with or without the extension.
class AssetFolder {
public:
    AssetFolder() = default;
    /// Throws Error if the folder exists and cannot be listed.
    AssetFolder(const Project& project, std::string folder, std::initializer_list<std::string_view> extensions);

    /// Its path from the project, or "" if there is none.
    [[nodiscard]] std::string Find(std::string_view name) const;
    /// Its bytes. Throws Error if there is no such file, with the nearest name, or if it leads out of the project.
    [[nodiscard]] std::string Read(std::string_view name) const;

private:
    ProjectFiles project_;
    std::string folder_;
    std::map<std::string, std::string, std::less<>> files_;
};

}  // namespace tickwork::view
