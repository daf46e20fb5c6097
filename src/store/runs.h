#pragma once

// Sets of array indices.

#include <cstdint>
#include <span>
#include <vector>

namespace tickwork::store {

/// Neighbouring items of an array.
struct Run {
    std::uint32_t first = 0;
    std::uint32_t end = 0;

    [[nodiscard]] std::uint32_t size() const { return end - first; }
    bool operator==(const Run&) const = default;
};

/// In order, none empty, and no two touching.
using Runs = std::vector<Run>;

/// Adds a run that starts no sooner than the last one does.
inline void Append(Runs& runs, Run run) {
    if (run.first >= run.end) return;
    if (runs.empty() || runs.back().end < run.first) {
        runs.push_back(run);
    } else if (runs.back().end < run.end) {
        runs.back().end = run.end;
    }
}

[[nodiscard]] std::uint32_t CountOf(std::span<const Run> runs);

// `scratch` is only memory to work in, so that these allocate nothing once it is large enough.
void Unite(Runs& runs, std::span<const Run> more, Runs& scratch);
void Subtract(Runs& runs, std::span<const Run> less, Runs& scratch);
/// Drops the indices from `size` on.
void Clip(Runs& runs, std::uint32_t size);

template <class Visit>
void ForEachIndex(std::span<const Run> runs, Visit visit) {
    for (const Run run : runs) {
        for (std::uint32_t index = run.first; index < run.end; ++index) visit(index);
    }
}

}  // namespace tickwork::store
