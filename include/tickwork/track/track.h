#pragma once

#include "tickwork/world/registry.h"

namespace tickwork {

namespace detail {
class LineSystem;
}

/// A rectangle centred on its entity, across local X and Y, that reports the LineTrackers which pass through it.
class TriggerLine {
public:
    int number = 0;    ///< The game's own; it comes back in each LineCrossing.
    float width = 10;  ///< Metres, before the entity's scale.
    float height = 4;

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

/// After each tick, has the straight path of its entity's origin tested against the trigger lines.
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
