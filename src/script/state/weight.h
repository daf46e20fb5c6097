#pragma once

#include <cstdint>
#include <span>

#include "script/run/machine.h"

namespace tickwork::script {

/// The bytes that the memory limit counts for all that the globals and the roots lead to. An array counts by its
/// length, and a string once for each place that holds it, so capacities and shared buffers play no part.
std::uint64_t Weigh(Machine& machine, std::span<const Offset> roots);

}  // namespace tickwork::script
