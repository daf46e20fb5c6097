#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace tickwork {

/// Insertions, deletions, substitutions and swaps of neighbours between two words, ignoring ASCII case.
std::size_t EditDistance(std::string_view a, std::string_view b);

/// The end of an "unknown name" message: `; did you mean 'X'?`, or nothing when no candidate is close.
std::string Suggest(std::string_view word, const std::vector<std::string_view>& candidates);

/// Suggest() over any range, with `name` giving each item's name.
template <class Range, class Name>
std::string Suggest(std::string_view word, const Range& range, Name name) {
    std::vector<std::string_view> candidates;
    for (const auto& item : range) candidates.emplace_back(name(item));
    return Suggest(word, candidates);
}

/// Suggest() over the keys of a map.
template <class Map>
std::string SuggestKey(std::string_view word, const Map& map) {
    return Suggest(word, map, [](const auto& entry) -> std::string_view { return entry.first; });
}

/// For ASCII letters, whatever the locale.
std::string LowerCase(std::string text);

/// The pieces between separators, empty ones included.
std::vector<std::string_view> Split(std::string_view text, char separator);

/// Line `number` (from 1) without its line end, or nothing past the last.
std::string_view LineOf(std::string_view text, int number);

}  // namespace tickwork
