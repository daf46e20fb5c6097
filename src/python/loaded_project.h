#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "tickwork/world/project.h"

namespace tickwork::python {

/// A project, and how another process can load the same.
struct LoadedProject {
    using Settings = std::vector<std::pair<std::string, std::string>>;

    std::string token;             ///< Random. It tells this load from any other of the same folder.
    std::filesystem::path folder;  ///< Absolute.
    Settings settings;             ///< As LoadOptions takes them.
    Project project;
};

/// `tickwork.Project`.
struct ProjectObject {
    std::shared_ptr<const LoadedProject> loaded;
};

}  // namespace tickwork::python
