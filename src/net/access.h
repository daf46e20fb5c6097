#pragma once

// What this module needs of the world beyond its public API.

#include <algorithm>
#include <cmath>

#include "tickwork/net/net.h"
#include "world/backend.h"
#include "world/components/objects.h"
#include "world/entities/hierarchy.h"
#include "world/runtime.h"

namespace tickwork::net {

using detail::Address;
using detail::ComponentType;
using detail::EntityRecord;
using detail::Header;
using detail::Row;
using detail::Runtime;

/// Alive or destroyed, but not yet released.
inline bool IsReadable(Entity entity) {
    const detail::EntityHandle& handle = entity.handle();
    return handle.runtime != nullptr && handle.slot != 0 && handle.runtime->Holds(handle);
}

template <class T>
const ComponentType& TypeFor(const detail::ProjectData& project) {
    return *project.types.FindComponentType(detail::KeyOf<T>());
}

/// The entity's first T, without marking it as perhaps changed; or null.
template <class T>
T* Peek(Entity entity) {
    const ComponentType& wanted = TypeFor<T>(entity.handle().runtime->data());
    const std::optional<Self> self = detail::First(entity, wanted);
    if (!self) return nullptr;
    char* object = static_cast<char*>(detail::ObjectOf(*self));
    return reinterpret_cast<T*>(object + detail::OffsetOfBase(detail::TypeOf(*self), wanted));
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
        return self ? GetField(self->runtime(), self->address(), index) : Value();
    }
    /// Leaves alone a component that is gone, and a field that holds the value already.
    void Set(const Value& value) const {
        const std::optional<Self> self = detail::Locate(component);
        if (self && !value.is_null() && GetField(self->runtime(), self->address(), index) != value)
            SetField(self->runtime(), self->address(), index, value);
    }

    bool operator==(const FieldOf&) const = default;
};

inline const Transform& LocalPoseOf(Entity entity) {
    const detail::Located located(entity.handle());
    return located.runtime->entities.transforms[located.row];
}

/// Bit for bit, so it must be sound.
inline void SetLocalPose(Entity entity, const Transform& pose) {
    if (LocalPoseOf(entity) == pose) return;
    const detail::Located located(entity.handle());
    ReportMove(*located.runtime, located.row);
    located.runtime->entities.transforms.Edit(located.row) = pose;
}

/// At least one.
inline int TicksIn(const World& world, double seconds) {
    return std::max(1, static_cast<int>(std::lround(seconds * world.project().settings().tick_rate)));
}

}  // namespace tickwork::net
