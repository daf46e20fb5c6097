#include "cli/playback.h"

#include <algorithm>

#include "base/fail.h"
#include "cli/interrupt.h"
#include "cli/outputs.h"
#include "cli/pace.h"
#include "cli/summary.h"
#include "cli/worlds.h"
#include "script/bind/testing.h"
#include "tickwork/state/replay.h"

namespace tickwork::cli {
namespace {

/// The test that made a recording, if the project still has it. A recording of version 1 does not name its test, but
/// its file was named after it.
std::optional<script::TestFunction> RecordedTest(const Replay& replay, const std::filesystem::path& file,
                                                 const Project& project) {
    for (const script::TestFunction& test : script::ListTests(project)) {
        if (replay.test().empty() ? file.filename() == RecordingName(test.name) : replay.test() == test.name)
            return test;
    }
    return std::nullopt;
}

class Playback {
public:
    Playback(const PlaybackOptions& options, Console& console)
        : options_(options), console_(console), replay_(options.file) {}

    Status Run(const ProjectArguments& arguments, const Registry& types) {
        if (replay_.cut_short()) Warn("it ends in the middle of a frame; the whole frames are replayed");
        const Project project = arguments.Load(types, console_, replay_.load_options());
        CheckOutputs(project, {{"the recording", options_.file}},
                     {{"--save", options_.save_path},
                      {"--record", options_.record_path},
                      {"--screenshot", options_.screenshot_path}});
        WorldOptions world_options = OptionsFor(console_, options_.threads);
        world_options.interpret_scripts = options_.interpret;
        if (options_.inputs_only) test_ = RecordedTest(replay_, options_.file, project);
        if (options_.window) screen_ = OpenScreen(project, console_, *options_.window);

        const Interrupt interrupt;
        const Pace::Clock::time_point start = Pace::Clock::now();
        World& world = replay_.Begin(project, std::move(world_options),
                                     {.inputs_only = options_.inputs_only, .own_setup = test_.has_value()});
        PlayAndEnd(world);
        Summarise(world, std::chrono::duration<double>(Pace::Clock::now() - start).count());
        return world.errors().empty() && !replay_.divergence() ? Status::Fine : Status::GameFailed;
    }

private:
    void PlayAndEnd(World& world) {
        std::exception_ptr failure;  // Whatever goes wrong between frames, the world is whole and can be saved.
        const std::int64_t first_frame = world.frame();
        try {
            PlayAndRecord(world);
        } catch (const Error&) {
            failure = std::current_exception();
        }
        const bool stopped_early =
            failure || replay_.divergence() || Interrupt::requested() || replay_.position() < replay_.frame_count();
        if (!stopped_early && options_.to && world.frame() != options_.to) {
            const std::int64_t last_frame = world.frame();
            world.Abandon();
            Fail("--to {}: the recording goes from frame {} to {}", *options_.to, first_frame, last_frame);
        }
        if (options_.hash) console_.Tell(fmt::format("hash {:016x}", StateHash(world)));
        if (!options_.screenshot_path.empty()) screen_->Show(world);  // The last frame may have been skipped.
        if (!options_.save_path.empty()) SuspendRun(world, options_.save_path);
        replay_.divergence() ? world.Abandon() : world.End();
        if (failure) std::rethrow_exception(failure);
        if (!options_.screenshot_path.empty()) screen_->SaveScreenshot(options_.screenshot_path);
    }

    void PlayAndRecord(World& world) {
        const platform::SignalAction file_too_large(platform::FileTooLargeSignal(), SIG_IGN);
        std::optional<Recorder> recorder;
        if (!options_.record_path.empty()) {
            recorder.emplace(world, options_.record_path,
                             RecordOptions{.light = options_.light,
                                           .host_edits = test_.has_value(),
                                           .from_start = replay_.from_start(),
                                           .test = test_ ? test_->name : ""});
        }
        pace_ = {};
        if (test_) PlayTest(world, *test_);
        while (PlayFrame(world)) {
        }
        if (recorder) recorder->CatchUp();
    }

    /// The test sets the world up under the changed code, while the recording gives it its frames.
    void PlayTest(World& world, const script::TestFunction& test) {
        bool out_of_frames = false;
        std::exception_ptr failure;  // It must not pass for an error of the test.
        const std::optional<Diagnostic> verdict = script::RunTest(world, test, [&] {
            try {
                out_of_frames = out_of_frames || !PlayFrame(world);
            } catch (const Error&) {
                failure = std::current_exception();
                out_of_frames = true;
            }
            if (out_of_frames) Fail("the recording has no more frames");
        });
        if (failure) std::rethrow_exception(failure);
        if (!verdict || out_of_frames) return;
        console_.Report({.message = fmt::format("the test {} fails here: {}", test.name, verdict->message),
                         .place = verdict->place,
                         .severity = Severity::Warning});
    }

    /// Returns false, having run nothing, once it is time to stop.
    bool PlayFrame(World& world) {
        if (world.frame() == options_.to || replay_.position() == options_.frames || Interrupt::requested())
            return false;
        if (screen_ && !screen_->TakeInput(world)) return false;
        const Duration length = replay_.next_length();
        if (!replay_.Step()) return false;
        console_.Flush();
        if (screen_) {
            pace_.Advance(length);
            pace_.LeavesTimeToDraw() ? screen_->Show(world) : screen_->Skip(world);
            pace_.Wait();
        } else if (console_.WantsProgress()) {
            console_.ShowProgress(fmt::format("frame {} of {}", replay_.position(), replay_.frame_count()));
        }
        return true;
    }

    void Summarise(const World& world, double seconds) {
        if (options_.inputs_only) {
            if (Interrupt::requested()) console_.Tell("interrupted");
            SummariseRun(world, replay_.position(), seconds, console_);
        } else if (const std::optional<Divergence>& divergence = replay_.divergence()) {
            console_.Report(divergence->ToDiagnostic());
        } else {
            console_.Tell(fmt::format("{} matched the recording", Counted(replay_.position(), "frame")));
        }
        SummariseErrors(world, console_);
    }

    void Warn(std::string message) {
        console_.Report({.message = std::move(message), .place = {options_.file}, .severity = Severity::Warning});
    }

    const PlaybackOptions& options_;
    Console& console_;
    Replay replay_;
    std::optional<script::TestFunction> test_;  ///< To run again, in place of the states that it made.
    std::unique_ptr<Screen> screen_;
    Pace pace_;
};

}  // namespace

Status PlayBack(const ProjectArguments& project, const Registry& types, const PlaybackOptions& options,
                Console& console) {
    if (options.light && options.record_path.empty()) Fail("--light needs --record");
    if (!options.record_path.empty() && !options.inputs_only)
        Fail("--record needs --inputs-only: a replay that is compared would only copy the recording");
    return Playback(options, console).Run(project, types);
}

}  // namespace tickwork::cli
