#pragma once

#include "world/runtime.h"

namespace tickwork::detail {

/// Closes the holes that destruction left, once there are enough to pay for it, and gives spare memory back once the
/// world has been quiet for a while. Rows and addresses change; the order of anything does not.
void TidyUp(Runtime& runtime);

}  // namespace tickwork::detail
