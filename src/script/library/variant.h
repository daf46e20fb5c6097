#pragma once

// What a `dictionaryValue` can be read as.

#include <optional>

#include "script/library/values.h"

namespace tickwork::script {

/// One that shares no object with the original, unless it holds a handle. It may run scripts.
[[nodiscard]] Variant Clone(Machine& machine, Variant value);
/// Whether it holds nothing, or a null handle.
[[nodiscard]] bool IsNull(Machine& machine, Variant value);

// These give a variant of exactly the wanted type, which may share the original's object.

/// What a variable of that type starts as.
[[nodiscard]] Variant DefaultOf(Machine& machine, const DataType& wanted);
/// Nothing if it holds nothing, or what is of another kind. Bools, numbers and enums are of one kind.
[[nodiscard]] std::optional<Variant> TryRead(Machine& machine, Variant value, const DataType& wanted);
/// The default if it holds nothing. Throws Error if it holds what is of another kind.
[[nodiscard]] Variant Read(Machine& machine, Variant value, const DataType& wanted);

/// `a symbol b` for two numbers, where nothing counts as 0. It is whole if both are.
[[nodiscard]] Variant Calculate(Machine& machine, Variant a, char symbol, Variant b);

}  // namespace tickwork::script
