#pragma once

// What the targets share. Any input may be refused with an Error; everything else that goes wrong is a fault.

#include <string_view>

#include "entry.h"
#include "tickwork/content/load.h"
#include "tickwork/standard/standard.h"
#include "tickwork/world/world.h"

namespace tickwork::fuzz {

inline const Registry& Types() {
    static const Registry types = StandardTypes();
    return types;
}

inline const Project& Yard() {
    static const Project project = LoadProject(TICKWORK_SOURCE_DIR "/tests/state/fixtures/yard", Types());
    return project;
}

inline WorldOptions Silent(Start start) {
    return {.start = start, .print = [](std::string_view) {}, .report = [](const Diagnostic&) {}};
}

inline void RunSomeFrames(World& world) {
    for (int i = 0; i < 3; ++i) world.RunFrame(FrameLength(0, 60));
}

/// Returns whether `action` was refused.
template <class Action>
bool Refuses(Action action) {
    try {
        action();
        return false;
    } catch (const Error&) {
        return true;
    }
}

}  // namespace tickwork::fuzz
