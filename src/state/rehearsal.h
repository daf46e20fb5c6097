#pragma once

#include "tickwork/state/prefs.h"
#include "tickwork/state/saves.h"
#include "world/modules.h"

namespace tickwork::state {

/// Save slots and options are the only ways in which the disk and the calendar reach a run. A recording notes what they
/// gave, and a replay or a twin is given the same and leaves the disk alone. In a world without AddState all of this
/// does nothing.
struct Rehearsal {
    /// And options.
    static bool HasSlots(const World& world);

    /// The *surroundings* are all that a run could learn of them just now: a map of `slots` and `prefs`.
    static Value SurroundingsOf(World& world);
    /// The same before the run changed any.
    static Value FirstSurroundingsOf(World& world);
    /// A number that changes when the host replaces the world's state or changes an option between frames.
    static std::uint64_t Revision(World& world);
    static bool IsOn(World& world);

    /// The *intake* of the last frame is the date that it saved with and the save that it loaded, as bytes. Most frames
    /// have none.
    static std::string IntakeOf(World& world);
    /// The save in an intake, or nothing.
    static std::string_view SaveIn(std::string_view intake);
    /// The slots that the last frame saved to, on the disk or not.
    static std::vector<std::string> SavedBy(World& world);

    /// Other keys of the map are passed over, and null stands for no slot and no option. Throws Error if it is damaged.
    static void Begin(World& world, const Value& surroundings);
    /// What the next frame is to take in, if it asks.
    static void Supply(World& world, std::string_view intake);
    /// For a run that may save and load at other moments than the recorded one did. What it saves stays in memory, and
    /// `stand_in` gives the bytes of any other slot.
    static void Improvise(World& world, std::function<std::string()> stand_in);

private:
    static Value Describe(const Saves::Index& slots, const Prefs::Entries& prefs);
};

}  // namespace tickwork::state
