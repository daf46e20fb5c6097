#pragma once

// The lines that close a run.

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>

#include "cli/console.h"

namespace tickwork {
class World;
}

namespace tickwork::cli {

class Trace;

/// `1 scene`, `2 scenes`.
std::string Counted(std::integral auto count, std::string_view noun) {
    return std::to_string(count).append(" ").append(noun).append(count == 1 ? "" : "s");
}

/// `frames` and `seconds`, which are by the wall clock, are those of this invocation.
void SummariseRun(const World& world, std::int64_t frames, double seconds, Console& console);
/// Each error once, with how often it was raised.
void SummariseErrors(const World& world, Console& console);
void SummariseTrace(const Trace& trace, Console& console);

}  // namespace tickwork::cli
