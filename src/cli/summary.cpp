#include "cli/summary.h"

#include <algorithm>

#include <fmt/core.h>

#include "cli/trace.h"
#include "tickwork/world/world.h"

namespace tickwork::cli {

void SummariseRun(const World& world, std::int64_t frames, double seconds, Console& console) {
    console.Tell(fmt::format("ran {} in {:.3f} s, to {:.3f} s of game time and tick {}", Counted(frames, "frame"),
                             seconds, world.time(), world.tick()));
    if (world.lost_time() > 0) {
        console.Tell(fmt::format("lost {:.3f} s in frames longer than max_frame_time", world.lost_time()));
    }
}

void SummariseErrors(const World& world, Console& console) {
    if (world.errors().empty()) return;
    console.Tell(Counted(world.errors().size(), "distinct error") + ":");
    for (const auto& [diagnostic, count] : world.errors()) {
        const Place& place = diagnostic.place;
        console.Tell(fmt::format("  {}: {}{}", Counted(count, "time"), diagnostic.message,
                                 place.file.empty() ? "" : fmt::format(" ({}, line {})", place.file, place.line)));
    }
}

void SummariseTrace(const Trace& trace, Console& console) {
    constexpr std::size_t kListed = 5;
    if (trace.full()) {
        console.Report({.message = fmt::format("the trace stops at its limit of {} MiB", Trace::kMostBytes >> 20U),
                        .severity = Severity::Warning});
    }
    std::vector<TypeCost> costs = trace.Costs();
    costs.resize(std::min(costs.size(), kListed));
    if (!costs.empty()) console.Tell("costliest component types:");
    for (const TypeCost& cost : costs) {
        console.Tell(fmt::format("  {:10.3f} ms  {} ({})", std::chrono::duration<double, std::milli>(cost.time).count(),
                                 cost.type, Counted(cost.calls, "call")));
    }
}

}  // namespace tickwork::cli
