#pragma once

#include "base/project_files.h"
#include "model/asset.h"

namespace tickwork::model {

/// As Import, for an OBJ or FBX file, and not yet flattened.
Asset ImportWithAssimp(const ProjectFiles& files, const std::string& file);

}  // namespace tickwork::model
