#pragma once

// Mistakes in the text itself, which yaml-cpp would misread or describe badly.

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace tickwork::content {

/// Ends the parsing of a file.
struct Flaw {
    std::size_t offset = 0;
    std::string message;
};

Flaw TooDeep(std::size_t offset);

/// Bytes that are not UTF-8 text, or so many open brackets that the scanner would fill memory looking for their end.
std::optional<Flaw> FindUnreadable(std::string_view text);

/// A tab in the indentation of `line`, which starts at `offset`.
std::optional<Flaw> FindTab(std::string_view line, std::size_t offset);

/// The text with spaces for the tabs that start a blank line or a comment, which YAML allows and yaml-cpp does not.
std::string WithoutIdleTabs(std::string text);

/// A quote at `offset` that nothing closes.
std::optional<Flaw> FindOpenQuote(std::string_view text, std::size_t offset);

}  // namespace tickwork::content
