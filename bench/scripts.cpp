// The workloads of scripts/: native code beside LuaJIT, and the interpreter beside AngelScript. Each NAME.as and
// NAME.lua do the same work, and both sides of a row must print the same.

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>

#include <fmt/core.h>
#include <sys/resource.h>

#include "angelscript_game.h"
#include "base/files.h"
#include "harness.h"
#include "rows.h"
#include "scenery.h"
#include "support/process.h"
#include "tickwork/standard/standard.h"

namespace tickwork::bench {
namespace {

constexpr std::array kScripts{"flood", "movers", "steering", "life", "effects", "trees", "words", "stock"};

std::string PathOf(std::string_view name, std::string_view extension) {
    return fmt::format("{}/bench/scripts/{}.{}", TICKWORK_SOURCE_DIR, name, extension);
}

double ProcessorSeconds(int whose) {
    rusage usage{};
    getrusage(whose, &usage);
    const auto seconds = [](const timeval& time) {
        return static_cast<double>(time.tv_sec) + (static_cast<double>(time.tv_usec) / 1e6);
    };
    return seconds(usage.ru_utime) + seconds(usage.ru_stime);
}

struct Lap {
    double seconds = 0;  ///< Of processor time, for a frame after the first.
    std::string printed;
};

double SecondsPerFrame(int frames, const Step& frame) {
    frame();
    const double start = ProcessorSeconds(RUSAGE_SELF);
    for (int i = 1; i < frames; ++i) frame();
    return (ProcessorSeconds(RUSAGE_SELF) - start) / (frames - 1);
}

Lap UnderTickwork(std::string_view name, int frames, bool interprets) {
    const Project project = ProjectOf(StandardTypes(), {{"scripts/main.as", ReadText(PathOf(name, "as"))},
                                                        {"prefabs/empty.yaml", "components: {}"},
                                                        {"scenes/main.yaml", "entities: [{components: {Main: }}]"}});
    Lap lap;
    std::optional<World> world;
    world.emplace(project,
                  WorldOptions{.print = [&](std::string_view line) { lap.printed += fmt::format("{}\n", line); },
                               .interpret_scripts = interprets});
    lap.seconds = SecondsPerFrame(frames, [&] { world->RunFrame(FrameLength(0, 60)); });
    world.reset();
    return lap;
}

Lap UnderAngelScript(std::string_view name, int frames) {
    AngelScriptGame game(ReadText(PathOf(name, "as")));
    return {SecondsPerFrame(frames, [&] { game.Frame(); }), game.Finish()};
}

/// A whole process, less one that runs a single frame.
Lap UnderLuaJit(std::string_view name, int frames) {
    const auto run = [&](int count) {
        const double start = ProcessorSeconds(RUSAGE_CHILDREN);
        std::string printed = test::Process({"luajit", PathOf(name, "lua"), std::to_string(count)}, ".").Wait().out;
        return Lap{ProcessorSeconds(RUSAGE_CHILDREN) - start, std::move(printed)};
    };
    Lap lap = run(frames);
    lap.seconds = (lap.seconds - run(1).seconds) / (frames - 1);
    return lap;
}

/// The best of a few turns of each side.
double RatioOf(std::string_view name, const std::function<Lap()>& ours, const std::function<Lap()>& peer) {
    double our_best = INFINITY;
    double peer_best = INFINITY;
    for (int turn = 0; turn < (Quick() ? 1 : 5); ++turn) {
        const std::array laps{ours(), peer()};
        if (laps[0].printed != laps[1].printed || laps[0].printed.empty())
            Fail("{}: Tickwork printed '{}', and its peer '{}'", name, laps[0].printed, laps[1].printed);
        our_best = std::min(our_best, laps[0].seconds);
        peer_best = std::min(peer_best, laps[1].seconds);
    }
    fmt::print("{}: {:.0f} us a frame, and the peer {:.0f} us\n", name, our_best * 1e6, peer_best * 1e6);
    return our_best / peer_best;
}

double NativeRatio(std::string_view name) {
    constexpr int kFrames = 600;
    return RatioOf(
        name, [&] { return UnderTickwork(name, kFrames, false); }, [&] { return UnderLuaJit(name, kFrames); });
}

double InterpreterRatio(std::string_view name) {
    constexpr int kFrames = 30;
    return RatioOf(
        name, [&] { return UnderTickwork(name, kFrames, true); }, [&] { return UnderAngelScript(name, kFrames); });
}

}  // namespace

void AddScriptRows() {
    // The row for the mean uses what the rows before it have measured.
    const auto known = std::make_shared<std::map<std::string_view, double>>();
    const auto ratio = [known](std::string_view name) {
        if (!known->contains(name)) (*known)[name] = NativeRatio(name);
        return known->at(name);
    };
    for (const char* name : kScripts)
        Measure(fmt::format("scripts: {} / LuaJIT", name), AtMost(2.5), "x", [=] { return ratio(name); });
    Measure("scripts: geometric mean / LuaJIT", AtMost(1.2), "x", [=] {
        double product = 1;
        for (const char* name : kScripts) product *= ratio(name);
        return std::pow(product, 1.0 / kScripts.size());
    });
    for (const char* name : kScripts)
        Measure(fmt::format("scripts: {} interpreted / AngelScript", name), AtMost(0.5), "x",
                [=] { return InterpreterRatio(name); });
}

}  // namespace tickwork::bench
