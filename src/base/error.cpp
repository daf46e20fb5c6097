#include "tickwork/base/error.h"

#include <algorithm>
#include <string_view>

#include <fmt/core.h>

namespace tickwork {
namespace {

constexpr std::size_t kExcerptReach = 100;  // bytes shown on each side of the caret

bool ContinuesCharacter(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; }

std::string Excerpt(std::string_view line, const Place& place) {
    const std::size_t caret = std::min(line.size(), static_cast<std::size_t>(std::max(place.column, 1)) - 1);
    std::size_t begin = caret > kExcerptReach ? caret - kExcerptReach : 0;
    std::size_t end = std::min(line.size(), caret + kExcerptReach);
    while (begin > 0 && ContinuesCharacter(line[begin])) --begin;
    while (end < line.size() && ContinuesCharacter(line[end])) ++end;

    std::string indent;
    for (const char byte : line.substr(begin, caret - begin)) {
        if (!ContinuesCharacter(byte)) indent += byte == '\t' ? '\t' : ' ';
    }
    return fmt::format("\n{:>5} | {}\n      | {}^", place.line, line.substr(begin, end - begin), indent);
}

std::string Join(const std::vector<Diagnostic>& diagnostics) {
    std::string text;
    for (const Diagnostic& diagnostic : diagnostics) {
        if (!text.empty()) text += '\n';
        text += diagnostic.ToString();
    }
    return text;
}

}  // namespace

std::string Diagnostic::ToString() const {
    std::string text = place.file;
    if (place.line > 0) text += fmt::format(":{}:{}", place.line, std::max(place.column, 1));
    if (!text.empty()) text += ": ";
    text += severity == Severity::Error ? "error: " : "warning: ";
    text += message;
    if (!source_line.empty()) text += Excerpt(source_line, place);
    for (const std::string& note : notes) text += "\n  " + note;
    return text;
}

Error::Error(const std::string& message) : std::runtime_error(message), diagnostics_{{.message = message}} {}

Error::Error(std::vector<Diagnostic> diagnostics)
    : std::runtime_error(Join(diagnostics)), diagnostics_(std::move(diagnostics)) {}

}  // namespace tickwork
