#pragma once

#include "world/modules.h"

namespace tickwork::state {

/// Follows a world's frames for as long as it exists.
class Observer : public detail::FrameObserver {
public:
    explicit Observer(World& world) : world_(world) {
        detail::RequireBetweenFrames(world, "Starting to follow a world's frames");
        detail::AddObserver(world, *this);
    }
    Observer(const Observer&) = delete;
    Observer& operator=(const Observer&) = delete;
    virtual ~Observer() { detail::RemoveObserver(world_, *this); }

protected:
    World& world_;  // NOLINT(readability-identifier-naming): only for subclasses
};

}  // namespace tickwork::state
