#include "base/fail.h"
#include "cli/differences.h"
#include "cli/interrupt.h"
#include "cli/outputs.h"
#include "cli/project_arguments.h"
#include "cli/summary.h"
#include "cli/worlds.h"

namespace tickwork::cli {
namespace {

class ReplayCommand final : public Command {
public:
    Usage Describe() override {
        return {"replay",
                "Run a recording again, and stop at the first difference",
                {{"DIR", &project_.folder, "The project's folder"},
                 {"FILE", &file_, "What --record wrote"},
                 {"--to N", &to_, "Stop when world.frame is N"},
                 {"--save FILE", &save_path_, "Suspend the run where it stops, even at a difference"},
                 {"--threads N", &threads_, "Never changes a result (default 1)"},
                 InterpretFlag(&interpret_)}};
    }

    Status Run(const Registry& types) override {
        Replay replay(file_);
        if (replay.cut_short()) {
            console_.Report({.message = "it ends in the middle of a frame; the whole frames are replayed",
                             .place = {file_},
                             .severity = Severity::Warning});
        }
        const Project project = project_.Load(types, console_, replay.load_options());
        CheckOutputs(project, {{"the recording", file_}}, {{"--save", save_path_}});
        const Interrupt interrupt;
        WorldOptions options = OptionsFor(console_, threads_);
        options.interpret_scripts = interpret_;
        World& world = replay.Begin(project, std::move(options));
        const std::int64_t first_frame = world.frame();
        std::int64_t frames = 0;
        for (; world.frame() != to_ && !Interrupt::requested() && replay.Step(); ++frames) {
            console_.Flush();
            if (console_.WantsProgress())
                console_.ShowProgress(fmt::format("frame {} of {}", frames, replay.frame_count()));
        }

        const bool stopped_early = replay.divergence() || Interrupt::requested();
        if (!stopped_early && to_ && world.frame() != to_) {
            const std::int64_t last_frame = world.frame();
            world.Abandon();
            Fail("--to {}: the recording goes from frame {} to {}", *to_, first_frame, last_frame);
        }
        if (!save_path_.empty()) SuspendRun(world, save_path_);
        if (replay.divergence()) {
            world.Abandon();
            ReportDivergence(*replay.divergence(), "the replay differs from the recording", "recorded", "replayed",
                             console_);
        } else {
            world.End();
            console_.Tell(fmt::format("{} matched the recording", Counted(frames, "frame")));
        }
        SummariseErrors(world, console_);
        return world.errors().empty() && !replay.divergence() ? Status::Fine : Status::GameFailed;
    }

private:
    ProjectArguments project_;
    std::string file_;
    std::optional<std::int64_t> to_;
    std::string save_path_;
    std::optional<std::int64_t> threads_;
    bool interpret_ = false;
    Console console_;
};

}  // namespace

std::unique_ptr<Command> MakeReplayCommand() { return std::make_unique<ReplayCommand>(); }

}  // namespace tickwork::cli
