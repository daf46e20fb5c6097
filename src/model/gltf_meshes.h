#pragma once

#include "model/gltf_materials.h"

namespace tickwork::model {

/// What a node brings to the primitives of its mesh.
struct Deformation {
    std::vector<Joint> joints{1};  ///< As an ImportedMesh has them.
    std::span<const double> morph_weights;
};

/// Points and lines give a mesh without indices. Throws Error.
ImportedMesh ReadPrimitive(GltfFile& file, const tinygltf::Primitive& primitive, const UvMapping& mapping,
                           const Deformation& deformation);

}  // namespace tickwork::model
