// Many worlds of the race, a frame at a time as an agent would step them: from C++, and from step_worlds.py.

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

struct SteppedRaces {
    double seconds = 0;
    std::uint64_t last_hash = 0;
};

SteppedRaces StepRacesFromCpp() {
    const Project project = LoadProject(kRaceFolder, StandardTypes());
    std::vector<std::unique_ptr<World>> worlds;
    for (int i = 0; i < kRaceWorlds; ++i) worlds.push_back(std::make_unique<World>(project));
    const auto run = [&] {
        for (int frame = 0; frame < kRaceFrames; ++frame) {
            for (const auto& world : worlds) world->RunFrame(FrameLength(world->frame(), 60));
        }
    };
    run();
    return {SecondsFor(run), StateHash(*worlds.back())};
}

/// With 0 threads it calls `World.step` in a loop, and otherwise `step_all`.
Timing StepRacesFromPython(int threads) {
    return [threads, expected = StepRacesFromCpp().last_hash] {
        const test::Outcome outcome = test::Process({"env", "PYTHONPATH=" TICKWORK_PYTHON_PATH, TICKWORK_PYTHON,
                                                     "bench/step_worlds.py", kRaceFolder, std::to_string(kRaceWorlds),
                                                     std::to_string(kRaceFrames), std::to_string(threads)},
                                                    TICKWORK_SOURCE_DIR)
                                          .Wait();
        SteppedRaces stepped;
        std::istringstream(outcome.out) >> stepped.seconds >> stepped.last_hash;
        if (stepped.last_hash != expected) Fail("Python did not do the same work:\n{}{}", outcome.out, outcome.err);
        return stepped.seconds;
    };
}

}  // namespace

void AddPythonRows() {
    const Timing from_cpp = [] { return StepRacesFromCpp().seconds; };
    Measure("python: step_all of 64 worlds / C++", AtMost(1.2), "x",
            [from_cpp] { return RatioOf(StepRacesFromPython(1), from_cpp); });
    Measure("python: World.step of 64 worlds / C++", AtMost(1.2), "x",
            [from_cpp] { return RatioOf(StepRacesFromPython(0), from_cpp); });
    Measure("python: step_all, 2 threads faster than 1", AtLeast(1.7), "x",
            [] { return RatioOf(StepRacesFromPython(1), StepRacesFromPython(2)); });
}

}  // namespace tickwork::bench
