#pragma once

#include "tickwork/model/model.h"

namespace tickwork::model {

/// A metre each way, around the origin. A capsule of that size is a sphere. It lasts as long as the process.
const Mesh& PrimitiveMesh(ModelShape shape);

}  // namespace tickwork::model
