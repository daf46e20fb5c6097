#pragma once

#include "model/asset.h"

namespace tickwork::view {

/// A metre each way, around the origin. A capsule of that size is a sphere.
model::Mesh PrimitiveMesh(ModelShape shape);

}  // namespace tickwork::view
