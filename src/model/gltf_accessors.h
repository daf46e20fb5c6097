#pragma once

#include <cstdint>
#include <vector>

#include "model/gltf_file.h"
#include "tickwork/base/math.h"

namespace tickwork::model {

/// The elements of an accessor, whether it is strided, sparse, normalised or without a buffer view.
/// T is float, std::uint32_t, a glm vector of floats, or glm::mat4. Throws Error if the accessor is of another shape,
/// or reaches outside its buffer view.
template <class T>
std::vector<T> ReadAccessor(GltfFile& file, int index);

/// A rotation as glTF orders its numbers.
inline quat FromXyzw(glm::vec4 numbers) { return {numbers.w, numbers.x, numbers.y, numbers.z}; }

}  // namespace tickwork::model
