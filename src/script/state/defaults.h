#pragma once

// Running constructors for nothing but the values that they give.

#include <span>
#include <vector>

#include "script/bind/vm.h"

namespace tickwork::script {

/// A new object of each class, or null where there is no constructor without parameters or where that fails, which is
/// reported. The constructors cannot print or reach the world, and afterwards the globals are put back, apart from
/// objects that a global only has a handle to. It needs a HostAccess.
std::vector<Offset> MakeDefaults(Vm& vm, std::span<const DataType* const> classes);

}  // namespace tickwork::script
