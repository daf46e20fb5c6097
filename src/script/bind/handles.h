#pragma once

// How scripts hold components and services: a script's as its own object, and a C++ one as the scalars of a Proxy.

#include <optional>
#include <vector>

#include "script/bind/vm.h"

namespace tickwork::script {

/// What the world stores for a script's component or service.
using Cell = Offset;

inline Offset ObjectIn(const void* cell) { return *static_cast<const Cell*>(cell); }
/// The objects of all the scripts' components and services, in no promised order.
std::vector<Offset> ManagedObjects(Vm& vm);

/// What a managed object is to the world; `Component()` before and after its life there.
Component OwnerOf(Vm& vm, Offset object);
void SetOwner(Vm& vm, Offset object, const Component& owner);

inline Component ComponentOfProxy(const Vm& vm, const Slot* proxy) {
    return {vm.EntityOf(proxy[0]), FromSlot<std::uint32_t>(proxy[1])};
}
inline void WriteProxy(const Component& component, Slot* proxy) {
    proxy[0] = Vm::BitsOf(component.owner_handle());
    proxy[1] = proxy[0] == 0 ? 0 : component.key_symbol();
}
/// Whether the proxy can be used as a `wanted`. A dead one can be anything, since every use of it is an error.
bool ProxyFits(const Vm& vm, const Slot* proxy, const DataType& wanted);

/// What a handle to `target` points at.
Referent ReferentOf(Vm& vm, const DataType& target, const Slot* handle);
/// Whether a handle to `target` may point at it.
bool Accepts(Vm& vm, const DataType& target, const Referent& referent);
/// Nothing for a script's object that has been released, or that never was a component or service.
std::optional<Component> ComponentOf(Vm& vm, const Referent& referent);

/// Gives a handle to `target` for a component or service. Returns false, and gives null, if it is no such thing.
bool PointAt(Vm& vm, const DataType& target, Self self, Slot* handle);

}  // namespace tickwork::script
