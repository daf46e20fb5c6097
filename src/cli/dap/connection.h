#pragma once

// The base protocol of the Debug Adapter Protocol: messages with a Content-Length header, on stdin and stdout.

#include <optional>
#include <string>
#include <string_view>

#include "base/platform/streams.h"
#include "cli/interrupt.h"

namespace tickwork::cli::dap {

/// While it exists, whatever else the process writes to stdout goes to stderr, where it cannot damage a message.
class Connection {
public:
    /// The next message's content. There is none once the connection is closed, or without `waits` while no whole one
    /// has come. Throws Error for a bad header, and goes on at the next good one.
    std::optional<std::string> Read(bool waits);
    void Write(std::string_view content);
    /// Whether the client has gone, or a signal has asked for the end.
    [[nodiscard]] bool is_closed() const { return is_closed_; }

private:
    std::optional<std::string> TakeMessage();
    /// Returns whether it got any.
    bool ReceiveBytes(bool waits);

    Interrupt interrupt_;
    platform::ExclusiveStdout output_;
    std::string received_;
    std::optional<std::size_t> length_;  ///< Of the content whose header has been taken.
    bool is_closed_ = false;
};

}  // namespace tickwork::cli::dap
