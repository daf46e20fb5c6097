#pragma once

#include <deque>
#include <string>

#include "editor/ui/subject.h"

namespace tickwork::editor {

/// What the game printed, and every error and warning. A click on an error selects the entity that raised it.
class ConsolePanel {
public:
    void Print(std::string_view line);
    void Report(const Diagnostic& diagnostic);
    void Show(Subject& subject);

    /// Since it was last cleared.
    [[nodiscard]] int problems() const { return problems_; }

private:
    struct Line {
        std::string text;
        std::string details;  ///< Empty for what was printed.
        Severity severity = Severity::Error;
        std::string entity;  ///< A path.
        std::int64_t id = 0;
        int count = 1;
    };

    void Add(Line line);
    static void Select(Subject& subject, const Line& line);

    std::deque<Line> lines_;
    int problems_ = 0;
    bool only_problems_ = false;
};

}  // namespace tickwork::editor
