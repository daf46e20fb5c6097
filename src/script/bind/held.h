#pragma once

// What a component holds for its timers, subscriptions and tasks: a function for the first two, and the outermost frame
// for a task. They hang from its object, so they live, rewind and hash with their owner.
//
// They are in a treap by serial. Its shape follows from the serials alone, as all must that a load does not restore,
// and a change writes only a few nodes, however many tasks one service has.

#include <functional>

#include "script/bind/vm.h"

namespace tickwork::script {

/// The member of Component and the services that follows the owner: the root, or null.
inline constexpr std::uint32_t kHeld = kOwnerEnd;

/// The class of the nodes.
const DataType& DeclareHeld(Program& program);

/// Null if `owner` holds none under that serial.
Offset FindHeld(const Heap& heap, Offset owner, std::uint64_t serial);
/// In order of serials.
void ForEachHeld(const Heap& heap, Offset owner,
                 const std::function<void(Offset node, std::uint64_t serial, Offset object)>& visit);
// These two charge nothing and run no script.
/// It replaces what is held under that serial.
void Hold(Vm& vm, Offset owner, std::uint64_t serial, Offset object);
void DropHeld(Heap& heap, Offset owner, std::uint64_t serial);

}  // namespace tickwork::script
