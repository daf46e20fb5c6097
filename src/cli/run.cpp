#include <algorithm>
#include <thread>

#include "base/fail.h"
#include "cli/input_file.h"
#include "cli/interrupt.h"
#include "cli/project_arguments.h"
#include "cli/summary.h"
#include "cli/trace.h"

namespace tickwork::cli {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::int64_t kMostThreads = 1024;

/// In short naps, so that Ctrl-C is heard at any frame rate.
void SleepUntil(Clock::time_point time) {
    constexpr std::chrono::milliseconds kNap{50};
    while (!Interrupt::requested() && Clock::now() < time)
        std::this_thread::sleep_until(std::min(time, Clock::now() + kNap));
}

class RunCommand final : public Command {
public:
    Usage Describe() override {
        return {"run", "Run without a window, as fast as it can, until --frames, Quit() or Ctrl-C",
                project_.With({
                    {"--frames N", &frames_, "Stop after N frames; 0 loads and ends"},
                    {"--fps F", &fps_, "Every frame is exactly 1/F s (default 60)"},
                    {"--threads N", &threads_, "For parallel components (default 1); never changes a result"},
                    {"--diag", &diagnostics_, "Call OnDiag"},
                    {"--realtime", &realtime_, "Keep pace with the wall clock"},
                    {"--input FILE", &input_path_, "A YAML list of {frame, action, value}"},
                    {"--trace FILE", &trace_path_, "Write Chrome trace JSON, and name the costliest component types"},
                })};
    }

    Status Run(const Registry& types) override {
        CheckArguments();
        const Project project = project_.Load(types, console_);
        if (!input_path_.empty()) input_ = InputFile(input_path_, project);
        if (!trace_path_.empty()) trace_.emplace(trace_path_);

        const Interrupt interrupt;
        const Clock::time_point start = Clock::now();
        World world(project, OptionsOfWorld());
        const std::int64_t frames = RunFrames(world);
        world.End();

        if (Interrupt::requested()) console_.Tell("interrupted");
        SummariseRun(world, frames, std::chrono::duration<double>(Clock::now() - start).count(), console_);
        if (trace_) SummariseTrace(*trace_, console_);
        SummariseErrors(world, console_);
        if (trace_) trace_->Close();
        return world.errors().empty() ? Status::Fine : Status::GameFailed;
    }

private:
    void CheckArguments() const {
        if (frames_ && *frames_ < 0) Fail("--frames must be 0 or more, not {}", *frames_);
        if (threads_ && (*threads_ < 1 || *threads_ > kMostThreads)) {
            Fail("--threads must be from 1 to {}, not {}", kMostThreads, *threads_);
        }
        try {
            FrameLength(0, fps_);
        } catch (const Error& error) {
            Fail("--fps: {}", error.what());
        }
    }

    WorldOptions OptionsOfWorld() {
        return {.threads = static_cast<int>(threads_.value_or(1)),
                .diagnostics = diagnostics_,
                .print = [this](std::string_view line) { console_.Print(line); },
                .report = [this](const Diagnostic& diagnostic) { console_.Report(diagnostic); },
                .profiler = trace_ ? &*trace_ : nullptr};
    }

    /// Returns how many it ran.
    std::int64_t RunFrames(World& world) {
        const Clock::time_point start = Clock::now();
        Duration elapsed{0};
        std::int64_t frames = 0;
        for (; frames != frames_ && !world.HasQuit() && !Interrupt::requested(); ++frames) {
            const Duration length = FrameLength(world.frame(), fps_);
            input_.Feed(world);
            world.RunFrame(length);
            console_.Flush();
            if (console_.WantsProgress()) ShowProgress(world, frames + 1);
            if (realtime_) {
                elapsed += length;
                SleepUntil(start + std::chrono::ceil<Clock::duration>(std::chrono::duration<double>(elapsed)));
            }
        }
        return frames;
    }

    void ShowProgress(const World& world, std::int64_t frames) {
        console_.ShowProgress(fmt::format("frame {}{}, {:.1f} s of game time, {} entities", frames,
                                          frames_ ? fmt::format(" of {}", *frames_) : "", world.time(),
                                          world.Count().entities));
    }

    ProjectArguments project_;
    std::optional<std::int64_t> frames_;
    double fps_ = 60;
    std::optional<std::int64_t> threads_;
    bool diagnostics_ = false;
    bool realtime_ = false;
    std::string input_path_;
    std::string trace_path_;

    Console console_;
    InputFile input_;
    std::optional<Trace> trace_;
};

}  // namespace

std::unique_ptr<Command> MakeRunCommand() { return std::make_unique<RunCommand>(); }

}  // namespace tickwork::cli
