#include <charconv>

#include "base/fail.h"
#include "base/files.h"
#include "cli/input_file.h"
#include "cli/outputs.h"
#include "cli/pace.h"
#include "cli/project_arguments.h"
#include "cli/screen.h"
#include "cli/serving.h"
#include "cli/summary.h"
#include "cli/worlds.h"
#include "tickwork/net/net.h"
#include "tickwork/net/session.h"

namespace tickwork::cli {
namespace {

std::pair<std::string, std::uint16_t> HostAndPort(const std::string& text) {
    const std::size_t colon = text.rfind(':');
    const char* const end = text.data() + text.size();
    std::uint16_t port = 0;
    if (colon == std::string::npos || colon == 0 || std::from_chars(text.data() + colon + 1, end, port).ptr != end ||
        port == 0)
        Fail("expected HOST:PORT with a port from 1 to 65535, as in 127.0.0.1:7777, not '{}'", text);
    return {text.substr(0, colon), port};
}

/// What `--token-file` names, without the white space at its end. An argument would show the token to every user.
std::string ReadToken(const std::string& file) {
    if (file.empty()) return "";
    std::string token = ReadFile(file);
    token.erase(token.find_last_not_of(" \t\r\n") + 1);
    if (token.size() < Credentials::kShortestToken || token.size() > Credentials::kLongestToken) {
        Fail(
            "--token-file: '{}' holds {} bytes, and a token needs {} to {}; `head -c 32 /dev/urandom | base64` makes "
            "one",
            file, token.size(), Credentials::kShortestToken, Credentials::kLongestToken);
    }
    return token;
}

class JoinCommand final : public Command {
public:
    Usage Describe() override {
        std::vector<Argument> arguments = project_.With({
            {"HOST:PORT", &server_, "Where `serve` is listening"},
            {"--key-file FILE", &key_path_, "The server's key"},
            {"--name NAME", &name_, "The player's name"},
            {"--token-file FILE", &token_path_, "The player's secret, with which they can come back to their place"},
            {"--retry SECONDS", &retry_seconds_, "Keep trying for so long, at first and after each lost connection"},
            {"--headless", &headless_, "Without a window"},
            {"--frames N", &frames_, "Leave after N frames, counted from the one that has OnConnected"},
            {"--fps F", &fps_, "Of --headless, --frames and --input (default 60)"},
            {"--threads N", &threads_, "For parallel components (default 1)"},
            InterpretFlag(&interpret_),
            {"--diag", &diagnostics_, "Call OnDiag"},
            {"--input FILE", &input_path_, "A YAML list of {frame, action, value}"},
            {"--screenshot FILE", &screenshot_path_, "Write the last frame as a PNG"},
            {"--size WxH", &size_, "Of the window (default 1280x720)"},
            {"--overlay", &overlay_, "Start with the overlay on; F1 switches it"},
        });
        std::erase_if(arguments, [](const Argument& argument) { return argument.name.starts_with("--scene"); });
        return {"join", "Be a client of a multiplayer game, in real time", arguments};
    }

    Status Run(const Registry& types) override {
        const auto address = HostAndPort(server_);
        if (frames_ && *frames_ < 0) Fail("--frames must be 0 or more, not {}", *frames_);
        if (!(fps_ >= 1 && fps_ <= 1000)) Fail("--fps must be from 1 to 1000, not {}", fps_);
        if (headless_ && !screenshot_path_.empty()) Fail("--screenshot needs a window, which --headless does without");
        if (!(retry_seconds_ >= 0)) Fail("--retry must be 0 or more, not {}", retry_seconds_);
        ClientOptions options{ReadKey(key_path_), OptionsFor(console_, threads_), {name_, ReadToken(token_path_)}};
        options.world.diagnostics = diagnostics_;
        options.world.interpret_scripts = interpret_;
        const Project project = project_.Load(types, console_);
        CheckOutputs(project, {{"--input", input_path_}, {"--key-file", key_path_}, {"--token-file", token_path_}},
                     {{"--screenshot", screenshot_path_}});
        if (!input_path_.empty()) input_ = InputFile(input_path_, project);
        if (!headless_)
            screen_ = OpenScreen(project.settings().name, console_, {WindowSize(size_), overlay_, input_path_.empty()});

        const Interrupt interrupt;
        const auto dial = [&] {
            return std::make_unique<Client>(project, Connect(address.first, address.second), options);
        };
        std::unique_ptr<Client> client = dial();
        trying_since_ = Pace::Clock::now();
        for (Follow(*client); WaitsToRetry(*client); Follow(*client)) client = dial();
        return Conclude(*client);
    }

private:
    /// Returns whether to try again. If so it has paused, and has ended that client's world.
    bool WaitsToRetry(Client& client) {
        constexpr std::chrono::milliseconds kNap{20};
        constexpr int kNaps = 25;
        World& world = client.world();
        if (world.frame() > 0) {
            has_joined_ = true;
            trying_since_ = Pace::Clock::now();
        }
        const std::chrono::duration<double> tried = Pace::Clock::now() - trying_since_;
        if (!client.worth_retrying() || tried.count() >= retry_seconds_) return false;
        if (world.HasQuit() || world.frame() == frames_) return false;
        console_.Tell(
            fmt::format("{}: {}; trying again", world.frame() > 0 ? "disconnected" : "cannot join", client.reason()));
        for (int nap = 0; nap < kNaps; ++nap) {
            if (Interrupt::requested() || (screen_ && !screen_->TakeInput(world))) return false;
            std::this_thread::sleep_for(kNap);
        }
        world.End();
        SummariseErrors(world, console_);
        had_errors_ = had_errors_ || !world.errors().empty();
        return true;
    }

    Status Conclude(Client& client) {
        World& world = client.world();
        if (!has_joined_ && client.state() == ClientState::Failed) Fail("cannot join {}: {}", server_, client.reason());
        if (client.state() > ClientState::Connected) console_.Tell("disconnected: " + client.reason());
        if (!screenshot_path_.empty()) screen_->Show(world);  // The last frame may have been skipped.
        client.Leave();
        world.End();
        if (!screenshot_path_.empty()) screen_->SaveScreenshot(screenshot_path_);
        SummariseRun(world, world.frame(), std::chrono::duration<double>(Pace::Clock::now() - dialled_).count(),
                     console_);
        if (client.corrections() > 0)
            console_.Tell(Counted(client.corrections(), "correction") + " of what was predicted");
        SummariseErrors(world, console_);
        const bool failed = had_errors_ || !world.errors().empty() || client.state() == ClientState::Failed;
        return failed ? Status::GameFailed : Status::Fine;
    }

    void Follow(Client& client) {
        World& world = client.world();
        const bool free_running = screen_ && !frames_ && input_path_.empty();
        dialled_ = Pace::Clock::now();
        Pace pace;
        for (std::int64_t fed = -1; client.state() <= ClientState::Connected && world.frame() != frames_ &&
                                    !world.HasQuit() && !Interrupt::requested();) {
            if (screen_ && !screen_->TakeInput(world)) return;
            // The world stands still until it is connected.
            if (std::exchange(fed, world.frame()) != world.frame()) input_.Feed(world);
            const Duration length = free_running ? pace.Lag() : FrameLength(world.frame(), fps_);
            client.RunFrame(length);
            pace.Advance(length);
            console_.Flush();
            if (fed == 0 && world.frame() == 1)
                console_.Tell(fmt::format("joined {} as client {}", server_, world.System<Net>().client()));
            if (screen_) free_running || pace.LeavesTimeToDraw() ? screen_->Show(world) : screen_->Skip(world);
            if (!screen_) pace.WriteOffLongLag();
            pace.Wait();
        }
    }

    ProjectArguments project_;
    std::string server_;
    std::string key_path_;
    std::string name_;
    std::string token_path_;
    double retry_seconds_ = 0;
    bool headless_ = false;
    std::optional<std::int64_t> frames_;
    double fps_ = 60;
    std::optional<std::int64_t> threads_;
    bool interpret_ = false;
    bool diagnostics_ = false;
    std::string input_path_;
    std::string screenshot_path_;
    std::string size_ = "1280x720";
    bool overlay_ = false;

    Console console_;
    std::unique_ptr<Screen> screen_;
    InputFile input_;
    Pace::Clock::time_point dialled_;       ///< When the present connection began.
    Pace::Clock::time_point trying_since_;  ///< The start, or the end of the last connection that got in.
    bool has_joined_ = false;
    bool had_errors_ = false;  ///< In the world of an earlier connection.
};

}  // namespace

std::unique_ptr<Command> MakeJoinCommand() { return std::make_unique<JoinCommand>(); }

}  // namespace tickwork::cli
