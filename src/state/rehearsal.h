#pragma once

#include "tickwork/state/saves.h"
#include "world/modules.h"

namespace tickwork::state {

/// Save slots are the one way in which the disk reaches a run. A recording notes what they gave, and a replay or a
/// twin is given the same. In a world without Saves all of this does nothing.
struct Rehearsal {
    static Saves* SavesOf(World& world);

    static Value::List SlotsOf(World& world);
    /// The save that the last frame loaded, or nothing.
    static std::string LoadedBy(World& world);
    /// The slots that the last frame saved to, on the disk or not.
    static std::vector<std::string> SavedBy(World& world);

    static void Begin(World& world, const Value::List& slots);
    /// What the next frame is to load, if it asks.
    static void Supply(World& world, std::string bytes);
    /// For a run that may save and load at other moments than the recorded one did. What it saves stays in memory, and
    /// `stand_in` gives the bytes of any other slot.
    static void Improvise(World& world, std::function<std::string()> stand_in);
};

}  // namespace tickwork::state
