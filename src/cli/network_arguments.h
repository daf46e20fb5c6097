#pragma once

// The options that `serve`, `host` and `join` share.

#include <optional>
#include <string>
#include <vector>

#include "cli/command.h"
#include "tickwork/cli/cli.h"
#include "tickwork/net/transport.h"

namespace tickwork::cli {

/// What `--key-file` names, without the white space at its end; or nothing, if it names nothing.
std::string ReadKey(const std::string& file);

/// `--delay` and `--loss`.
class ImpairmentArguments {
public:
    [[nodiscard]] std::vector<Argument> Arguments();
    /// Throws Error for values that are out of range.
    void Check() const;
    [[nodiscard]] std::unique_ptr<Transport> Apply(std::unique_ptr<Transport> transport) const;

private:
    double milliseconds_ = 0;
    double percent_ = 0;
};

/// Where to listen, and for whom.
class ListenArguments {
public:
    explicit ListenArguments(CliHooks hooks) : hooks_(std::move(hooks)) {}

    [[nodiscard]] std::vector<Argument> Arguments();
    /// Before anything is loaded or opened. It reads the key.
    void Check();
    /// With room for so many connections, for as many handshakes, and for some that are closing.
    [[nodiscard]] std::unique_ptr<Transport> Listen(int connections);
    /// The line that says where, after Listen.
    [[nodiscard]] std::string Announcement() const;
    /// Once everything is set up for the first frame.
    void CallReadyHook(std::optional<std::uint16_t> status_port = {}) const;

    [[nodiscard]] const std::string& key_path() const { return key_path_; }
    [[nodiscard]] const std::string& key() const { return key_; }

private:
    CliHooks hooks_;
    std::optional<std::int64_t> port_ = 7777;
    std::string address_ = "127.0.0.1";
    std::string key_path_;
    bool public_ = false;
    std::string key_;
    ImpairmentArguments impairment_;
};

}  // namespace tickwork::cli
