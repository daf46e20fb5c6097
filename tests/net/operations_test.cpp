// `serve` as an operator runs it: real processes on 127.0.0.1, each bounded by --frames.

#include <mutex>
#include <optional>

#include <httplib.h>

#include "cli/fixture.h"
#include "cli/operations/pulse.h"

namespace tickwork::test {
namespace {

/// Agones's sidecar as its guide "REST Game Server Client API" describes it: each call is a POST of the JSON `{}`.
/// The guide also warns that the sidecar may come up after the game server, so this one fails its first `ready`.
class MockSidecar {
public:
    MockSidecar() {
        http_.Post("/(ready|health|shutdown)", [this](const httplib::Request& request, httplib::Response& response) {
            const std::scoped_lock lock(mutex_);
            const bool well_formed =
                request.body == "{}" && request.get_header_value("Content-Type") == "application/json";
            const bool too_early = request.path == "/ready" && std::exchange(starting_, false);
            response.status = !well_formed ? 400 : too_early ? 503 : 200;
            response.set_content("{}", "application/json");
            if (response.status == 200) calls_.push_back(request.path);
        });
        port_ = http_.bind_to_any_port("127.0.0.1");
        thread_ = std::thread([this] { http_.listen_after_bind(); });
        EXPECT_TRUE(Eventually([&] { return http_.is_running(); }));
    }
    MockSidecar(const MockSidecar&) = delete;
    MockSidecar& operator=(const MockSidecar&) = delete;
    ~MockSidecar() {
        http_.stop();
        thread_.join();
    }

    [[nodiscard]] std::string variable() const { return fmt::format("AGONES_SDK_HTTP_PORT={}", port_); }
    [[nodiscard]] bool Got(const std::string& path) const {
        const std::scoped_lock lock(mutex_);
        return std::ranges::count(calls_, path) > 0;
    }

private:
    // The library's server makes the process ignore SIGPIPE, which the processes of later tests would inherit.
    struct KeptSigpipe {
        KeptSigpipe() { sigaction(SIGPIPE, nullptr, &action); }
        KeptSigpipe(const KeptSigpipe&) = delete;
        KeptSigpipe& operator=(const KeptSigpipe&) = delete;
        ~KeptSigpipe() { sigaction(SIGPIPE, &action, nullptr); }
        struct sigaction action{};
    } sigpipe_;
    httplib::Server http_;
    int port_ = 0;
    mutable std::mutex mutex_;
    bool starting_ = true;
    std::vector<std::string> calls_;
    std::thread thread_;
};

class Operating : public Cli {
protected:
    Operating() {
        WriteGame(R"(
            void OnClientJoined(int client) override { Print("joined " + client); }
            void OnConnected() override { Print("connected as " + net.client); })");
        folder.Write("ann.token", "the secret of ann\n");
    }

    /// Returns its port.
    std::string Serve(std::vector<std::string> options, const std::string& variable = "AGONES_SDK_HTTP_PORT=") {
        options.insert(options.begin(), {"env", variable, TICKWORK_COMMAND, "serve", ".", "--frames", "7200"});
        server.emplace(options, folder.path());
        return PortAfter("listening on 127.0.0.1:");
    }

    std::string PortAfter(const std::string& words) {
        if (!Says(*server, words)) Fail("the server said: {}", server->err());
        const std::string rest = server->err().substr(server->err().find(words) + words.size());
        return rest.substr(0, rest.find('\n'));
    }

    [[nodiscard]] Process JoinAsAnn(const std::string& port) const {
        return {{TICKWORK_COMMAND, "join", ".", "127.0.0.1:" + port, "--headless", "--frames", "7200", "--name", "ann",
                 "--token-file", "ann.token", "--retry", "60"},
                folder.path()};
    }

    static bool Says(const Process& process, const std::string& words) {
        return Eventually([&] { return process.err().find(words) != std::string::npos; });
    }

    /// The status and the body.
    static std::string Get(const std::string& port, const std::string& path) {
        const httplib::Result result = httplib::Client("127.0.0.1", std::stoi(port)).Get(path);
        return result ? fmt::format("{} {}", result->status, result->body) : "";
    }

public:
    std::optional<Process> server;
};

TEST_F(Operating, ACrashedServerResumesWithItsPlayersAndKeepsItsRecording) {
    const auto start = [&](const std::string& port) {
        return Serve({"--port", port, "--resume", "world.save", "--autosave", "0.05", "--record", "run.replay", "--set",
                      "net.rejoin_grace=600"});
    };
    const std::string port = start("0");
    Process ann = JoinAsAnn(port);
    ASSERT_TRUE(Eventually([&] { return Run({"inspect", "world.save"}).out.find("identity") != std::string::npos; }));
    ann.Signal(SIGKILL);
    server->Signal(SIGKILL);
    server->Wait();

    start(port);
    const Process back = JoinAsAnn(port);
    EXPECT_TRUE(Says(*server, "client 1 (ann) is back"));
    EXPECT_EQ(server->out(), "");
    EXPECT_EQ(Run({"replay", ".", "run.1.replay"}).out, "joined 1\n");

    // This time the client lives through it.
    server->Signal(SIGTERM);
    EXPECT_EQ(server->Wait().status, 0);
    start(port);
    EXPECT_TRUE(Says(*server, "client 1 (ann) is back"));
    EXPECT_TRUE(Contains(back.err(), "disconnected: the server has shut down; trying again"));
    EXPECT_EQ(Run({"replay", ".", "run.2.replay"}).status, 0);
}

TEST_F(Operating, AGameThatHasQuitResumesAndADamagedSaveIsLeftAlone) {
    WriteGame("int runs; void OnUpdate(float dt) override { Print(++runs); world.Quit(); }");
    const std::vector<std::string> command{"serve", ".", "--port", "0", "--resume", "world.save"};
    EXPECT_EQ(Run(command).out, "1\n");
    EXPECT_EQ(Run(command).out, "2\n");
    folder.Write("world.save", "damaged");
    EXPECT_EQ(Run(command).status, 2);
    EXPECT_EQ(ReadFile(folder.path() / "world.save"), "damaged");
}

TEST_F(Operating, UnderAgonesItReportsServesItsStatusAndDrains) {
    const MockSidecar sidecar;
    const std::string port = Serve({"--port", "0", "--status-port", "0", "--drain", "600"}, sidecar.variable());
    const std::string status = PortAfter("status on 127.0.0.1:");
    Process ann = JoinAsAnn(port);
    EXPECT_TRUE(Eventually([&] { return sidecar.Got("/ready") && sidecar.Got("/health"); }));
    EXPECT_TRUE(Eventually([&] { return Get(status, "/health") == "200 ok\n"; }));
    ASSERT_TRUE(
        Eventually([&] { return Get(status, "/metrics").find("\ntickwork_clients 1\n") != std::string::npos; }));
    const std::string metrics = Get(status, "/metrics");
    EXPECT_TRUE(Contains(metrics, "# TYPE tickwork_joins_total counter\ntickwork_joins_total 1\n"));
    EXPECT_TRUE(Contains(metrics, "\ntickwork_frame_seconds_bucket{le=\"0.016\"} "));
    EXPECT_EQ(Get(status, "/other"), "404 ");
    EXPECT_TRUE(Contains(Run({"serve", ".", "--port", "0", "--frames", "1", "--status-port", status}).err,
                         "cannot open TCP port"));

    server->Signal(SIGTERM);
    EXPECT_TRUE(Eventually([&] { return Get(status, "/health") == "200 draining\n"; }));
    EXPECT_TRUE(
        Contains(Run({"join", ".", "127.0.0.1:" + port, "--headless", "--frames", "1"}).err, "takes no new players"));
    EXPECT_FALSE(sidecar.Got("/shutdown"));
    ann.Signal(SIGTERM);
    EXPECT_EQ(ann.Wait().status, 0);
    const auto served = server->Wait();
    EXPECT_EQ(served.status, 0) << served.err;
    EXPECT_TRUE(Contains(served.err, "client 1 (ann) left: the client left"));
    EXPECT_TRUE(sidecar.Got("/shutdown"));
}

TEST_F(Operating, ADrainEndsWhenItsTimeIsUp) {
    const Process ann = JoinAsAnn(Serve({"--port", "0", "--drain", "1"}));
    ASSERT_TRUE(Says(*server, "client 1 (ann) joined"));
    server->Signal(SIGTERM);
    ASSERT_TRUE(Says(*server, "client 1 (ann) left: the server has shut down"));
    EXPECT_TRUE(Contains(server->Wait().err, "draining"));
}

// The project does not exist, so no socket is opened even if a check lets something through.
TEST_F(Operating, BadArgumentsAreRefusedFirst) {
    folder.Write("short.token", "abc");
    const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
        {{"serve", "absent", "--resume", "a", "--load", "b"}, "does not go with --load"},
        {{"serve", "absent", "--autosave", "5"}, "--autosave needs --resume"},
        {{"serve", "absent", "--resume", "a", "--autosave", "0"}, "--autosave must be"},
        {{"serve", "absent", "--status-port", "70000"}, "--status-port must be"},
        {{"serve", "absent", "--status-bind", "127.0.0.1"}, "needs --status-port"},
        {{"serve", "absent", "--drain", "-1"}, "--drain must be"},
        {{"join", "absent", "127.0.0.1:7777", "--token-file", "short.token"}, "a token needs 16"},
    };
    for (const auto& [arguments, message] : cases) EXPECT_TRUE(Contains(Run(arguments).err, message));
    EXPECT_TRUE(Contains(
        Process({"env", "AGONES_SDK_HTTP_PORT=x", TICKWORK_COMMAND, "serve", "absent"}, folder.path()).Wait().err,
        "AGONES_SDK_HTTP_PORT must be a port"));
}

TEST(Pulse, IsHealthyFromTheFirstFrameUntilOneIsLongOverdue) {
    using std::chrono::seconds;
    cli::Pulse pulse;
    const cli::Pulse::Clock::time_point start;
    EXPECT_FALSE(pulse.IsHealthy(start));
    pulse.Beat(FromSeconds(2), start);
    EXPECT_TRUE(pulse.IsHealthy(start + seconds(6)));
    EXPECT_FALSE(pulse.IsHealthy(start + seconds(8)));
}

}  // namespace
}  // namespace tickwork::test
