#pragma once

#include <chrono>
#include <string_view>

#include "tickwork/base/error.h"

namespace tickwork::cli {

/// The game's lines on stdout and everything else on stderr, with a progress line that neither runs into.
class Console {
public:
    Console();
    Console(const Console&) = delete;
    Console& operator=(const Console&) = delete;
    ~Console() { ClearProgress(); }

    /// A line on stdout, held back until Flush.
    void Print(std::string_view line);
    void Flush();

    /// A line on stderr.
    void Tell(std::string_view line);
    void Report(const Diagnostic& diagnostic) { Tell(diagnostic.ToString()); }

    /// True a few times a second, once the work has proved long, and only on a terminal.
    [[nodiscard]] bool WantsProgress() const { return is_terminal_ && Clock::now() >= next_progress_; }
    void ShowProgress(std::string_view text);

private:
    using Clock = std::chrono::steady_clock;

    void ClearProgress();

    bool is_terminal_;
    bool shows_progress_ = false;
    bool has_unflushed_ = false;
    Clock::time_point next_progress_;
};

}  // namespace tickwork::cli
