#include "base/text.h"

#include <algorithm>
#include <numeric>

#include <fmt/core.h>

namespace tickwork {
namespace {

char Lower(char letter) { return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter; }

}  // namespace

std::size_t EditDistance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> two_back(b.size() + 1);
    std::vector<std::size_t> previous(b.size() + 1);
    std::vector<std::size_t> current(b.size() + 1);
    std::iota(current.begin(), current.end(), 0);
    const auto same = [&](std::size_t i, std::size_t j) { return Lower(a[i - 1]) == Lower(b[j - 1]); };
    for (std::size_t i = 1; i <= a.size(); ++i) {
        two_back.swap(previous);
        previous.swap(current);
        current[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            current[j] = std::min({previous[j] + 1, current[j - 1] + 1, previous[j - 1] + (same(i, j) ? 0 : 1)});
            if (i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j)) {
                current[j] = std::min(current[j], two_back[j - 2] + 1);
            }
        }
    }
    return current.back();
}

std::string Suggest(std::string_view word, const std::vector<std::string_view>& candidates) {
    const std::size_t reach = std::max<std::size_t>(2, word.size() / 3);
    std::string_view best;
    std::size_t best_distance = reach + 1;
    for (const std::string_view candidate : candidates) {
        if (candidate.size() > word.size() + reach || word.size() > candidate.size() + reach) continue;
        const std::size_t distance = EditDistance(word, candidate);
        if (distance < best_distance || (distance == best_distance && candidate < best)) {
            best = candidate;
            best_distance = distance;
        }
    }
    if (best_distance > reach || best == word) return {};
    return fmt::format("; did you mean '{}'?{}", best, best_distance == 0 ? " Names are case-sensitive" : "");
}

std::string LowerCase(std::string text) {
    for (char& letter : text) letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter | ' ') : letter;
    return text;
}

std::vector<std::string_view> Split(std::string_view text, char separator) {
    std::vector<std::string_view> pieces;
    for (std::size_t end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
        pieces.push_back(text.substr(0, end));
        text.remove_prefix(end + 1);
    }
    pieces.push_back(text);
    return pieces;
}

std::string_view LineOf(std::string_view text, int number) {
    if (number < 1) return {};
    for (; number > 1; --number) {
        const std::size_t end = text.find('\n');
        if (end == std::string_view::npos) return {};
        text.remove_prefix(end + 1);
    }
    return text.substr(0, text.find_first_of("\r\n"));
}

}  // namespace tickwork
