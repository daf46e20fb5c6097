#pragma once

// The functions of a component's timers and subscriptions. They hang from its object, in an array that is sorted by
// serial and is null when empty, so they live, rewind and hash with their owner.

#include "script/bind/vm.h"

namespace tickwork::script {

/// The member of Component and the services that follows the owner.
inline constexpr std::uint32_t kHeldFunctions = kOwnerEnd;

/// An item of that array.
struct Held {
    std::uint64_t serial = 0;
    Offset function = 0;
    std::uint32_t padding = 0;
};

/// Null if `owner` holds none under that serial.
Offset FindHeld(const Heap& heap, Offset owner, std::uint64_t serial);
// These two charge nothing and run no script.
void Hold(Vm& vm, Offset owner, std::uint64_t serial, Offset function);
void DropHeld(Heap& heap, Offset owner, std::uint64_t serial);

}  // namespace tickwork::script
