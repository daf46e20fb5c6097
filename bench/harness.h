#pragma once

// Each row of the table is one Google Benchmark, which times Tickwork and its peer in turns so that both meet the same
// machine. A module adds its rows in a function that main.cpp calls.

#include <cstdint>
#include <functional>
#include <string>

namespace tickwork::bench {

struct Target {
    enum class Kind : std::uint8_t { AtMost, AtLeast };
    Kind kind;
    double value;
};

inline Target AtMost(double value) { return {Target::Kind::AtMost, value}; }
/// For a comparison, how many times faster than the peer.
inline Target AtLeast(double value) { return {Target::Kind::AtLeast, value}; }

/// Does the work once. It owns what it works on.
using Step = std::function<void()>;

struct Side {
    std::function<Step()> prepare;
    double items = 1;  ///< In one step. The times shown are per item; the ratio is per step.
};

/// The best step of each side is compared.
void Compare(const std::string& work, Target target, Side ours, Side peer);

/// For a figure that is no such comparison.
void Measure(const std::string& work, Target target, const std::string& unit, std::function<double()> figure);

void TakeQuickFlag(int& argc, char** argv);
/// Whether this is a `--quick` run, which takes fewer turns of the same work and leaves out what takes minutes.
bool Quick();
double SecondsFor(const Step& step);

/// Does the work some times, and gives the seconds of the part that counts.
using Timing = std::function<double()>;
/// The ratio of the best of several turns.
double RatioOf(const Timing& ours, const Timing& peer);

/// Through malloc, and so through `new` too.
std::size_t HeapBytesInUse();
std::size_t AllocationsSoFar();
/// The most that the heap grew while `step` ran.
std::size_t PeakHeapGrowth(const Step& step);

/// Runs the rows, prints the table and returns the exit status.
int Run(int argc, char** argv);

}  // namespace tickwork::bench
