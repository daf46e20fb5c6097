// Many worlds of the race, a frame at a time as an agent would step them: from C++, and from step_worlds.py.

#include <cmath>
#include <numeric>
#include <sstream>

#include "harness.h"
#include "rows.h"
#include "support/process.h"
#include "tickwork/content/load.h"
#include "tickwork/standard/standard.h"
#include "tickwork/state/state.h"

namespace tickwork::bench {
namespace {

constexpr int kRaceWorlds = 64;
constexpr int kRaceFrames = 60;  ///< So many warm up, and so many more are timed.
constexpr const char* kRaceFolder = TICKWORK_SOURCE_DIR "/examples/race";
constexpr const char* kPythonPath = "PYTHONPATH=" TICKWORK_PYTHON_PATH;

struct SteppedRaces {
    std::vector<double> seconds = std::vector<double>(kRaceFrames);  ///< Of each frame of all the worlds.
    std::uint64_t last_hash = 0;
};

/// The sum of each frame's best time in the runs so far. A whole run is too long to escape the machine's hiccups.
Timing BestFramesOf(std::function<SteppedRaces()> run) {
    const auto best = std::make_shared<std::vector<double>>(kRaceFrames, INFINITY);
    return [run = std::move(run), best] {
        std::ranges::transform(*best, run().seconds, best->begin(), std::ranges::min);
        return std::reduce(best->begin(), best->end());
    };
}

SteppedRaces StepRacesFromCpp() {
    const Project project = LoadProject(kRaceFolder, StandardTypes());
    std::vector<std::unique_ptr<World>> worlds;
    for (int i = 0; i < kRaceWorlds; ++i) worlds.push_back(std::make_unique<World>(project));
    SteppedRaces stepped;
    for (int frame = 0; frame < 2 * kRaceFrames; ++frame) {
        stepped.seconds[frame % kRaceFrames] = SecondsFor([&] {
            for (const auto& world : worlds) world->RunFrame(FrameLength(world->frame(), 60));
        });
    }
    stepped.last_hash = StateHash(*worlds.back());
    return stepped;
}

/// With 0 threads it calls `World.step` in a loop, and otherwise `step_all`.
Timing StepRacesFromPython(int threads) {
    return BestFramesOf([threads, expected = StepRacesFromCpp().last_hash] {
        const test::Outcome outcome =
            test::Process({"env", kPythonPath, TICKWORK_PYTHON, "bench/step_worlds.py", kRaceFolder,
                           std::to_string(kRaceWorlds), std::to_string(kRaceFrames), std::to_string(threads)},
                          TICKWORK_SOURCE_DIR)
                .Wait();
        SteppedRaces stepped;
        std::istringstream printed(outcome.out);
        for (double& seconds : stepped.seconds) printed >> seconds;
        printed >> stepped.last_hash;
        if (stepped.last_hash != expected) Fail("Python did not do the same work:\n{}{}", outcome.out, outcome.err);
        return stepped;
    });
}

}  // namespace

void AddPythonRows() {
    Measure("python: step_all of 64 worlds / C++", AtMost(1.2), "x",
            [] { return RatioOf(StepRacesFromPython(1), BestFramesOf(StepRacesFromCpp)); });
    Measure("python: World.step of 64 worlds / C++", AtMost(1.2), "x",
            [] { return RatioOf(StepRacesFromPython(0), BestFramesOf(StepRacesFromCpp)); });
    Measure("python: step_all, 2 threads faster than 1", AtLeast(1.7), "x",
            [] { return RatioOf(StepRacesFromPython(1), StepRacesFromPython(2)); });
}

}  // namespace tickwork::bench
