#pragma once

#include <map>
#include <string>

#include "tickwork/world/project.h"

namespace tickwork::cli {

/// What a game needs of a project, by path: the settings, the folders that Tickwork reads, the icon and
/// `export.include`. Whatever else lies there, such as tests, tools and keys, stays behind.
std::map<std::string, std::string> ShippedContent(const Project& project);

}  // namespace tickwork::cli
