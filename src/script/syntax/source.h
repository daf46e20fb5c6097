#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "tickwork/base/error.h"

namespace tickwork::script {

/// A spot in the scripts. Lines and columns count from 1, and what is built in has line 0.
struct Position {
    std::uint32_t file = 0;
    std::uint32_t line = 0;
    std::uint32_t column = 0;  ///< In bytes.

    [[nodiscard]] bool is_built_in() const { return line == 0; }
    auto operator<=>(const Position&) const = default;
};

/// The text of a project's scripts, in the order of compilation. Trees point into it.
class Sources {
public:
    struct File {
        std::string path;
        std::string text;
        std::vector<std::uint32_t> line_starts;
    };

    /// Returns the file's number.
    std::uint32_t Add(std::string path, std::string text);
    [[nodiscard]] const std::deque<File>& files() const { return files_; }

    [[nodiscard]] Place PlaceOf(Position position) const;
    /// An error that shows its line.
    [[nodiscard]] Diagnostic At(Position position, std::string message) const;

private:
    std::deque<File> files_;
};

}  // namespace tickwork::script
