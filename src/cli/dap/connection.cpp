#include "cli/dap/connection.h"

#include <algorithm>
#include <charconv>
#include <utility>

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
    constexpr std::chrono::milliseconds kNap{200};  // A signal that comes just before the wait does not end it.
    is_closed_ = Interrupt::requested();
    if (is_closed_) return false;
    const platform::Arrival arrival = platform::ReadStdin(received_, waits ? kNap : std::chrono::milliseconds(0));
    is_closed_ = arrival == platform::Arrival::End;
    return arrival == platform::Arrival::Bytes;
}

void Connection::Write(std::string_view content) {
    if (!output_.Write(fmt::format("Content-Length: {}\r\n\r\n{}", content.size(), content))) is_closed_ = true;
}

}  // namespace tickwork::cli::dap
