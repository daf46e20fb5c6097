#pragma once

// What the modules that register components have in common.

#include <functional>

#include "tickwork/world/world.h"

namespace tickwork {

/// Seconds.
inline float TickLength(const World& world) { return static_cast<float>(1.0 / world.project().settings().tick_rate); }

/// Calls `visit(Self, T&)` on each active T in entity order. What it throws is an error of that component alone.
template <class T, class Visit>
void ForEachActive(World& world, Visit visit) {
    for (const auto& [self, component] : world.View<T>()) {
        try {
            if (self.active()) visit(self, component);
        } catch (...) {
            detail::ReportException(self);
        }
    }
}

namespace detail {
void ForEachShown(const World& world, TypeKey type, const std::function<void(Entity, const void*)>& visit);
/// Has the next snapshot and checksum read the component again.
void MarkWritten(Self self);
}  // namespace detail

/// For a loop over `const T`, which leaves the idle out of the next snapshot: the object of `self`, to write after all.
/// Unlike a Ref it does not tell the type that it was reached.
template <class T>
T& Writable(Self self, const T& object) {
    detail::MarkWritten(self);
    return const_cast<T&>(object);
}

/// For drawing: calls `visit(Entity, const T&)` on each enabled T of an active entity, also in a world that is being
/// edited, in no promised order. Unlike a view it tells no system that the T was reached, so it leaves no trace.
template <class T, class Visit>
void ForEachShown(const World& world, Visit visit) {
    detail::ForEachShown(world, detail::KeyOf<T>(),
                         [&](Entity entity, const void* object) { visit(entity, *static_cast<const T*>(object)); });
}

/// Runs part of a Check, and rejects `field` with the Error that it throws.
template <class Test>
bool Passes(Checker& checker, std::string_view field, Test test) {
    try {
        static_cast<void>(test());
        return true;
    } catch (const Error& error) {
        checker.Reject(field, error.what());
        return false;
    }
}

}  // namespace tickwork
