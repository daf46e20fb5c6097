#include "harness.h"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <string_view>
#include <utility>
#include <vector>

#include <benchmark/benchmark.h>
#include <fmt/core.h>

namespace tickwork::bench {
namespace {

constexpr double kLongStep = 2;  // Seconds. Work that takes longer gets fewer turns.

struct Result {
    std::string work;
    Target target;
    std::string unit;
    double figure = 0;
    std::string detail;

    [[nodiscard]] bool met() const {
        return target.kind == Target::Kind::AtMost ? figure <= target.value : figure >= target.value;
    }
};

struct Table {
    bool quick = false;
    std::vector<Result> results;
};

Table& TheTable() {
    static Table table;
    return table;
}

/// Several steps in a row, so that each side runs with its own data in the caches.
double BestOfTurn(const Step& step) {
    constexpr double kTurnSeconds = 0.06;
    double best = INFINITY;
    for (double spent = 0; spent < kTurnSeconds;) {
        const double seconds = SecondsFor(step);
        best = std::min(best, seconds);
        spent += seconds;
    }
    return best;
}

std::string TimeText(double seconds) {
    if (seconds < 1e-6) return fmt::format("{:.3g} ns", seconds * 1e9);
    return seconds < 1e-3 ? fmt::format("{:.3g} us", seconds * 1e6) : fmt::format("{:.4g} ms", seconds * 1e3);
}

void PrintTable(const std::vector<Result>& results) {
    std::size_t width = 0;
    for (const Result& result : results) width = std::max(width, result.work.size());
    fmt::print("\n{:<{}}  {:>10}  {:<19} {:<6} {}\n", "work", width, "measured", "target", "", "Tickwork / peer");
    for (const Result& result : results) {
        const char* bound = result.target.kind == Target::Kind::AtMost ? "at most" : "at least";
        fmt::print("{:<{}}  {:>10}  {:<19} {:<6} {}\n", result.work, width,
                   fmt::format("{:.3g}{}", result.figure, result.unit),
                   fmt::format("{} {}{}", bound, result.target.value, result.unit), result.met() ? "met" : "SHORT",
                   result.detail);
    }
}

}  // namespace

bool Quick() { return TheTable().quick; }

double SecondsFor(const Step& step) {
    const auto start = std::chrono::steady_clock::now();
    step();
    benchmark::ClobberMemory();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

void Compare(const std::string& work, Target target, Side ours, Side peer) {
    const auto run = [work, target, ours = std::move(ours), peer = std::move(peer)](benchmark::State& state) {
        const Step our_step = ours.prepare();
        const Step peer_step = peer.prepare();
        double our_best = INFINITY;
        double peer_best = INFINITY;
        for ([[maybe_unused]] auto round : state) {
            for (int turn = 0; turn < (Quick() ? 2 : 10) && (turn < 3 || peer_best < kLongStep); ++turn) {
                our_best = std::min(our_best, BestOfTurn(our_step));
                peer_best = std::min(peer_best, BestOfTurn(peer_step));
            }
            state.SetIterationTime(our_best);
        }
        const double ratio = target.kind == Target::Kind::AtMost ? our_best / peer_best : peer_best / our_best;
        state.counters["ratio"] = ratio;
        TheTable().results.push_back(
            {work, target, "x", ratio, TimeText(our_best / ours.items) + " / " + TimeText(peer_best / peer.items)});
    };
    benchmark::RegisterBenchmark(work.c_str(), run)->Iterations(1)->UseManualTime()->Unit(benchmark::kMillisecond);
}

void Measure(const std::string& work, Target target, const std::string& unit, std::function<double()> figure) {
    const auto run = [work, target, unit, figure = std::move(figure)](benchmark::State& state) {
        for ([[maybe_unused]] auto round : state) TheTable().results.push_back({work, target, unit, figure(), ""});
        state.counters["figure"] = TheTable().results.back().figure;
    };
    benchmark::RegisterBenchmark(work.c_str(), run)->Iterations(1)->Unit(benchmark::kMillisecond);
}

void TakeQuickFlag(int& argc, char** argv) {
    const auto kept = static_cast<int>(std::remove(argv, argv + argc, std::string_view("--quick")) - argv);
    TheTable().quick = std::exchange(argc, kept) != kept;
}

double RatioOf(const Timing& ours, const Timing& peer) {
    double our_best = INFINITY;
    double peer_best = INFINITY;
    for (int turn = 0; turn < (Quick() ? 3 : 10); ++turn) {
        our_best = std::min(our_best, ours());
        peer_best = std::min(peer_best, peer());
    }
    fmt::print(stderr, "{:.3g} us / {:.3g} us\n", our_best * 1e6, peer_best * 1e6);
    return our_best / peer_best;
}

int Run(int argc, char** argv) {
    benchmark::Initialize(&argc, argv);
    if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
    benchmark::RunSpecifiedBenchmarks();

    const std::vector<Result>& results = TheTable().results;
    const auto met = static_cast<std::size_t>(std::ranges::count_if(results, &Result::met));
    PrintTable(results);
    fmt::print("{} of {} targets met\n", met, results.size());
    return met == results.size() && met > 0 ? 0 : 1;
}

}  // namespace tickwork::bench
