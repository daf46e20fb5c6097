#pragma once

// The writes that are not marked where they happen.

#include "world/runtime.h"

namespace tickwork::detail {

/// Notes an object that the host was handed between frames.
void Borrow(Runtime& runtime, Address address);
/// A frame begins, after which the host may no longer use what it was handed.
void EndBorrowing(Runtime& runtime);

/// Marks what passes have called, what the host still holds, and every C++ service, since those are reached through
/// plain pointers. Whoever reads the marks calls this first.
void SettleMarks(Runtime& runtime);

}  // namespace tickwork::detail
