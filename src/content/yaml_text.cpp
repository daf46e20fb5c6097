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

std::size_t LineStart(std::string_view text, std::size_t offset) {
    return offset == 0 ? 0 : text.rfind('\n', offset - 1) + 1;
}

std::size_t NextOf(std::string_view text, std::string_view letters, std::size_t offset) {
    return std::min(text.find_first_of(letters, offset), text.size());
}

std::size_t NextNotOf(std::string_view text, std::string_view letters, std::size_t offset) {
    return std::min(text.find_first_not_of(letters, offset), text.size());
}

/// Takes the backslash out of each `\'` from `offset` to the closing quote, and makes up for them after that.
bool UnescapeApostrophes(std::string& text, std::size_t offset) {
    std::string rest;
    std::size_t at = offset;
    for (; at < text.size() && text[at] != '"'; ++at) {
        if (text[at] == '\\' && text[++at] != '\'') rest += '\\';
        rest += text[at];
    }
    if (at >= text.size()) return false;
    rest.append(1, '"').resize(at + 1 - offset, ' ');
    text.replace(offset, rest.size(), rest);
    return true;
}

}  // namespace

bool IsText(std::string_view bytes) {
    while (!bytes.empty() && bytes.front() != 0 && CharacterLength(bytes) > 0)
        bytes.remove_prefix(CharacterLength(bytes));
    return bytes.empty();
}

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

Flaw Explain(std::string_view text, const Flaw& error) {
    const auto says = [&](std::string_view words) { return error.message.find(words) != std::string::npos; };
    const std::size_t line = LineStart(text, error.offset);
    if (const std::size_t tab = NextOf(text, "\t", line); says("tab ") && tab < NextNotOf(text, " \t", line))
        return {tab, "YAML does not allow a tab in indentation; use spaces"};
    if (says("without closing quote")) return {error.offset - 1, "this quote is never closed"};
    if (says("multiline plain key") || says("mapping on the same line") || says("mapping in plain multiline")) {
        std::size_t colon = NextOf(text, ":", error.offset);
        while (colon + 1 < text.size() && NextOf(text, " \t\n", colon) != colon + 1)
            colon = NextOf(text, ":", colon + 1);
        return {colon, "unexpected ':'; check the indentation, and put text that holds ': ' in quotes"};
    }
    if (says("invalid indentation") || says("wrong inden") || says("at the end of block") ||
        says("did not find expected key") || says("did not find expected '-'")) {
        return {error.offset, "this does not line up with the lines before it; check the indentation"};
    }
    if (says("could not find expected ':'") || says("invalid value after mapping"))
        return {error.offset, "this is no 'key: value'; check for a missing ': ', and check the indentation"};
    return {error.offset, "invalid YAML: " + error.message};
}

bool Forgive(std::string& text, std::size_t offset) {
    const std::string_view rest = std::string_view(text).substr(offset);
    const std::size_t line = LineStart(text, offset);
    const std::size_t content = NextNotOf(text, " \t", line);
    const std::size_t end = NextOf(text, "\n", offset);
    if (rest.starts_with("\\'")) return UnescapeApostrophes(text, offset);
    if (rest.starts_with('#')) {
        text.replace(offset, end - offset, end - offset, ' ');
    } else if (NextOf(text, "\t", line) < content && (content == end || text[content] == '#')) {
        text.replace(line, content - line, content - line, ' ');
    } else if (rest.starts_with("-,") || rest.starts_with("-]") || rest.starts_with("-}")) {
        text[offset] = kDashStandIn;
    } else if (offset == content && content < end && NextNotOf(text, " \t\n", end) == text.size() &&
               rest.find_first_of(":#") == std::string_view::npos) {
        text.replace(end, 1, ":");  // The file's last key, with no value.
    } else {
        return false;
    }
    return true;
}

}  // namespace tickwork::content
