#pragma once

// One value of many entities as a NumPy array. The rows are those of World::FindByComponent.

#include <string_view>

#include "python/interpreter.h"
#include "tickwork/world/world.h"

namespace tickwork::python {

/// The field at `path` of each entity's first component of the type. Throws Error unless the values are numbers, bools,
/// vectors, entities or lists of those, all in one shape.
nb::object ReadFieldArray(World& world, std::string_view type, std::string_view path);

nb::object ReadIdArray(const World& world, std::string_view type);
nb::object ReadPositionArray(const World& world, std::string_view type);
nb::object ReadRotationArray(const World& world, std::string_view type);

}  // namespace tickwork::python
