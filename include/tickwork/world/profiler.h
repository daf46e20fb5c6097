#pragma once

#include <string_view>

#include "tickwork/world/component.h"

namespace tickwork {

/// A part of a frame that a Profiler is told about: either a phase, or one callback of one component.
struct Span {
    std::string_view name;       ///< Such as "Frame", "Tick", "OnUpdate" or "Timer".
    const Type* type = nullptr;  ///< The component's type, for a callback or a batched type's whole loop.
    Component component;         ///< The component, for a callback. Otherwise it is none.
};

/// Derive from this to time a world's frames with a profiler of your own, and pass the object as
/// WorldOptions::profiler. It is called on the thread that runs the world, and must not change the world.
class Profiler {
public:
    /// Is called as a span begins. Spans nest, so this one is inside all those that have not ended yet.
    virtual void Begin(const Span& span) = 0;
    /// Is called as the innermost span ends.
    virtual void End() = 0;

protected:
    ~Profiler() = default;
};

}  // namespace tickwork
