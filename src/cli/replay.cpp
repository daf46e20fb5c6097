#include "cli/flags.h"
#include "cli/playback.h"
#include "cli/worlds.h"

namespace tickwork::cli {
namespace {

class ReplayCommand final : public Command {
public:
    Usage Describe() override {
        return {"replay",
                "Run a recording again, and stop at the first difference",
                {{"DIR", &project_.folder, "The project's folder"},
                 {"FILE", &options_.file, "What --record wrote"},
                 InputsOnlyFlag(&options_.inputs_only),
                 {"--to N", &options_.to, "Stop when world.frame is N"},
                 {"--save FILE", &options_.save_path, "Suspend the run where it stops, even at a difference"},
                 {"--record FILE", &options_.record_path, "With --inputs-only, write a recording of the new run"},
                 LightFlag(&options_.light),
                 HashFlag(&options_.hash),
                 ThreadsFlag(&options_.threads),
                 InterpretFlag(&options_.interpret)}};
    }

    Status Run(const Registry& types) override { return PlayBack(project_, types, options_, console_); }

private:
    ProjectArguments project_;
    PlaybackOptions options_;
    Console console_;
};

}  // namespace

std::unique_ptr<Command> MakeReplayCommand() { return std::make_unique<ReplayCommand>(); }

}  // namespace tickwork::cli
