#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "content/problems.h"
#include "tickwork/content/load.h"
#include "world/modules.h"

namespace tickwork::content {

/// Where the settings that can only be checked later were written.
struct SettingPlaces {
    std::map<std::string, Place> bindings;
    const Node* scene = nullptr;                   ///< Null while it is the default.
    std::vector<std::unique_ptr<YamlFile>> files;  ///< Keeps `scene` valid.
};

/// Describes in `table` the settings that are single values.
const Type& DescribeSettings(TypeTable& table);

/// Fills the project's settings and the registered sections from tickwork.yaml, and then from the options.
SettingPlaces ReadSettings(detail::ProjectData& project, const LoadOptions& options, Problems& problems);

}  // namespace tickwork::content
