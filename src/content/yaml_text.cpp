#include "content/yaml_text.h"

#include <algorithm>
#include <bit>

#include <fmt/core.h>

#include "content/bounds.h"

namespace tickwork::content {
namespace {

/// The bytes in the character that `text` starts with, or 0 if it is not UTF-8.
std::size_t CharacterLength(std::string_view text) {
    const auto first = static_cast<unsigned char>(text[0]);
    if (first < 0x80U) return 1;
    const auto length = static_cast<std::size_t>(std::countl_one(first));
    if (first < 0xC2U || first > 0xF4U || length > text.size()) return 0;
    for (const char byte : text.substr(1, length - 1)) {
        if (std::countl_one(static_cast<unsigned char>(byte)) != 1) return 0;
    }
    return length;
}

}  // namespace

Flaw TooDeep(std::size_t offset) {
    return {offset, fmt::format("lists and maps nest deeper than the limit of {}", kMostNesting)};
}

std::optional<Flaw> FindUnreadable(std::string_view text) {
    constexpr std::size_t kMostOpenBrackets = 100'000;  // Generous, since those in strings and comments count too.
    std::size_t open = 0;
    for (std::size_t at = 0, length = 0; at < text.size(); at += length) {
        const auto byte = static_cast<unsigned char>(text[at]);
        length = CharacterLength(text.substr(at));
        if (length == 0 || byte == 0) return Flaw{at, "the file is not UTF-8; save it with that encoding"};
        if (byte < ' ' && byte != '\n' && byte != '\t') {
            return Flaw{at, fmt::format("stray control character 0x{:02X}", byte)};
        }
        if ((byte == '[' || byte == '{') && ++open > kMostOpenBrackets) return TooDeep(at);
        if ((byte == ']' || byte == '}') && open > 0) --open;
    }
    return std::nullopt;
}

std::optional<Flaw> FindTab(std::string_view line, std::size_t offset) {
    const std::size_t content = line.find_first_not_of(" \t");
    if (content == std::string_view::npos || line[content] == '#') return std::nullopt;
    const std::size_t tab = line.substr(0, content).find('\t');
    if (tab == std::string_view::npos) return std::nullopt;
    return Flaw{offset + tab, "YAML does not allow a tab in indentation; use spaces"};
}

std::string WithoutIdleTabs(std::string text) {
    for (std::size_t tab = text.find('\t'); tab != std::string::npos;) {
        const std::size_t before = text.find_last_not_of(' ', tab == 0 ? 0 : tab - 1);
        const std::size_t end = std::min(text.find_first_not_of(" \t", tab), text.size());
        const bool starts_line = tab == 0 || before == std::string::npos || text[before] == '\n';
        const bool is_blank = end == text.size() || text[end] == '\n';
        // After spaces, a `#` may be the text of a block scalar.
        const bool is_comment = text[end] == '#' && (tab == 0 || before == tab - 1);
        if (starts_line && (is_blank || is_comment)) text.replace(tab, end - tab, end - tab, ' ');
        tab = text.find('\t', end);
    }
    return text;
}

std::optional<Flaw> FindOpenQuote(std::string_view text, std::size_t offset) {
    const char quote = text[offset];
    for (std::size_t at = offset + 1; at < text.size(); ++at) {
        if (quote == '"' ? text[at] == '\\' : text.substr(at, 2) == "''") {
            ++at;
        } else if (text[at] == quote) {
            return std::nullopt;
        }
    }
    return Flaw{offset, "this quote is never closed"};
}

}  // namespace tickwork::content
