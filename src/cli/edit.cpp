#include "base/fail.h"
#include "cli/flags.h"
#include "cli/interrupt.h"
#include "cli/outputs.h"
#include "cli/project_arguments.h"
#include "cli/summary.h"
#include "cli/worlds.h"
#include "tickwork/editor/editor.h"

#ifdef TICKWORK_EDITOR
#include "editor/ui/workbench.h"
#endif

namespace tickwork::cli {
namespace {

class EditCommand final : public Command {
public:
    Usage Describe() override {
        return {"edit", "Open the editor",
                project_.With({
                    {"--headless", &headless_, "Run edit mode with no window, and save nothing"},
                    {"--frames N", &frames_, "Stop after N frames; 0 loads and ends"},
                    ScreenshotFlag(&screenshot_path_),
                    {"--replay FILE", &replay_path_, "Open a recording on the timeline"},
                })};
    }

    Status Run(const Registry& types) override {
        if (frames_ && *frames_ < 0) Fail("--frames must be 0 or more, not {}", *frames_);
        if (headless_ && !screenshot_path_.empty()) Fail("--screenshot needs a window, so not --headless");
        const Project project = project_.Load(types, console_);
        CheckOutputs(project, {{"--replay", replay_path_}}, {{"--screenshot", screenshot_path_}});
        const Interrupt interrupt;
        return headless_ ? RunHeadless(project, types) : RunWindow(project, types);
    }

private:
    void RunFrames(const std::function<bool()>& frame) {
        for (std::int64_t frames = 0; frames != frames_ && !Interrupt::requested() && frame(); ++frames)
            console_.Flush();
    }

    Status RunHeadless(const Project& project, const Registry& types) {
        bool failed = false;
        WorldOptions options = OptionsFor(console_, {});
        options.report = [&](const Diagnostic& diagnostic) {
            failed = failed || diagnostic.severity == Severity::Error;
            console_.Report(diagnostic);
        };
        {
            Editor editor(project, {.world = options, .recovery = false, .watch = false});
            if (!replay_path_.empty()) editor.OpenRecording(replay_path_, types);
            Timeline* recording = editor.timeline();
            RunFrames([&] {
                recording != nullptr ? recording->Step() : editor.Update(1.0 / 60);
                return recording != nullptr ? recording->frame() < recording->last_frame() : !editor.world().HasQuit();
            });
            SummariseErrors(recording != nullptr ? recording->world() : editor.world(), console_);
        }
        return failed ? Status::GameFailed : Status::Fine;
    }

#ifdef TICKWORK_EDITOR
    Status RunWindow(const Project& project, const Registry& types) {
        editor::Workbench workbench(project, OptionsFor(console_, {}));
        if (!replay_path_.empty()) workbench.OpenRecording(replay_path_, types);
        RunFrames([&] { return workbench.RunFrame(); });
        if (!screenshot_path_.empty()) workbench.window().SaveScreenshot(screenshot_path_);
        return Status::Fine;
    }
#else
    static Status RunWindow(const Project& /*project*/, const Registry& /*types*/) {
        Fail("this program has only `edit --headless`: it was built without TICKWORK_EDITOR");
    }
#endif

    ProjectArguments project_;
    bool headless_ = false;
    std::optional<std::int64_t> frames_;
    std::string screenshot_path_;
    std::string replay_path_;
    Console console_;
};

}  // namespace

std::unique_ptr<Command> MakeEditCommand() { return std::make_unique<EditCommand>(); }

}  // namespace tickwork::cli
