#include "cli/dap/connection.h"

#include <array>
#include <cerrno>
#include <charconv>
#include <cstdio>
#include <utility>

#include <poll.h>
#include <unistd.h>

#include "base/fail.h"
#include "base/text.h"

namespace tickwork::cli::dap {
namespace {

constexpr std::size_t kLongestMessage = std::size_t{16} << 20U;  // bytes

/// The content that followed a bad header runs into the next one, so the field need not start a line.
std::size_t ContentLength(const std::string& header) {
    constexpr std::string_view kField = "content-length:";
    const std::size_t field = LowerCase(header).rfind(kField);
    if (field == std::string::npos) Fail("the message has no Content-Length header");
    std::string_view number = std::string_view(header).substr(field + kField.size());
    number = number.substr(0, number.find('\r'));
    number.remove_prefix(std::min(number.find_first_not_of(' '), number.size()));
    std::size_t length = 0;
    const auto [end, error] = std::from_chars(number.data(), number.data() + number.size(), length);
    if (error != std::errc() || end != number.data() + number.size() || length > kLongestMessage)
        Fail("Content-Length must be a number of bytes up to {}, not '{}'", kLongestMessage, number.substr(0, 40));
    return length;
}

}  // namespace

Connection::Connection() : output_(dup(STDOUT_FILENO)) {
    if (output_ < 0) Fail("cannot write to standard output");
    std::fflush(stdout);
    dup2(STDERR_FILENO, STDOUT_FILENO);
}

Connection::~Connection() {
    std::fflush(stdout);
    dup2(output_, STDOUT_FILENO);
    close(output_);
}

std::optional<std::string> Connection::Read(bool waits) {
    while (!is_closed_) {
        if (std::optional<std::string> message = TakeMessage()) return message;
        if (!ReceiveBytes(waits) && !waits) break;
    }
    return std::nullopt;
}

std::optional<std::string> Connection::TakeMessage() {
    constexpr std::string_view kEmptyLine = "\r\n\r\n";
    if (!length_) {
        const std::size_t end = received_.find(kEmptyLine);
        if (end == std::string::npos && received_.size() <= kLongestMessage) return std::nullopt;
        const std::string header = received_.substr(0, end);
        received_.erase(0, header.size() + kEmptyLine.size());
        length_ = ContentLength(header);
    }
    if (received_.size() < *length_) return std::nullopt;
    std::string content = received_.substr(0, *length_);
    received_.erase(0, *std::exchange(length_, std::nullopt));
    return content;
}

bool Connection::ReceiveBytes(bool waits) {
    constexpr int kNap = 200;  // Milliseconds. A signal that comes just before the wait does not end it.
    is_closed_ = Interrupt::requested();
    pollfd input{STDIN_FILENO, POLLIN, 0};
    if (is_closed_ || poll(&input, 1, waits ? kNap : 0) <= 0) return false;
    std::array<char, std::size_t{1} << 16U> bytes;  // NOLINT(cppcoreguidelines-pro-type-member-init): `read` fills it
    const ssize_t count = read(STDIN_FILENO, bytes.data(), bytes.size());
    if (count > 0) received_.append(bytes.data(), static_cast<std::size_t>(count));
    is_closed_ = count == 0 || (count < 0 && errno != EINTR && errno != EAGAIN);
    return count > 0;
}

void Connection::Write(std::string_view content) {
    const std::string message = fmt::format("Content-Length: {}\r\n\r\n{}", content.size(), content);
    for (std::string_view rest = message; !rest.empty();) {
        pollfd output{output_, POLLOUT, 0};
        poll(&output, 1, -1);  // The client may have made its end of the pipe non-blocking.
        const ssize_t count = write(output_, rest.data(), rest.size());
        if (count < 0 && errno != EINTR && errno != EAGAIN) {
            is_closed_ = true;
            return;
        }
        rest.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
    }
}

}  // namespace tickwork::cli::dap
