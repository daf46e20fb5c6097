#include <charconv>

#include "base/fail.h"
#include "base/files.h"
#include "cli/network_arguments.h"
#include "cli/pace.h"
#include "cli/project_arguments.h"
#include "cli/summary.h"
#include "cli/taking_part.h"
#include "net/common/secure_transport.h"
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
            {"HOST:PORT", &server_, "Where `serve` or `host` is listening"},
            {"--key-file FILE", &key_path_, "The server's key"},
            {"--name NAME", &name_, "The player's name"},
            {"--token-file FILE", &token_path_, "The player's secret, with which they can come back to their place"},
            {"--retry SECONDS", &retry_seconds_, "Keep trying for so long, at first and after each lost connection"},
            {"--player N", &player_, "In a rollback game, which player to be (default: the first that is free)"},
            {"--spectate", &spectate_, "Or only watch it"},
        });
        std::ranges::copy(impairment_.Arguments(), std::back_inserter(arguments));
        std::ranges::copy(participant_.Arguments(), std::back_inserter(arguments));
        std::erase_if(arguments, [](const Argument& argument) { return argument.name.starts_with("--scene"); });
        return {"join", "Join a server or a rollback game, in real time", arguments};
    }

    Status Run(const Registry& types) override {
        const auto [host, port] = HostAndPort(server_);
        participant_.Check();
        impairment_.Check();
        if (player_ && (*player_ < 2 || *player_ > kMostPlayers))
            Fail("--player must be from 2 to {}, since the host is 1, not {}", kMostPlayers, *player_);
        if (!(retry_seconds_ >= 0)) Fail("--retry must be 0 or more, not {}", retry_seconds_);
        const ClientOptions options{ReadKey(key_path_), participant_.OptionsOfWorld(), {name_, ReadToken(token_path_)}};
        const Project project = project_.Load(types, participant_.console);
        participant_.Open(project, {{"--key-file", key_path_}, {"--token-file", token_path_}});

        const Interrupt interrupt;
        trying_since_ = Pace::Clock::now();
        for (;;) {
            auto transport = std::make_unique<net::SecureTransport>(impairment_.Apply(Connect(host, port)),
                                                                    net::Role::Client, options.key);
            const std::optional<net::Netcode> netcode = NetcodeOf(*transport);
            if (netcode == net::Netcode::Rollback) return BeGuest(project, std::move(transport), options.key);
            if (netcode) RefuseRollbackOptions();
            Client client(project, std::move(transport), options);
            Follow(client);
            if (!WaitsToRetry(client)) return Conclude(client);
        }
    }

private:
    /// Waits for the other end to tell it. Without an answer the transport is left to tell a Client why.
    static std::optional<net::Netcode> NetcodeOf(net::SecureTransport& transport) {
        constexpr std::chrono::milliseconds kNap{2};
        const auto deadline = Pace::Clock::now() + std::chrono::duration<double>(net::kHandshakeSeconds);
        for (; !transport.AskNetcode(); std::this_thread::sleep_for(kNap)) {
            transport.Flush();
            if (Pace::Clock::now() > deadline || Interrupt::requested()) transport.GiveUp();
        }
        return transport.netcode();
    }

    Status BeGuest(const Project& project, std::unique_ptr<Transport> transport, const std::string& key) {
        if (!name_.empty() || !token_path_.empty())
            Fail("{} hosts a rollback game, which takes no --name or --token-file; --player chooses the seat", server_);
        RollbackOptions options = participant_.OptionsOfRollback(key);
        options.player = static_cast<int>(player_.value_or(0));
        options.spectate = spectate_;
        RollbackGuest game(project, std::move(transport), std::move(options));
        return participant_.Play(game, server_);
    }

    void RefuseRollbackOptions() const {
        const auto refuse = [this](bool is_given, std::string_view option) {
            if (is_given) Fail("{} is only for rollback games, and {} is a server", option, server_);
        };
        refuse(participant_.hash, "--hash");
        refuse(!participant_.record_path.empty(), "--record");
        refuse(!participant_.save_path.empty(), "--save");
        refuse(player_.has_value(), "--player");
        refuse(spectate_, "--spectate");
    }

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
        if (world.HasQuit() || world.frame() == participant_.frames) return false;
        participant_.console.Tell(
            fmt::format("{}: {}; trying again", world.frame() > 0 ? "disconnected" : "cannot join", client.reason()));
        for (int nap = 0; nap < kNaps; ++nap) {
            if (Interrupt::requested() || (participant_.screen && !participant_.screen->TakeInput(world))) return false;
            std::this_thread::sleep_for(kNap);
        }
        world.End();
        SummariseErrors(world, participant_.console);
        had_errors_ = had_errors_ || !world.errors().empty();
        return true;
    }

    Status Conclude(Client& client) {
        World& world = client.world();
        if (!has_joined_ && client.state() == ClientState::Failed) Fail("cannot join {}: {}", server_, client.reason());
        if (client.state() > ClientState::Connected) participant_.console.Tell("disconnected: " + client.reason());
        if (!participant_.screenshot_path.empty())
            participant_.screen->Show(world);  // The last frame may have been skipped.
        client.Leave();
        world.End();
        if (!participant_.screenshot_path.empty()) participant_.screen->SaveScreenshot(participant_.screenshot_path);
        SummariseRun(world, world.frame(), std::chrono::duration<double>(Pace::Clock::now() - dialled_).count(),
                     participant_.console);
        if (client.corrections() > 0)
            participant_.console.Tell(Counted(client.corrections(), "correction") + " of what was predicted");
        SummariseErrors(world, participant_.console);
        const bool failed = had_errors_ || !world.errors().empty() || client.state() == ClientState::Failed;
        return failed ? Status::GameFailed : Status::Fine;
    }

    void Follow(Client& client) {
        World& world = client.world();
        const bool free_running = participant_.screen && !participant_.frames && participant_.input_path.empty();
        dialled_ = Pace::Clock::now();
        Pace pace;
        for (std::int64_t fed = -1; client.state() <= ClientState::Connected && world.frame() != participant_.frames &&
                                    !world.HasQuit() && !Interrupt::requested();) {
            if (participant_.screen && !participant_.screen->TakeInput(world)) return;
            // The world stands still until it is connected.
            if (std::exchange(fed, world.frame()) != world.frame()) participant_.input.Feed(world);
            const Duration length = free_running ? pace.Lag() : FrameLength(world.frame(), participant_.fps);
            client.RunFrame(length);
            pace.Advance(length);
            participant_.console.Flush();
            if (fed == 0 && world.frame() == 1)
                participant_.console.Tell(fmt::format("joined {} as client {}", server_, world.System<Net>().client()));
            if (participant_.screen)
                free_running || pace.LeavesTimeToDraw() ? participant_.screen->Show(world)
                                                        : participant_.screen->Skip(world);
            if (!participant_.screen) pace.WriteOffLongLag();
            pace.Wait();
        }
    }

    ProjectArguments project_;
    std::string server_;
    std::string key_path_;
    std::string name_;
    std::string token_path_;
    double retry_seconds_ = 0;
    std::optional<std::int64_t> player_;
    bool spectate_ = false;
    ImpairmentArguments impairment_;
    Participant participant_;

    Pace::Clock::time_point dialled_;       ///< When the present connection began.
    Pace::Clock::time_point trying_since_;  ///< The start, or the end of the last connection that got in.
    bool has_joined_ = false;
    bool had_errors_ = false;  ///< In the world of an earlier connection.
};

}  // namespace

std::unique_ptr<Command> MakeJoinCommand() { return std::make_unique<JoinCommand>(); }

}  // namespace tickwork::cli
