// `serve`, `host` and `join` as real processes, on 127.0.0.1. Each is bounded by --frames.

#include <optional>

#include "cli/fixture.h"

namespace tickwork::test {
namespace {

class Commands : public Cli {
protected:
    Commands() {
        folder.Write("tickwork.yaml", "input: {go: [w]}");
        folder.Write("scenes/main.yaml", "entities: [{components: {Lobby: }}]");
        folder.Write("prefabs/pawn.yaml", "components: {Replicated: , Pawn: }");
        folder.Write("scripts/main.as", R"(
            class Lobby : Component {
                void OnClientJoined(int client) override { Print("joined " + client); Replicated::Of(world.Spawn("pawn")).owner = client; }
                void OnClientLeft(int client) override { Print("left " + client); }
                void OnConnected() override { Print("connected"); }
                void OnDisconnected(const string &in reason) override { Print("disconnected: " + reason); }
            }
            class Pawn : Component {
                bool arrived;
                void OnStart() override { if (net.is_client && net.Owns(entity)) Greet("hello"); }
                void OnTick(float dt) override {
                    entity.Translate(vec3(0, 0, input.Axis("go")));
                    if (net.is_server && !arrived && entity.position.z >= 5) { arrived = true; Cheer(entity.position.z); }
                }
                [ServerRpc] void Greet(const string &in text) { Print(text); }
                [ClientRpc] void Cheer(float z) { Print("cheer " + z); if (net.Owns(entity)) world.Quit(); }
            })");
        folder.Write("go.yaml", "[{frame: 0, action: go, value: 1}]");
    }

    /// Returns its address.
    std::string Serve(std::vector<std::string> options = {}) {
        options.insert(options.begin(), {"serve", ".", "--frames", "3600"});
        return Listen(std::move(options));
    }

    std::string Listen(std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(), TICKWORK_COMMAND);
        arguments.insert(arguments.end(), {"--port", "0"});
        server.emplace(arguments, folder.path());
        constexpr std::string_view kListening = "listening on ";
        EXPECT_TRUE(Eventually([&] { return server->err().ends_with('\n'); }));
        const std::string line = server->err().substr(0, server->err().find('\n'));
        if (!line.starts_with("listening on 127.0.0.1:")) Fail("the server said: {}", line);
        return line.substr(kListening.size());
    }

    Outcome Stop() {
        server->Signal(SIGTERM);
        return server->Wait();
    }

    std::optional<Process> server;
};

TEST_F(Commands, AGameIsPlayedRecordedAndReplayedWithoutANetwork) {
    const std::string address = Serve({"--record", "run.replay"});
    for (int client = 0; client < 2; ++client) {
        const Outcome joined = Run({"join", ".", address, "--headless", "--frames", "1800", "--input", "go.yaml"});
        EXPECT_EQ(joined.status, 0) << joined.err;
        EXPECT_EQ(joined.out, "connected\ncheer 5\ndisconnected: the client left\n");
    }
    EXPECT_TRUE(Eventually([&] { return server->out().ends_with("left 2\n"); }));
    const Outcome served = Stop();
    EXPECT_EQ(served.status, 0) << served.err;
    EXPECT_EQ(served.out, "joined 1\nhello\nleft 1\njoined 2\nhello\nleft 2\n");
    const Outcome replayed = Run({"replay", ".", "run.replay"});
    EXPECT_EQ(replayed.status, 0) << replayed.err;
    EXPECT_EQ(replayed.out, served.out);
}

TEST_F(Commands, ARollbackGameOnABadNetworkPrintsAndEndsAsRunDoes) {
    const std::string sumo = TICKWORK_SOURCE_DIR "/examples/sumo";
    folder.Write("both.yaml", R"(
        - {frame: 0, action: ahead, value: 1}
        - {frame: 3, player: 2, action: right, value: 1}
        - {frame: 9, player: 2, action: dash, value: 1})");
    const auto with = [](std::vector<std::string> arguments) {
        arguments.insert(arguments.end(),
                         {"--frames", "120", "--input", "both.yaml", "--hash", "--set", "net.input_delay=0"});
        if (arguments.front() != "run")
            arguments.insert(arguments.end(), {"--headless", "--delay", "40", "--loss", "20"});
        return arguments;
    };
    const Outcome alone = Run(with({"run", sumo}));
    ASSERT_TRUE(Contains(alone.out, "Red scores"));
    const std::string address = Listen(with({"host", sumo}));
    const Outcome joined = Run(with({"join", sumo, address, "--record", "guest.replay"}));
    for (const Outcome& online : {joined, server->Wait(), Run({"replay", sumo, "guest.replay", "--hash"})}) {
        EXPECT_EQ(online.status, 0) << online.err;
        EXPECT_EQ(online.out, alone.out);
        EXPECT_EQ(HashIn(online.err), HashIn(alone.err));
    }
    EXPECT_EQ(Run({"test", sumo, "--replays", "failed"}).status, 0);
}

TEST_F(Commands, AWorldOfManyDatagramsArrivesWhole) {
    folder.Write("scripts/crowd.as", R"(
        class Lump : Component { [Replicated] string text; }
        class Crowd : Component {
            void OnStart() override {
                string text = "x";
                while (text.length() < 30000) text += text;
                for (int i = 0; i < 20 && net.is_server; i++) Lump::AddTo(world.Spawn("pawn")).text = text;
            }
            void OnTick(float dt) override {
                array<Entity>@ lumps = world.FindByComponent("Lump");
                if (net.is_client && lumps.length() == 20) { Print("" + Lump::Of(lumps[19]).text.length()); world.Quit(); }
            }
        })");
    folder.Write("scenes/main.yaml", "entities: [{components: {Crowd: }}]");
    const std::string address = Serve({"--set", "net.bandwidth=10000000"});
    EXPECT_EQ(Run({"join", ".", address, "--headless", "--frames", "1800"}).out, "32768\n");
}

TEST_F(Commands, SigtermTellsTheClientsAndSaves) {
    Process client({TICKWORK_COMMAND, "join", ".", Serve({"--save", "world.save"}), "--headless", "--frames", "3600"},
                   folder.path());
    EXPECT_TRUE(Eventually([&] { return server->out().ends_with("hello\n"); }));
    EXPECT_EQ(Stop().status, 0);
    const Outcome left = client.Wait();
    EXPECT_EQ(left.status, 0) << left.err;
    EXPECT_EQ(left.out, "connected\ndisconnected: the server has shut down\n");

    EXPECT_EQ(Run({"run", ".", "--load", "world.save", "--frames", "1"}).out, "left 1\n");
    EXPECT_EQ(
        Run({"join", ".", Serve({"--load", "world.save"}), "--headless", "--frames", "1800", "--input", "go.yaml"})
            .status,
        0);
    EXPECT_TRUE(Stop().out.starts_with("left 1\njoined 2\n"));
}

TEST_F(Commands, RefusalsGiveTheirReasons) {
    folder.Write("right.key", "0123456789abcdef\n");
    folder.Write("wrong.key", "fedcba9876543210\n");
    const std::string address = Serve({"--key-file", "right.key"});
    const auto join = [&](const char* key) {
        return Run({"join", ".", address, "--headless", "--frames", "1", "--key-file", key});
    };
    EXPECT_EQ(join("right.key").status, 0);
    EXPECT_EQ(join("wrong.key").status, 2);
    EXPECT_TRUE(Contains(server->err(), "a client did not get in: the key is not the server's"));
    const Outcome taken = Run({"serve", ".", "--frames", "1", "--port", address.substr(address.find(':') + 1)});
    EXPECT_TRUE(Contains(taken.err, "cannot open UDP port"));
    folder.Write("prefabs/other.yaml", "name: Other");
    EXPECT_TRUE(
        Contains(join("right.key").err, "the project differs from the server's in the file prefabs/other.yaml"));
}

// The project does not exist, so no socket is opened even if a check lets something through.
TEST_F(Commands, BadArgumentsAreRefusedFirst) {
    folder.Write("short.key", "abc");
    folder.Write("good.key", "0123456789abcdef");
    const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
        {{"serve", "absent", "--bind", "0.0.0.0"}, "add --key-file FILE, or --public"},
        {{"serve", "absent", "--bind", "0.0.0.0", "--public"}, "cannot open the project"},
        {{"serve", "absent", "--bind", "0.0.0.0", "--key-file", "good.key"}, "cannot open the project"},
        {{"serve", "absent", "--bind", "0.0.0.0", "--key-file", "short.key"}, "a key needs 16"},
        {{"serve", "absent", "--public", "--key-file", "good.key"}, "give one of them"},
        {{"serve", "absent", "--bind", "everywhere"}, "not an IPv4 address"},
        {{"serve", "absent", "--port", "70000"}, "--port must be"},
        {{"join", "absent", "127.0.0.1"}, "expected HOST:PORT"},
        {{"join", "absent", "127.0.0.1:99999"}, "expected HOST:PORT"},
    };
    for (const auto& [arguments, message] : cases) {
        const Outcome outcome = Run(arguments);
        EXPECT_EQ(outcome.status, 2);
        EXPECT_TRUE(Contains(outcome.err, message));
    }
}

}  // namespace
}  // namespace tickwork::test
