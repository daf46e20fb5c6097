#include <algorithm>

#include "cli/interrupt.h"
#include "cli/network_arguments.h"
#include "cli/project_arguments.h"
#include "cli/taking_part.h"
#include "tickwork/net/net.h"

namespace tickwork::cli {
namespace {

class HostCommand final : public Command {
public:
    explicit HostCommand(const CliHooks& hooks) : listening_(hooks) {}

    Usage Describe() override {
        std::vector<Argument> arguments = listening_.Arguments();
        std::ranges::copy(participant_.Arguments(), std::back_inserter(arguments));
        arguments.push_back({"--load FILE", &load_path_, "Go on from a save"});
        return {"host", "Be player 1 of a rollback game, which starts when every player has joined",
                project_.With(arguments)};
    }

    Status Run(const Registry& types) override {
        listening_.Check();
        participant_.Check();
        const Project project = project_.Load(types, participant_.console);
        participant_.Open(project, {{"--load", load_path_}, {"--key-file", listening_.key_path()}});
        RollbackOptions options = participant_.OptionsOfRollback(listening_.key());
        options.load = load_path_;

        const Interrupt interrupt;
        const int guests = project.settings().players + project.Settings<NetSettings>().max_clients;
        RollbackHost game(project, listening_.Listen(guests), std::move(options));
        participant_.console.Tell(listening_.Announcement());
        listening_.CallReadyHook();
        return participant_.Play(game, "");
    }

private:
    ProjectArguments project_;
    ListenArguments listening_;
    Participant participant_;
    std::string load_path_;
};

}  // namespace

std::unique_ptr<Command> MakeHostCommand(const CliHooks& hooks) { return std::make_unique<HostCommand>(hooks); }

}  // namespace tickwork::cli
