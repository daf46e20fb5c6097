#include "cli/worlds.h"

#include "base/fail.h"
#include "tickwork/state/state.h"

namespace tickwork::cli {

WorldOptions OptionsFor(Console& console, std::optional<std::int64_t> threads) {
    constexpr std::int64_t kMostThreads = 1024;
    if (threads && (*threads < 1 || *threads > kMostThreads))
        Fail("--threads must be from 1 to {}, not {}", kMostThreads, *threads);
    return {.threads = static_cast<int>(threads.value_or(1)),
            .print = [&console](std::string_view line) { console.Print(line); },
            .report = [&console](const Diagnostic& diagnostic) { console.Report(diagnostic); },
            .progress =
                [&console](std::string_view task, double fraction) {
                    if (console.WantsProgress()) console.ShowProgress(fmt::format("{} {:3.0f}%", task, 100 * fraction));
                }};
}

void SuspendRun(World& world, const std::string& file) {
    try {
        Save(world, file);
    } catch (const Error&) {
        world.Abandon();
        throw;
    }
    world.Abandon();
}

}  // namespace tickwork::cli
