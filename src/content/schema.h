#pragma once

#include <map>
#include <string>

#include "tickwork/world/project.h"

namespace tickwork::content {

/// JSON Schemas (draft 7) of a project's files, by which an editor completes and checks them.
struct Schemas {
    std::string scene;
    std::string prefab;
    std::string settings;
    std::map<std::string, std::string> data;  ///< By class.
};

Schemas MakeSchemas(const Project& project);

}  // namespace tickwork::content
