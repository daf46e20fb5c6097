#pragma once

#include "base/project_files.h"
#include "model/asset.h"

namespace tickwork::model {

/// As Import, for a glTF or GLB file, and not yet flattened.
Asset ImportGltf(const ProjectFiles& files, const std::string& file);

}  // namespace tickwork::model
