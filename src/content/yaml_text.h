#pragma once

// Mistakes in the text itself: finding them, putting them in plain words, and forgiving those that can mean only one
// thing.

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

/// Whether it is UTF-8 without a zero byte, and so can be written to a file and read again.
bool IsText(std::string_view bytes);

/// Bytes that are not UTF-8 text, or so many open brackets that the scanner would fill memory looking for their end.
std::optional<Flaw> FindUnreadable(std::string_view text);

/// Says in plain words what the parser stumbled on.
Flaw Explain(std::string_view text, const Flaw& error);

/// Stands in for a `-` between brackets, which is a whole value there though YAML wants it in quotes.
inline constexpr char kDashStandIn = '_';

/// If the parser stopped at one of the slips that docs/projects.md allows, writes what was meant in its place and
/// returns true. Every node stays at its offset.
bool Forgive(std::string& text, std::size_t offset);

}  // namespace tickwork::content
