#pragma once

// What the modules that register components have in common.

#include <algorithm>
#include <functional>

#include "tickwork/world/shown.h"
#include "tickwork/world/world.h"

namespace tickwork {

/// Seconds.
inline float TickLength(const World& world) { return static_cast<float>(1.0 / world.project().settings().tick_rate); }

/// A host's fraction of a tick, held between 0 and 1. A NaN gives 1.
inline float ClampedFraction(float fraction) { return fraction < 1 ? std::max(fraction, 0.F) : 1; }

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
