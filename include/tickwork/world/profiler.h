#pragma once

#include <string_view>

#include "tickwork/world/component.h"

namespace tickwork {

/// A stretch of a frame: a phase, or one callback of one component.
struct Span {
    std::string_view name;       ///< "Frame", "Tick", "OnUpdate", "Timer", ...
    const Type* type = nullptr;  ///< Set for a callback, and for the whole loop of a batched type.
    Component component;         ///< Set for a callback.
};

/// Hears of spans as they nest, on the thread that runs the world. It must not change the world.
class Profiler {
public:
    virtual void Begin(const Span& span) = 0;
    virtual void End() = 0;

protected:
    ~Profiler() = default;
};

}  // namespace tickwork
