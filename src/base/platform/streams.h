#pragma once

// The standard streams, below the C library's buffers.

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>

namespace tickwork::platform {

/// Otherwise the next file to be opened would take a closed stream's number, and be printed into.
void OccupyClosedStreams();

bool StderrIsTerminal();

enum class Arrival : std::uint8_t { Bytes, Nothing, End };

/// Appends what has come on stdin. It waits for some until `patience` is over or a signal comes.
Arrival ReadStdin(std::string& bytes, std::chrono::milliseconds patience);

/// Has stdout to itself. While it exists, whatever else the process writes there goes to stderr.
class ExclusiveStdout {
public:
    /// Throws Error if stdout is closed.
    ExclusiveStdout();
    ExclusiveStdout(const ExclusiveStdout&) = delete;
    ExclusiveStdout& operator=(const ExclusiveStdout&) = delete;
    ~ExclusiveStdout();

    /// Waits until all is written. Returns false if the reader has gone.
    [[nodiscard]] bool Write(std::string_view bytes) const;

private:
    int stdout_;
};

/// While it exists, what the process writes to stderr is lost.
class MutedStderr {
public:
    MutedStderr();
    MutedStderr(const MutedStderr&) = delete;
    MutedStderr& operator=(const MutedStderr&) = delete;
    ~MutedStderr();

private:
    int stderr_;
};

}  // namespace tickwork::platform
