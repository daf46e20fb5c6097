#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <vector>

namespace tickwork {

/// A place in one of a project's files. Lines and columns count from 1, and 0 means that they are unknown.
struct Place {
    std::string file;  ///< The path, relative to the project's folder.
    int line = 0;
    int column = 0;

    auto operator<=>(const Place&) const = default;
};

enum class Severity : std::uint8_t { Error, Warning };

/// One error or warning, with what a person needs in order to find its cause.
struct Diagnostic {
    std::string message;
    Place place;
    std::string source_line;         ///< The offending line, shown with a caret under `place.column`.
    std::vector<std::string> notes;  ///< Context, such as a call stack.
    Severity severity = Severity::Error;

    /// Formats it as `file:line:column: error: message`, followed by the source line and the notes. The text has no
    /// final line end.
    [[nodiscard]] std::string ToString() const;
};

/// The exception that Tickwork throws for a mistake in a project's files or in how it was called. A call that throws it
/// leaves the world as it was, so the host can report the mistake and go on.
class Error : public std::runtime_error {
public:
    /// Makes an error with one diagnostic, which has no place. `what()` is the message.
    explicit Error(const std::string& message);
    /// Makes one error of several problems. `what()` has them all, each formatted by Diagnostic::ToString.
    explicit Error(std::vector<Diagnostic> diagnostics);

    [[nodiscard]] const std::vector<Diagnostic>& diagnostics() const { return diagnostics_; }

private:
    std::vector<Diagnostic> diagnostics_;
};

}  // namespace tickwork
