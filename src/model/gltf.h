#pragma once

#include "model/asset.h"

namespace tickwork::model {

/// As Import, for a glTF or GLB file, and not yet flattened.
Asset ImportGltf(const std::filesystem::path& folder, const std::string& file);

}  // namespace tickwork::model
