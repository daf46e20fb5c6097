#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <vector>

namespace tickwork {

/// A spot in a file. Lines and columns count from 1; 0 means unknown.
struct Place {
    std::string file;  ///< Relative to the project.
    int line = 0;
    int column = 0;

    auto operator<=>(const Place&) const = default;
};

enum class Severity : std::uint8_t { Error, Warning };

struct Diagnostic {
    std::string message;
    Place place;
    std::string source_line;         ///< The offending line, shown with a caret under `place.column`.
    std::vector<std::string> notes;  ///< Context, such as a call stack.
    Severity severity = Severity::Error;

    /// `file:line:column: error: message`, then the source line and the notes. No final line end.
    [[nodiscard]] std::string ToString() const;
};

/// A mistake in content or by the caller. Whatever throws it leaves the world as it was.
class Error : public std::runtime_error {
public:
    explicit Error(const std::string& message);
    explicit Error(std::vector<Diagnostic> diagnostics);

    [[nodiscard]] const std::vector<Diagnostic>& diagnostics() const { return diagnostics_; }

private:
    std::vector<Diagnostic> diagnostics_;
};

}  // namespace tickwork
