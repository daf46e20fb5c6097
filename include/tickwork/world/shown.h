#pragma once

#include <functional>

#include "tickwork/world/component.h"

namespace tickwork {

namespace detail {
void ForEachShown(const World& world, TypeKey type, const std::function<void(Entity, const void*)>& visit);
}

/// Calls `visit(Entity, const T&)` for each enabled T of an active entity, in no promised order. It is the loop for
/// drawing: unlike a view it leaves no trace in the world, and it also works in a world that is being edited. `visit`
/// must not change the world.
template <class T, class Visit>
void ForEachShown(const World& world, Visit visit) {
    detail::ForEachShown(world, detail::KeyOf<T>(),
                         [&](Entity entity, const void* object) { visit(entity, *static_cast<const T*>(object)); });
}

}  // namespace tickwork
