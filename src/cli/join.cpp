#include <charconv>

#include "base/fail.h"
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

class JoinCommand final : public Command {
public:
    Usage Describe() override {
        std::vector<Argument> arguments = project_.With({
            {"HOST:PORT", &server_, "Where `serve` is listening"},
            {"--key-file FILE", &key_path_, "The server's key"},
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
        const auto [host, port] = HostAndPort(server_);
        if (frames_ && *frames_ < 0) Fail("--frames must be 0 or more, not {}", *frames_);
        if (!(fps_ >= 1 && fps_ <= 1000)) Fail("--fps must be from 1 to 1000, not {}", fps_);
        if (headless_ && !screenshot_path_.empty()) Fail("--screenshot needs a window, which --headless does without");
        ClientOptions options{ReadKey(key_path_), OptionsFor(console_, threads_)};
        options.world.diagnostics = diagnostics_;
        options.world.interpret_scripts = interpret_;
        const Project project = project_.Load(types, console_);
        CheckOutputs(project, {{"--input", input_path_}, {"--key-file", key_path_}},
                     {{"--screenshot", screenshot_path_}});
        if (!input_path_.empty()) input_ = InputFile(input_path_, project);
        if (!headless_)
            screen_ = OpenScreen(project.settings().name, console_, {WindowSize(size_), overlay_, input_path_.empty()});

        const Interrupt interrupt;
        Client client(project, Connect(host, port), std::move(options));
        World& world = client.world();
        const Pace::Clock::time_point start = Pace::Clock::now();
        Follow(client);
        if (world.frame() == 0 && client.state() == ClientState::Failed)
            Fail("cannot join {}: {}", server_, client.reason());
        if (client.state() > ClientState::Connected) console_.Tell("disconnected: " + client.reason());
        if (!screenshot_path_.empty()) screen_->Show(world);  // The last frame may have been skipped.
        client.Leave();
        world.End();
        if (!screenshot_path_.empty()) screen_->SaveScreenshot(screenshot_path_);
        SummariseRun(world, world.frame(), std::chrono::duration<double>(Pace::Clock::now() - start).count(), console_);
        if (client.corrections() > 0)
            console_.Tell(Counted(client.corrections(), "correction") + " of what was predicted");
        SummariseErrors(world, console_);
        return world.errors().empty() && client.state() != ClientState::Failed ? Status::Fine : Status::GameFailed;
    }

private:
    void Follow(Client& client) {
        World& world = client.world();
        const bool free_running = screen_ && !frames_ && input_path_.empty();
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
};

}  // namespace

std::unique_ptr<Command> MakeJoinCommand() { return std::make_unique<JoinCommand>(); }

}  // namespace tickwork::cli
