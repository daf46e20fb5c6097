#include "cli/console.h"

#include <cstdio>
#include <string>
#include <utility>

#include "base/platform/streams.h"

namespace tickwork::cli {
namespace {

constexpr std::chrono::milliseconds kFirstProgress{500};
constexpr std::chrono::milliseconds kProgressPeriod{100};
constexpr std::string_view kEraseLine = "\r\x1B[K";

/// A failure stays in the stream's error flag, which RunCli reads at the end.
void Put(std::FILE* stream, std::string_view text) {
    static_cast<void>(std::fwrite(text.data(), 1, text.size(), stream));
}

}  // namespace

Console::Console() : is_terminal_(platform::StderrIsTerminal()), next_progress_(Clock::now() + kFirstProgress) {}

void Console::Print(std::string_view line) {
    ClearProgress();
    Put(stdout, line);
    Put(stdout, "\n");
    has_unflushed_ = true;
}

void Console::Flush() {
    if (std::exchange(has_unflushed_, false)) static_cast<void>(std::fflush(stdout));
}

void Console::Tell(std::string_view line) {
    ClearProgress();
    Flush();
    Put(stderr, std::string(line) + '\n');
}

void Console::ShowProgress(std::string_view text) {
    Flush();
    Put(stderr, std::string(kEraseLine).append(text));
    shows_progress_ = true;
    next_progress_ = Clock::now() + kProgressPeriod;
}

void Console::ClearProgress() {
    if (std::exchange(shows_progress_, false)) Put(stderr, kEraseLine);
}

}  // namespace tickwork::cli
