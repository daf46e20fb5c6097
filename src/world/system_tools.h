#pragma once

// What the modules that register components have in common.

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
