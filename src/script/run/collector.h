#pragma once

#include <span>

#include "script/run/heap.h"

namespace tickwork::script {

/// Frees every block that neither the globals nor the roots lead to, and writes to none. A root may be null.
void CollectGarbage(Heap& heap, std::span<const Offset> roots);

}  // namespace tickwork::script
