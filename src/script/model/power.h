#pragma once

#include <optional>

#include "script/model/symbols.h"

namespace tickwork::script {

/// `base ** exponent` for numbers of that type, all widened to 64 bits; or nothing if it is an integer and does not
/// fit.
[[nodiscard]] std::optional<Slot> Power(const DataType& type, Slot base, Slot exponent);

}  // namespace tickwork::script
