#pragma once

// What a run is heading for, besides its breakpoints.

#include <optional>
#include <variant>

#include "debug/moment.h"
#include "script/syntax/source.h"
#include "tickwork/debug/debugger.h"

namespace tickwork::debug {

/// Nothing but breakpoints.
struct RunOn {};

/// The next statement, or failing that the start of a frame.
struct Interrupt {
    Stop::Reason reason = Stop::Reason::Pause;
    int frames_left = 0;  ///< How many frames may start first. If negative, any number.
};

/// A new line in or around the call that the step began in.
struct Step {
    Motion::Kind kind = Motion::Kind::StepIn;
    Moment start = 0;
    std::uint64_t task = 0;
    std::size_t depth = 0;  ///< Of the call within its task, or without one on the whole stack.
    std::size_t level = 0;
    /// Where the call's function is declared. A call that has waited is entered anew, so it is known by this.
    script::Position function;
};

/// A moment of the past. Breakpoints on the way do not count.
struct Seek {
    Moment target = 0;
    Stop stop;
};

/// The last hit of a breakpoint before `origin`. The past is run a stretch at a time, the latest first.
struct Search {
    Moment origin = 0;
    Moment end = 0;  ///< Of the stretch under way.
    /// With one, it looks for the last line at which that step could have begun, and not for a breakpoint.
    std::optional<Step> step;
    bool is_stretch_done = false;
    std::optional<Seek> found;
};

using Goal = std::variant<RunOn, Interrupt, Step, Seek, Search>;

[[nodiscard]] inline bool IsBackwards(const Goal& goal) {
    return std::holds_alternative<Seek>(goal) || std::holds_alternative<Search>(goal);
}

}  // namespace tickwork::debug
