#pragma once

// What the targets share. Any input may be refused with an Error; everything else that goes wrong is a fault.

#include <cstdint>
#include <string_view>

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

/// Each target defines it.
void Try(std::string_view input);

}  // namespace tickwork::fuzz

// NOLINTNEXTLINE(readability-identifier-naming,misc-definitions-in-headers): a program has one target
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    tickwork::fuzz::Try({reinterpret_cast<const char*>(data), size});
    return 0;
}
