#pragma once

#include "model/asset.h"
#include "model/gltf_file.h"

namespace tickwork::model {

/// `bone_of_node` has kNone for a node that is not in `asset`. Throws Error.
void ReadClips(GltfFile& file, const std::vector<int>& bone_of_node, Asset& asset);

}  // namespace tickwork::model
