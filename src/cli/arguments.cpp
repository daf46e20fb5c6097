#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "base/text.h"
#include "cli/command.h"

namespace tickwork::cli {
namespace {

void Add(CLI::App& app, const Argument& argument) {
    const std::vector<std::string_view> words = Split(argument.name, ' ');
    const std::string name(words.front());
    std::visit(
        [&]<class T>(T* target) {
            if constexpr (std::is_same_v<T, bool>) {
                app.add_flag_callback(name, [target] { *target = true; }, argument.help);
            } else {
                app.add_option(name, *target, argument.help)
                    ->type_name(words.size() > 1 ? std::string(words[1]) : "")
                    ->allow_extra_args(false)
                    ->required(!name.starts_with('-'));
            }
        },
        argument.target);
}

/// For a command or an option that does not exist, the nearest one that does.
std::string Explain(const CLI::App& app, const CLI::Error& error) {
    const std::vector<std::string> extras = app.remaining(true);
    const std::vector<CLI::App*> chosen = app.get_subcommands();
    std::string message = error.what();
    if (!extras.empty() && chosen.empty()) {
        message = "unknown command '" + extras.front() + "'" +
                  Suggest(extras.front(), app.get_subcommands({}),
                          [](const CLI::App* command) -> std::string_view { return command->get_name(); });
    } else if (!extras.empty()) {
        std::vector<std::string> names;
        for (const CLI::Option* option : chosen.front()->get_options()) names.push_back(option->get_name());
        message =
            "unexpected argument '" + extras.front() + "'" + Suggest(extras.front(), {names.begin(), names.end()});
    }
    return "error: " + message + "\nRun with --help for usage.\n";
}

}  // namespace

std::variant<Command*, Status> ParseArguments(int argc, const char* const* argv, const Commands& commands) {
    CLI::App app("Tickwork, a deterministic gameplay runtime");
    app.set_version_flag("--version", "tickwork " TICKWORK_VERSION);
    app.require_subcommand(1);
    app.failure_message([](const CLI::App* failed, const CLI::Error& error) { return Explain(*failed, error); });
    Command* chosen = nullptr;
    for (const std::unique_ptr<Command>& command : commands) {
        const Usage usage = command->Describe();
        CLI::App* subcommand = app.add_subcommand(usage.name, usage.help);
        subcommand->callback([&chosen, &command] { chosen = command.get(); });
        for (const Argument& argument : usage.arguments) Add(*subcommand, argument);
    }
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? Status::Fine : Status::Refused;
    }
    return chosen;
}

}  // namespace tickwork::cli
