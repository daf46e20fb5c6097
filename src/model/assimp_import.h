#pragma once

#include "model/asset.h"

namespace tickwork::model {

/// As Import, for an OBJ or FBX file, and not yet flattened.
Asset ImportWithAssimp(const std::filesystem::path& folder, const std::string& file);

}  // namespace tickwork::model
