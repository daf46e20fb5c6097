#pragma once

// What physics needs of the world beyond its public API.

#include <cstdint>
#include <string>
#include <vector>

#include "tickwork/world/component_type.h"
#include "world/modules.h"

namespace tickwork::physics {

Self SelfOf(const Component& component);

/// The component's object, to read.
template <class T>
const T& Peek(Self self) {
    return *static_cast<const T*>(detail::ReadAs(self, detail::KeyOf<T>()));
}
template <class T>
const T& Peek(const Component& component) {
    return Peek<T>(SelfOf(component));
}
/// The component's object, to write. Unlike a Ref it does not ask physics to look for changes.
template <class T>
T& Edit(Self self) {
    return Writable(self, Peek<T>(self));
}
template <class T>
T& Edit(const Component& component) {
    return Edit<T>(SelfOf(component));
}

/// An entity's handle without its world, as a snapshot holds it.
struct StoredEntity {
    std::uint32_t slot = 0;
    std::uint32_t generation = 0;  ///< 0 for no entity.
};
inline StoredEntity Store(Entity entity) { return {entity.handle().slot, entity.handle().generation}; }
Entity EntityIn(const World& world, StoredEntity stored);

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
