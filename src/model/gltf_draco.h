#pragma once

#include "model/gltf_file.h"

namespace tickwork::model {

/// Decodes each primitive that has KHR_draco_mesh_compression, and gives it plain accessors. Throws Error.
void DecompressMeshes(GltfFile& file);

}  // namespace tickwork::model
