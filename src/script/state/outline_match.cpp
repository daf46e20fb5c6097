#include "script/state/outline_match.h"

#include <algorithm>
#include <cassert>
#include <ranges>
#include <vector>

namespace tickwork::script {
namespace {

using Statement = Outline::Statement;

/// Keeps a load quick. It allows two functions of 2,000 statements each.
constexpr std::size_t kMostComparisons = 4'000'000;

int Likeness(Statement a, Statement b) {
    if (a.text == b.text) return 2;
    return a.waits != 0 && a.waits == b.waits ? 1 : 0;
}

/// For each count from 0, the score of the best alignment of all of `these` with that many of `those`.
template <class Statements>
std::vector<int> BestScores(const Statements& these, const Statements& those) {
    std::vector<int> best(those.size() + 1);
    for (const Statement statement : these) {
        int diagonal = 0;
        auto cell = best.begin();
        for (const Statement other : those) {
            const int left = *cell++;
            diagonal = std::exchange(*cell, std::max({left, *cell, diagonal + Likeness(statement, other)}));
        }
    }
    return best;
}

/// The start of a function and its end count as neighbours too.
bool KeepsANeighbour(std::span<const Statement> before, std::size_t from, std::span<const Statement> after,
                     std::size_t to) {
    const auto text_at = [](std::span<const Statement> outline, std::size_t index) {
        return index < outline.size() ? std::optional(outline[index].text) : std::nullopt;
    };
    return text_at(before, from - 1) == text_at(after, to - 1) || text_at(before, from + 1) == text_at(after, to + 1);
}

}  // namespace

std::optional<std::size_t> FindStatement(std::span<const Statement> before, std::size_t index,
                                         std::span<const Statement> after) {
    assert(index < before.size());
    if (std::ranges::equal(before, after, {}, &Statement::text, &Statement::text)) return index;
    if (before.size() * after.size() > kMostComparisons) return std::nullopt;
    const std::vector<int> above = BestScores(before.first(index), after);
    std::vector<int> below = BestScores(std::views::reverse(before.subspan(index + 1)), std::views::reverse(after));
    std::ranges::reverse(below);

    int best = 0;  // At first, of the alignments that leave the statement out.
    for (std::size_t cut = 0; cut <= after.size(); ++cut) best = std::max(best, above[cut] + below[cut]);
    std::optional<std::size_t> found;
    for (std::size_t to = 0; to < after.size(); ++to) {
        const int likeness = Likeness(before[index], after[to]);
        const int score = above[to] + likeness + below[to + 1];
        if (likeness == 0 || score < best) continue;
        found = score > best ? std::optional(to) : std::nullopt;
        best = score;
    }
    const bool is_sure =
        found && (before[index].text == after[*found].text || KeepsANeighbour(before, index, after, *found));
    return is_sure ? found : std::nullopt;
}

}  // namespace tickwork::script
