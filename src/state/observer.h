#pragma once

#include "world/runtime.h"

namespace tickwork::state {

/// Follows a world's frames for as long as it exists.
class Observer : public detail::FrameObserver {
public:
    explicit Observer(World& world) : world_(world), runtime_(world.runtime()) {
        runtime_.RequireBetweenFrames("Starting to follow a world's frames");
        runtime_.observers.push_back(this);
    }
    Observer(const Observer&) = delete;
    Observer& operator=(const Observer&) = delete;
    virtual ~Observer() { std::erase(runtime_.observers, this); }

protected:
    World& world_;              // NOLINT(readability-identifier-naming): only for subclasses
    detail::Runtime& runtime_;  // NOLINT(readability-identifier-naming)
};

}  // namespace tickwork::state
