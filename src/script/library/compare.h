#pragma once

#include "script/library/values.h"

namespace tickwork::script {

/// As `sortAsc` orders. Null comes first. It may run scripts, and throws Error if the type has no order.
[[nodiscard]] bool IsLess(Machine& machine, const DataType& type, const Slot* a, const Slot* b);
[[nodiscard]] bool AreEqual(const Array& a, const Array& b);

}  // namespace tickwork::script
