#pragma once

// What this module needs of the world beyond its public API.

#include <algorithm>
#include <cmath>

#include "tickwork/net/net.h"
#include "world/modules.h"

namespace tickwork::net {

using detail::ComponentType;
using detail::Header;
using detail::LocalPoseOf;
using detail::Row;
using detail::SetLocalPose;

/// Alive or destroyed, but not yet released.
inline bool IsReadable(Entity entity) { return entity.handle().slot != 0 && detail::IsReadable(entity); }

template <class T>
const ComponentType& TypeFor(const detail::ProjectData& project) {
    return *project.types.FindComponentType(detail::KeyOf<T>());
}

/// The entity's first T, without marking it as perhaps changed; or null.
template <class T>
const T* Peek(Entity entity) {
    const ComponentType& wanted = TypeFor<T>(detail::WorldOf(*entity.handle().runtime).project().data());
    const std::optional<Self> self = detail::First(entity, wanted);
    return self ? static_cast<const T*>(detail::ReadAs(*self, detail::KeyOf<T>())) : nullptr;
}

/// The same, to write.
template <class T>
T* Edit(Entity entity) {
    const std::optional<Self> self = detail::First(entity, TypeFor<T>(entity.world().project().data()));
    return self ? &Writable(*self, *static_cast<const T*>(detail::ReadAs(*self, detail::KeyOf<T>()))) : nullptr;
}

/// The client that runs the entity ahead of the server, or 0.
inline int PredictorOf(const Replicated& replicated) { return replicated.predicted ? replicated.owner : 0; }

/// One field of one component.
struct FieldOf {
    Component component;
    std::uint32_t index = 0;

    /// Null once the component is gone.
    [[nodiscard]] Value Get() const {
        const std::optional<Self> self = detail::Locate(component);
        return self ? detail::GetField(*self, index) : Value();
    }
    /// Leaves alone a component that is gone, and a field that holds the value already. Null is a value only for an
    /// optional.
    void Set(const Value& value) const {
        const std::optional<Self> self = detail::Locate(component);
        if (!self || (value.is_null() && component.type().fields[index].type->StandIn().kind != Kind::Optional)) return;
        if (detail::GetField(*self, index) != value) detail::SetField(*self, index, value);
    }

    bool operator==(const FieldOf&) const = default;
};

/// At least one.
inline int TicksIn(const World& world, double seconds) {
    return std::max(1, static_cast<int>(std::lround(seconds * world.project().settings().tick_rate)));
}

}  // namespace tickwork::net
