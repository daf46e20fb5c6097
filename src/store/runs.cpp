#include "store/runs.h"

#include <algorithm>

namespace tickwork::store {

std::uint32_t CountOf(std::span<const Run> runs) {
    std::uint32_t count = 0;
    for (const Run run : runs) count += run.size();
    return count;
}

void Unite(Runs& runs, std::span<const Run> more, Runs& scratch) {
    if (more.empty() || std::ranges::equal(runs, more)) return;
    scratch.clear();
    auto other = more.begin();
    for (const Run run : runs) {
        for (; other != more.end() && other->first < run.first; ++other) Append(scratch, *other);
        Append(scratch, run);
    }
    for (; other != more.end(); ++other) Append(scratch, *other);
    runs.assign(scratch.begin(), scratch.end());
}

void Subtract(Runs& runs, std::span<const Run> less, Runs& scratch) {
    if (std::ranges::equal(runs, less)) return runs.clear();
    scratch.clear();
    auto other = less.begin();
    for (Run run : runs) {
        while (other != less.end() && other->end <= run.first) ++other;
        for (auto hole = other; hole != less.end() && hole->first < run.end; ++hole) {
            Append(scratch, {run.first, hole->first});
            run.first = hole->end;
        }
        Append(scratch, run);
    }
    runs.assign(scratch.begin(), scratch.end());
}

void Clip(Runs& runs, std::uint32_t size) {
    while (!runs.empty() && runs.back().first >= size) runs.pop_back();
    if (!runs.empty()) runs.back().end = std::min(runs.back().end, size);
}

}  // namespace tickwork::store
