#include "tickwork/cli/cli.h"

#include <cstdio>

#include "base/fail.h"
#include "base/platform/streams.h"
#include "cli/command.h"
#include "cli/console.h"
#include "cli/shipping/runtime.h"
#include "cli/shipping/shipped_game.h"
#include "tickwork/base/float_mode.h"

namespace tickwork {
namespace {

cli::Commands MakersCommands([[maybe_unused]] const CliHooks& hooks) {
    cli::Commands commands;
    commands.push_back(cli::MakeNewCommand());
    commands.push_back(cli::MakeCheckCommand());
    commands.push_back(cli::MakeRunCommand());
    commands.push_back(cli::MakePlayCommand());
    commands.push_back(cli::MakeEditCommand());
#ifdef TICKWORK_NET
    commands.push_back(cli::MakeServeCommand(hooks));
    commands.push_back(cli::MakeHostCommand(hooks));
    commands.push_back(cli::MakeJoinCommand());
#endif
    commands.push_back(cli::MakeTestCommand());
    commands.push_back(cli::MakeReplayCommand());
    commands.push_back(cli::MakeDebugCommand());
    commands.push_back(cli::MakeInspectCommand());
    commands.push_back(cli::MakeDiffCommand());
    commands.push_back(cli::MakeExportCommand());
    return commands;
}

cli::Status Dispatch(std::vector<const char*> arguments, const Registry& types, const CliHooks& hooks) {
    std::optional<cli::ShippedGame> game;
    if (const std::filesystem::path folder = cli::OwnExport(); !folder.empty()) game.emplace(folder);
    const cli::Commands commands = game ? game->MakeCommands(hooks) : MakersCommands(hooks);
    const std::string usual = commands.front()->Describe().name;
    if (game && (arguments.size() == 1 || std::string_view(arguments[1]).starts_with('-')))
        arguments.insert(arguments.begin() + 1, usual.c_str());

    const auto parsed = cli::ParseArguments(static_cast<int>(arguments.size()), arguments.data(), commands);
    if (const auto* status = std::get_if<cli::Status>(&parsed)) return *status;
    const cli::Status status = std::get<cli::Command*>(parsed)->Run(types);
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) Fail("cannot write to standard output");
    return status;
}

}  // namespace

int RunCli(int argc, const char* const* argv, const Registry& types, const CliHooks& hooks) {
    const StandardFloatMode float_mode;
    platform::OccupyClosedStreams();
    cli::Console console;
    try {
        return static_cast<int>(Dispatch({argv, argv + argc}, types, hooks));
    } catch (const Error& error) {
        for (const Diagnostic& diagnostic : error.diagnostics()) console.Report(diagnostic);
    } catch (const std::exception& error) {
        console.Report({.message = error.what()});
    }
    return static_cast<int>(cli::Status::Refused);
}

}  // namespace tickwork
