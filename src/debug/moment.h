#pragma once

#include <cstdint>

namespace tickwork::debug {

/// A point of a run at which the debugger gets control, by its number from 1 on. A run that is repeated comes by the
/// same moments, so this is all that is needed to find one again. 0 is before any.
using Moment = std::uint64_t;

/// How far a run has come.
struct Progress {
    Moment now = 0;
    /// When a callback itself, and not a function that it called, last came to a new line.
    Moment last_outermost_line = 0;
};

}  // namespace tickwork::debug
