// `run`; `play`, which is `run` with a window; and `serve`, which is `run` with clients.

#include <algorithm>
#include <limits>

#include "base/fail.h"
#include "cli/flags.h"
#include "cli/input_file.h"
#include "cli/interrupt.h"
#include "cli/outputs.h"
#include "cli/pace.h"
#include "cli/playback.h"
#include "cli/project_arguments.h"
#include "cli/resume.h"
#include "cli/screen.h"
#include "cli/serving.h"
#include "cli/summary.h"
#include "cli/trace.h"
#include "cli/worlds.h"
#include "tickwork/state/replay.h"
#include "world/modules.h"

namespace tickwork::cli {
namespace {

using Clock = std::chrono::steady_clock;

constexpr double kNotGiven = std::numeric_limits<double>::lowest();

/// The two ways of looking for state that escapes.
struct EscapeChecks {
    [[nodiscard]] std::optional<Diagnostic> Finding() const {
        const auto worded = [](const std::optional<Divergence>& found, std::string_view what) {
            return found ? std::optional(found->ToDiagnostic(what, "here", "in the twin")) : std::nullopt;
        };
        if (verifier && verifier->divergence())
            return worded(verifier->divergence(), "a twin loaded from a save went another way");
        return rollback ? worded(rollback->divergence(), "a twin that rolled back went another way") : std::nullopt;
    }

    std::optional<Verifier> verifier;
    std::optional<RollbackCheck> rollback;
};

class RunCommand final : public Command {
public:
    explicit RunCommand(bool windowed, std::unique_ptr<Serving> serving = nullptr)
        : windowed_(windowed), serving_(std::move(serving)) {}

    Usage Describe() override {
        std::vector<Argument> arguments = project_.With({
            {"--frames N", &frames_, "Stop after N frames; 0 loads and ends"},
            {"--fps F", &fps_, "Every frame is exactly 1/F s (default 60)"},
            ThreadsFlag(&threads_),
            InterpretFlag(&interpret_),
            DiagFlag(&diagnostics_),
            {"--realtime", &realtime_, "Keep pace with the wall clock"},
            InputFlag(&input_path_),
            {"--trace FILE", &trace_path_, "Write Chrome trace JSON, and name the costliest component types"},
            {"--load FILE", &load_path_, "Resume a save"},
            {"--save FILE", &save_path_, "Suspend the run after its last frame"},
            {"--record FILE", &record_path_, "Write a recording for `replay`"},
            LightFlag(&light_),
            HashFlag(&hash_),
            {"--verify", &verify_, "Look for state that escapes saves, by running a twin"},
            {"--rollback N", &rollback_,
             "Look for state that escapes rollbacks, by going back N frames at every frame"},
            {"--watch", &watch_, "Take up changed files between frames"},
        });
        if (serving_) {
            arguments.push_back({"--resume FILE", &resume_path_, "Load it if it exists, and keep saving to it"});
            arguments.push_back({"--autosave SECONDS", &autosave_seconds_, "How often --resume saves (default 30)"});
            return serving_->Describe(std::move(arguments));
        }
        if (!windowed_)
            return {"run", "Run without a window, as fast as it can, until --frames, Quit() or Ctrl-C", arguments};
        arguments.insert(arguments.end(), {
                                              ScreenshotFlag(&screenshot_path_),
                                              SizeFlag(&size_),
                                              OverlayFlag(&overlay_),
                                              {"--replay FILE", &replay_path_, "Show a recording, at its own pace"},
                                              InputsOnlyFlag(&inputs_only_),
                                          });
        return {"play", "Play in a window. Frames follow the display, unless --fps, --frames or --input counts them",
                arguments};
    }

    Status Run(const Registry& types) override {
        if (frames_ && *frames_ < 0) Fail("--frames must be 0 or more, not {}", *frames_);
        if (!replay_path_.empty()) return ShowRecording(types);
        CheckArguments();
        const Project project = project_.Load(types, console_);
        CheckOutputs(
            project,
            {{"--load", load_path_}, {"--input", input_path_}, {"--key-file", serving_ ? serving_->key_path() : ""}},
            {{"--save", save_path_},
             {"--resume", resume_path_},
             {"--record", record_path_},
             {"--trace", trace_path_},
             {"--screenshot", screenshot_path_}});
        if (!resume_path_.empty() && std::filesystem::exists(resume_path_)) load_path_ = resume_path_;
        if (watch_) watcher_.emplace(project);
        if (!input_path_.empty()) input_ = InputFile(input_path_, project);
        if (!trace_path_.empty()) trace_.emplace(trace_path_);
        if (windowed_) screen_ = OpenScreen(project, console_, {size_, overlay_, input_path_.empty()});

        const Interrupt interrupt;
        const Clock::time_point start = Clock::now();
        World world(project, OptionsOfWorld());
        const auto [frames, divergence] = Play(world);

        if (Interrupt::requested()) console_.Tell("interrupted");
        SummariseRun(world, frames, std::chrono::duration<double>(Clock::now() - start).count(), console_);
        if (trace_) SummariseTrace(*trace_, console_);
        SummariseErrors(world, console_);
        if (trace_) trace_->Close();
        if (divergence) console_.Report(*divergence);
        return world.errors().empty() && !divergence ? Status::Fine : Status::GameFailed;
    }

private:
    Status ShowRecording(const Registry& types) {
        constexpr std::string_view kDecided = "the recording decides that";
        constexpr std::string_view kLive = "it is for a live run";
        const auto refuse = [](bool is_given, std::string_view option, std::string_view reason) {
            if (is_given) Fail("{} does not go with --replay: {}", option, reason);
        };
        refuse(!project_.scene.empty(), "--scene", kDecided);
        refuse(!project_.seed.empty(), "--seed", kDecided);
        refuse(!project_.settings.empty(), "--set", kDecided);
        refuse(!load_path_.empty(), "--load", kDecided);
        refuse(!input_path_.empty(), "--input", kDecided);
        refuse(fps_ != kNotGiven, "--fps", kDecided);
        refuse(diagnostics_, "--diag", kDecided);
        refuse(watch_, "--watch", kLive);
        refuse(verify_, "--verify", kLive);
        refuse(rollback_.has_value(), "--rollback", kLive);
        refuse(!trace_path_.empty(), "--trace", kLive);
        return PlayBack(project_, types,
                        {.file = replay_path_,
                         .inputs_only = inputs_only_,
                         .frames = frames_,
                         .threads = threads_,
                         .interpret = interpret_,
                         .hash = hash_,
                         .save_path = save_path_,
                         .record_path = record_path_,
                         .light = light_,
                         .window = ScreenOptions{.size = size_, .overlay = overlay_, .devices = false},
                         .screenshot_path = screenshot_path_},
                        console_);
    }

    void CheckArguments() {
        if (inputs_only_) Fail("--inputs-only needs --replay");
        if (serving_) serving_->CheckArguments();
        CheckResume();
        if (rollback_ && (*rollback_ < 1 || *rollback_ > RollbackCheck::kDeepest))
            Fail("--rollback must be from 1 to {}, not {}", RollbackCheck::kDeepest, *rollback_);
        if (light_ && record_path_.empty()) Fail("--light needs --record");
        if (!load_path_.empty() && !(project_.scene.empty() && project_.seed.empty())) {
            console_.Report({.message = "with --load, the scene and the random numbers are the save's",
                             .severity = Severity::Warning});
        }
        free_running_ = windowed_ && fps_ == kNotGiven && !frames_ && input_path_.empty();
        if (fps_ == kNotGiven) fps_ = 60;
        try {
            FrameLength(0, fps_);
        } catch (const Error& error) {
            Fail("--fps: {}", error.what());
        }
    }

    void CheckResume() {
        if (!resume_path_.empty() && !(load_path_.empty() && save_path_.empty()))
            Fail("--resume both loads and saves its file, so it does not go with --load or --save");
        if (autosave_seconds_ == kNotGiven) {
            autosave_seconds_ = 30;
        } else if (resume_path_.empty()) {
            Fail("--autosave needs --resume");
        } else if (!(autosave_seconds_ > 0 && autosave_seconds_ <= 86'400)) {
            Fail("--autosave must be more than 0 and at most 86400, not {}", autosave_seconds_);
        }
    }

    WorldOptions OptionsOfWorld() {
        WorldOptions options = OptionsFor(console_, threads_);
        options.start = load_path_.empty() ? Start::Scene : Start::Nothing;
        options.diagnostics = diagnostics_;
        options.interpret_scripts = interpret_;
        options.profiler = trace_ ? &*trace_ : nullptr;
        return options;
    }

    /// From the load to the end. Returns how many frames it ran, and what --verify or --rollback found.
    std::pair<std::int64_t, std::optional<Diagnostic>> Play(World& world) {
        if (!load_path_.empty()) Load(world, load_path_);
        std::unique_ptr<Service> service = serving_ ? serving_->Begin(world, console_) : nullptr;
        if (!resume_path_.empty() && !load_path_.empty())
            console_.Tell(fmt::format("resumed '{}' at frame {}", resume_path_, world.frame()));
        EscapeChecks checks;
        std::int64_t frames = 0;
        std::exception_ptr failure;  // Whatever goes wrong between frames, the world is whole and can be saved.
        try {
            const platform::SignalAction file_too_large(platform::FileTooLargeSignal(), SIG_IGN);
            std::optional<Recorder> recorder;
            if (!record_path_.empty()) {
                if (!resume_path_.empty()) SetRecordingAside(record_path_, console_);
                recorder.emplace(world, record_path_,
                                 RecordOptions{.light = light_, .host_edits = false, .from_start = load_path_.empty()});
            }
            if (verify_) checks.verifier.emplace(world);
            if (rollback_) checks.rollback.emplace(world, *rollback_);
            frames = RunFrames(world, service.get(), [&] { return checks.Finding().has_value(); });
            service.reset();
            if (hash_) console_.Tell(fmt::format("hash {:016x}", StateHash(world)));
            if (!screenshot_path_.empty()) screen_->Show(world);  // The last frame may have been skipped.
        } catch (const Error&) {
            failure = std::current_exception();
            service.reset();
        }
        if (!save_path_.empty()) SuspendRun(world, save_path_);
        // A save that had quit would end each restart at once.
        if (!resume_path_.empty()) detail::WithoutQuit(world, [&] { SuspendRun(world, resume_path_); });
        world.End();
        if (failure) std::rethrow_exception(failure);
        if (!screenshot_path_.empty()) screen_->SaveScreenshot(screenshot_path_);
        return {frames, checks.Finding()};
    }

    void TryReload(World& world) {
        try {
            Reload(world);
            for (const Diagnostic& warning : world.project().warnings()) console_.Report(warning);
            console_.Tell(fmt::format("reloaded before frame {}", world.frame()));
        } catch (const Error& error) {
            for (const Diagnostic& diagnostic : error.diagnostics()) console_.Report(diagnostic);
            console_.Tell("not reloaded; the old code runs on");
        }
    }

    std::int64_t RunFrames(World& world, Service* service, const std::function<bool()>& failed) {
        std::optional<Autosave> autosave;
        if (!resume_path_.empty()) autosave.emplace(resume_path_, FromSeconds(autosave_seconds_), console_);
        Pace pace;
        std::int64_t frames = 0;
        for (; frames != frames_ && !world.HasQuit() && !Interrupt::requested() && !failed(); ++frames) {
            if (service != nullptr && service->IsOver()) break;
            if (watcher_ && watcher_->Changed()) TryReload(world);
            if (screen_ && !screen_->TakeInput(world)) break;
            const Duration length = free_running_ ? pace.Lag() : FrameLength(world.frame(), fps_);
            input_.Feed(world);
            service != nullptr ? service->RunFrame(length) : world.RunFrame(length);
            if (autosave) autosave->AfterFrame(world, length);
            pace.Advance(length);
            console_.Flush();
            ShowFrame(world, pace, frames + 1);
            if (service != nullptr) pace.WriteOffLongLag();
            if (realtime_ || screen_ || service != nullptr) pace.Wait();
        }
        return frames;
    }

    void ShowFrame(const World& world, Pace& pace, std::int64_t frames) {
        if (screen_) {
            free_running_ || pace.LeavesTimeToDraw() ? screen_->Show(world) : screen_->Skip(world);
        } else if (console_.WantsProgress()) {
            ShowProgress(world, frames);
        }
    }

    void ShowProgress(const World& world, std::int64_t frames) {
        console_.ShowProgress(fmt::format("frame {}{}, {:.1f} s of game time, {} entities", frames,
                                          frames_ ? fmt::format(" of {}", *frames_) : "", world.time(),
                                          world.Count().entities));
    }

    Console console_;  ///< First, since the others may use it as they go.
    bool windowed_;
    std::unique_ptr<Serving> serving_;
    ProjectArguments project_;
    std::optional<std::int64_t> frames_;
    double fps_ = kNotGiven;
    std::optional<std::int64_t> threads_;
    bool interpret_ = false;
    bool diagnostics_ = false;
    bool realtime_ = false;
    std::string input_path_;
    std::string trace_path_;
    std::string load_path_;
    std::string save_path_;
    std::string resume_path_;
    double autosave_seconds_ = kNotGiven;
    std::string record_path_;
    bool light_ = false;
    bool hash_ = false;
    bool verify_ = false;
    std::optional<std::int64_t> rollback_;
    bool watch_ = false;
    std::string screenshot_path_;
    std::string size_;
    bool overlay_ = false;
    std::string replay_path_;
    bool inputs_only_ = false;

    bool free_running_ = false;  ///< Each frame is as long as the wall clock says.
    std::unique_ptr<Screen> screen_;
    InputFile input_;
    std::optional<Trace> trace_;
    std::optional<ProjectWatcher> watcher_;
};

}  // namespace

std::unique_ptr<Command> MakeRunCommand() { return std::make_unique<RunCommand>(false); }
std::unique_ptr<Command> MakePlayCommand() { return std::make_unique<RunCommand>(true); }
#ifdef TICKWORK_NET
std::unique_ptr<Command> MakeServeCommand(const CliHooks& hooks) {
    return std::make_unique<RunCommand>(false, MakeServing(hooks));
}
#endif

}  // namespace tickwork::cli
