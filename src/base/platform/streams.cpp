#include "base/platform/streams.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include "base/fail.h"

namespace tickwork::platform {
namespace {

bool HasFailedForGood(ssize_t count) { return count < 0 && errno != EINTR && errno != EAGAIN; }

}  // namespace

void OccupyClosedStreams() {
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDONLY);  // Writing to it still fails.
    }
}

bool StderrIsTerminal() { return isatty(STDERR_FILENO) != 0; }

Arrival ReadStdin(std::string& bytes, std::chrono::milliseconds patience) {
    pollfd input{STDIN_FILENO, POLLIN, 0};
    if (poll(&input, 1, static_cast<int>(patience.count())) <= 0) return Arrival::Nothing;
    std::array<char, std::size_t{1} << 16U> block;
    const ssize_t count = read(STDIN_FILENO, block.data(), block.size());
    if (count <= 0) return count == 0 || HasFailedForGood(count) ? Arrival::End : Arrival::Nothing;
    bytes.append(block.data(), static_cast<std::size_t>(count));
    return Arrival::Bytes;
}

ExclusiveStdout::ExclusiveStdout() : stdout_(dup(STDOUT_FILENO)) {
    if (stdout_ < 0) Fail("cannot write to standard output");
    std::fflush(stdout);
    dup2(STDERR_FILENO, STDOUT_FILENO);
}

ExclusiveStdout::~ExclusiveStdout() {
    std::fflush(stdout);
    dup2(stdout_, STDOUT_FILENO);
    close(stdout_);
}

bool ExclusiveStdout::Write(std::string_view bytes) const {
    while (!bytes.empty()) {
        pollfd output{stdout_, POLLOUT, 0};
        poll(&output, 1, -1);  // The reader may have made its end of the pipe non-blocking.
        const ssize_t count = write(stdout_, bytes.data(), bytes.size());
        if (HasFailedForGood(count)) return false;
        bytes.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
    }
    return true;
}

MutedStderr::MutedStderr() : stderr_(dup(STDERR_FILENO)) {
    if (stderr_ < 0) return;
    const int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    dup2(nowhere, STDERR_FILENO);
    close(nowhere);
}

MutedStderr::~MutedStderr() {
    dup2(stderr_, STDERR_FILENO);
    close(stderr_);
}

}  // namespace tickwork::platform
