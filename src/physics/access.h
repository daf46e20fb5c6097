#pragma once

// What physics needs of the world beyond its public API.

#include <cstdint>
#include <string>
#include <vector>

#include "tickwork/world/component_type.h"
#include "world/modules.h"

namespace tickwork::physics {

void* Peek(Self self, detail::TypeKey type);
Self SelfOf(const Component& component);

/// The component's object, without marking it as perhaps changed.
template <class T>
T& Peek(Self self) {
    return *static_cast<T*>(Peek(self, detail::KeyOf<T>()));
}
template <class T>
T& Peek(const Component& component) {
    return Peek<T>(SelfOf(component));
}

/// A key to sort by for entity order, until the frame ends.
std::uint32_t OrderOf(Entity entity);
using detail::IsReadable;
inline bool IsOn(const Component& component) { return component.alive() && component.active(); }

using detail::PendingDestruction;
/// Whether any type of the project has the callback.
bool IsHeard(const World& world, Callback callback);

/// Throws Error unless the fields would be accepted from a file. C++ can write anything into them.
void Vet(const Component& component);
/// Reports an error of the component, after which the run goes on.
void Report(const Component& component, std::string message);

}  // namespace tickwork::physics
