#pragma once

#include <glm/mat3x2.hpp>

#include "base/project_files.h"
#include "model/asset.h"
#include "model/gltf_file.h"

namespace tickwork::model {

/// How a material lays its texture on a primitive.
struct UvMapping {
    int set = 0;               ///< The n of TEXCOORD_n.
    glm::mat3x2 transform{1};  ///< Of `(u, v, 1)`.
};

/// Adds the file's materials to `asset`, then the default one, and the textures that they use. Returns the mapping of
/// each material. Throws Error.
std::vector<UvMapping> ReadMaterials(GltfFile& file, const ProjectFiles& files, Asset& asset);

}  // namespace tickwork::model
