#pragma once

// Values as Python objects, and back.

#include <optional>
#include <string_view>

#include <nanobind/typing.h>

#include "python/interpreter.h"
#include "python/shared_world.h"

namespace tickwork::python {

/// In the stubs, `Mapping[str, Any]`.
using FieldMapping = nb::typed<nb::mapping, nb::str, nb::any>;

/// A field or a part of one, with its type if that is known.
struct TypedValue {
    Value value;
    const Type* type = nullptr;
};

/// `path` is a field's name, or goes deeper, as in `stats.hp`.
TypedValue ReadPath(const Component& component, std::string_view path);

/// Only under a Lease of `shared`, whose value it is.
nb::object ToPython(const Value& value, const Type* type, const WorldPointer& shared);

/// Throws Error for a handle that is not of `shared`, which may be null, and TypeError for what no field can hold.
Value ToValue(nb::handle object, const SharedWorld* shared);
Fields ToFields(const std::optional<FieldMapping>& mapping, const SharedWorld* shared);

/// These take what a field of that type takes. `what` names the argument in an error.
vec3 ToVector(nb::handle object, const char* what);
quat ToRotation(nb::handle object, const char* what);

}  // namespace tickwork::python
