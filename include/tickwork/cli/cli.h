#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "tickwork/world/registry.h"

namespace tickwork {

/// Says where a server can be reached.
struct ServerAddress {
    std::string address;                       ///< The IPv4 address that it is bound to, in numbers.
    std::uint16_t port = 0;                    ///< The game's UDP port. With `--port 0`, it is the one that was picked.
    std::optional<std::uint16_t> status_port;  ///< The TCP port of `serve --status-port`, if that was given.
};

/// The functions through which RunCli tells your program what a command is doing. Any of them may be left empty.
struct CliHooks {
    /// Is called once, on the thread that called RunCli, when `serve` or `host` has loaded its game and is listening.
    /// The first frame waits until it returns. If it throws, the command reports that and ends with status 2.
    std::function<void(const ServerAddress&)> ready;
};

/// Runs the `tickwork` command with your types, as in `return tickwork::RunCli(argc, argv, types);`. It reports errors
/// on stderr and throws none. It returns the exit status, which is 0 if all is well, 1 after an error in the game, and
/// 2 for bad usage or a file that does not load.
int RunCli(int argc, const char* const* argv, const Registry& types, const CliHooks& hooks = {});

}  // namespace tickwork
