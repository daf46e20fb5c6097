#pragma once

#include "tickwork/world/registry.h"

namespace tickwork {

namespace detail {
class LineSystem;
}

/// A gate, such as a finish line, that reports each LineTracker that passes through it, at any speed and without
/// physics. It is a rectangle that is centred on its entity and spans the local X and Y axes. A crossing calls
/// OnTriggerLine on the tracked entity, then on the line's entity, and then on the services.
class TriggerLine {
public:
    int number = 0;    ///< A number of the game's choice, which comes back in each LineCrossing.
    float width = 10;  ///< Metres along local X, before the entity's scale.
    float height = 4;  ///< Metres along local Y, before the entity's scale.

    void OnActivate(Self self);
    void OnDeactivate(Self self);
    void OnTransformReset(Self self);

private:
    friend class detail::LineSystem;

    // As it was when the last tick ended.
    float last_width_ = 0;
    float last_height_ = 0;
    vec3 last_position_{0};
    quat last_rotation_{1, 0, 0, 0};
    vec3 last_scale_{1};
};

/// Makes trigger lines notice its entity. After each tick, the straight path that the entity's origin took since the
/// tick before is tested against them. A teleport crosses no line.
class LineTracker {
public:
    void OnActivate(Self self);
    void OnTransformReset(Self self);

private:
    friend class detail::LineSystem;

    vec3 last_position_{0};
};

/// Registers TriggerLine, LineTracker and the system that calls OnTriggerLine. StandardTypes() has them already.
void AddTriggerLines(Registry& types);

}  // namespace tickwork
