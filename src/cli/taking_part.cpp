#include "cli/taking_part.h"

#include "base/fail.h"
#include "cli/flags.h"
#include "cli/pace.h"
#include "cli/summary.h"
#include "cli/worlds.h"

namespace tickwork::cli {
namespace {

/// Gives a rollback game the changes of an input file as their frames come.
class InputFeeder {
public:
    explicit InputFeeder(const InputFile& file) : file_(file) {}

    void Feed(RollbackGame& game) {
        if (!game.admitted()) return;
        if (!changes_) changes_ = file_.ChangesOf(game.player());
        for (; next_ < changes_->size() && (*changes_)[next_].frame <= game.frame(); ++next_)
            game.SetInput((*changes_)[next_].action, (*changes_)[next_].value);
    }

private:
    const InputFile& file_;
    std::optional<std::vector<InputFile::Change>> changes_;
    std::size_t next_ = 0;
};

std::string NoticeFor(const RollbackGame& game) {
    if (game.state() == RollbackState::Connecting) return "Connecting";
    return game.state() == RollbackState::Waiting ? "Waiting for players" : "";
}

void RunRollbackFrames(RollbackGame& game, Participant& participant, const std::string& address) {
    Screen* screen = participant.screen.get();
    const auto set = [&game](const std::string& action, float value) { game.SetInput(action, value); };
    InputFeeder feeder(participant.input);
    Pace pace;
    while (!game.over() && !Interrupt::requested()) {
        if (screen != nullptr && !screen->TakeInputAlone(game.world(), set)) return;
        feeder.Feed(game);
        const bool was_admitted = game.admitted();
        game.RunFrame();
        pace.Advance(FrameLength(0, game.fps()));
        participant.console.Flush();
        if (game.admitted() && !was_admitted) {
            participant.console.Tell(
                fmt::format("joined {} as {}", address,
                            game.player() == 0 ? "a spectator" : fmt::format("player {}", game.player())));
        }
        if (screen != nullptr) {
            screen->Seat(game.player(), NoticeFor(game));
            pace.LeavesTimeToDraw() ? screen->Show(game.world()) : screen->Skip(game.world());
        }
        pace.WriteOffLongLag();
        pace.Wait();
    }
}

Diagnostic DiagnosticOf(const Desync& desync) {
    const std::string guest = desync.player == 0 ? "a spectator" : fmt::format("player {}", desync.player);
    Diagnostic diagnostic =
        desync.divergence.ToDiagnostic(guest + " and the host are out of sync", "on the host", "on the guest");
    if (desync.divergence.differences.empty()) diagnostic.notes.clear();
    if (!desync.recording.empty())
        diagnostic.notes.push_back(fmt::format("this machine's run is in '{}'", desync.recording.string()));
    return diagnostic;
}

}  // namespace

std::vector<Argument> Participant::Arguments() {
    return {
        {"--headless", &headless, "Without a window"},
        {"--frames N", &frames, "Leave after N frames, counted from a rollback game's start or from OnConnected"},
        {"--fps F", &fps, "Every frame is exactly 1/F s (default 60); a rollback game goes by the host's"},
        ThreadsFlag(&threads),
        InterpretFlag(&interpret),
        DiagFlag(&diagnostics),
        InputFlag(&input_path),
        ScreenshotFlag(&screenshot_path),
        SizeFlag(&size),
        OverlayFlag(&overlay),
        {"--hash", &hash, "Print a hash of a rollback game's final state"},
        {"--record FILE", &record_path, "Write a recording of a rollback game for `replay`"},
        LightFlag(&light),
        {"--save FILE", &save_path, "Suspend a rollback game after its last frame"},
    };
}

void Participant::Check() const {
    if (frames && *frames < 0) Fail("--frames must be 0 or more, not {}", *frames);
    if (!(fps >= 1 && fps <= 1000)) Fail("--fps must be from 1 to 1000, not {}", fps);
    if (headless && !screenshot_path.empty()) Fail("--screenshot needs a window, which --headless does without");
    if (light && record_path.empty()) Fail("--light needs --record");
}

void Participant::Open(const Project& project, std::vector<NamedFile> inputs) {
    inputs.push_back({"--input", input_path});
    CheckOutputs(project, inputs,
                 {{"--save", save_path}, {"--record", record_path}, {"--screenshot", screenshot_path}});
    if (!input_path.empty()) input = InputFile(input_path, project);
    if (!headless) screen = OpenScreen(project, console, {size, overlay, input_path.empty()});
}

WorldOptions Participant::OptionsOfWorld() {
    WorldOptions options = OptionsFor(console, threads);
    options.diagnostics = diagnostics;
    options.interpret_scripts = interpret;
    return options;
}

RollbackOptions Participant::OptionsOfRollback(std::string key) {
    return {.key = std::move(key),
            .world = OptionsOfWorld(),
            .frames = frames,
            .record = record_path,
            .light = light,
            .log = [this](std::string_view line) { console.Tell(line); },
            .fps = fps};
}

Status Participant::Play(RollbackGame& game, const std::string& address) {
    const Pace::Clock::time_point start = Pace::Clock::now();
    std::exception_ptr failure;  // Whatever goes wrong between frames, the world is whole and can be saved.
    try {
        const platform::SignalAction file_too_large(platform::FileTooLargeSignal(), SIG_IGN);
        RunRollbackFrames(game, *this, address);
    } catch (const Error&) {
        failure = std::current_exception();
    }
    if (!game.admitted() && game.over()) Fail("cannot join {}: {}", address, game.reason());
    if (game.over()) console.Tell((game.state() == RollbackState::Failed ? "disconnected: " : "") + game.reason());
    game.Leave();
    if (!game.admitted() && !failure) return Status::Fine;
    if (!game.admitted()) std::rethrow_exception(failure);

    World& world = game.confirmed_world();
    if (hash) console.Tell(fmt::format("hash {:016x}", StateHash(world)));
    if (!screenshot_path.empty()) screen->Show(game.world());  // The last frame may have been skipped.
    // To give up waiting for players must not replace yesterday's game with its first frame.
    const bool has_begun = game.confirmed_frames() > 0 || frames == 0;
    if (!save_path.empty())
        has_begun ? SuspendRun(world, save_path) : console.Tell("the game never began, so nothing is saved");
    world.End();
    if (failure) std::rethrow_exception(failure);
    if (!screenshot_path.empty()) screen->SaveScreenshot(screenshot_path);
    SummariseRun(world, game.confirmed_frames(), std::chrono::duration<double>(Pace::Clock::now() - start).count(),
                 console);
    if (game.rollbacks() > 0) console.Tell(Counted(game.rollbacks(), "rollback"));
    SummariseErrors(world, console);
    if (game.desync()) console.Report(DiagnosticOf(*game.desync()));
    const bool failed = !game.world().errors().empty() || game.desync() || game.state() == RollbackState::Failed;
    return failed ? Status::GameFailed : Status::Fine;
}

}  // namespace tickwork::cli
