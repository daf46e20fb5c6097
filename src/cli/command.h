#pragma once

// What a command is. Only arguments.cpp knows the parser, which is slow to compile.

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace tickwork {
class Registry;
struct CliHooks;
}  // namespace tickwork

namespace tickwork::cli {

enum class Status : std::uint8_t { Fine = 0, GameFailed = 1, Refused = 2 };

struct Argument {
    /// A bool is a flag, and a vector may be given many times.
    using Target = std::variant<bool*, std::string*, std::vector<std::string>*, std::optional<std::int64_t>*, double*>;

    std::string name;  ///< `--frames N` for an option, `DIR` for a positional argument, which is required.
    Target target;
    std::string help;
};

struct Usage {
    std::string name;
    std::string help;
    std::vector<Argument> arguments;
};

class Command {
public:
    virtual ~Command() = default;

    /// The arguments point at the command's own members.
    virtual Usage Describe() = 0;
    /// An Error that it throws is printed, and gives Status::Refused.
    virtual Status Run(const Registry& types) = 0;
};

using Commands = std::vector<std::unique_ptr<Command>>;

/// Fills in the command that the arguments name. Gives a status instead after printing help or a usage error.
std::variant<Command*, Status> ParseArguments(int argc, const char* const* argv, const Commands& commands);

std::unique_ptr<Command> MakeNewCommand();
std::unique_ptr<Command> MakeCheckCommand();
std::unique_ptr<Command> MakeRunCommand();
std::unique_ptr<Command> MakePlayCommand();
std::unique_ptr<Command> MakeEditCommand();
std::unique_ptr<Command> MakeServeCommand(const CliHooks& hooks);
std::unique_ptr<Command> MakeHostCommand(const CliHooks& hooks);
std::unique_ptr<Command> MakeJoinCommand();
std::unique_ptr<Command> MakeTestCommand();
std::unique_ptr<Command> MakeReplayCommand();
std::unique_ptr<Command> MakeDebugCommand();
std::unique_ptr<Command> MakeInspectCommand();
std::unique_ptr<Command> MakeDiffCommand();
std::unique_ptr<Command> MakeExportCommand();

}  // namespace tickwork::cli
