#include <httplib.h>

#include "hosting/manual.h"
#include "support/temp_folder.h"
#include "tickwork/tickwork.h"

namespace tickwork::test {
namespace {

/// Stands for whatever a host tells.
struct Matchmaker {
    void Register(const std::string& address, std::uint16_t port) { servers.emplace_back(address, port); }
    std::vector<std::pair<std::string, std::uint16_t>> servers;
};

class Ready : public testing::Test {
protected:
    Ready() { folder.Write("scenes/main.yaml", "entities: []"); }

    [[nodiscard]] std::vector<const char*> Arguments(const char* command, std::vector<const char*> options) const {
        options.insert(options.begin(), {"game", command, folder.path().c_str(), "--frames", "1"});
        return options;
    }
    [[nodiscard]] int RunWith(const CliHooks& hooks, const char* command, std::vector<const char*> options) const {
        const std::vector<const char*> arguments = Arguments(command, std::move(options));
        return RunCli(static_cast<int>(arguments.size()), arguments.data(), types, hooks);
    }

    TempFolder folder;
    Registry types = StandardTypes();
};

TEST_F(Ready, ServeAndHostEachTellOnce) {
    Matchmaker matchmaker;
    const auto main = [&](int argc, const char* const* argv) {
        const auto ready = [&](const tickwork::ServerAddress& server) {
            matchmaker.Register(server.address, server.port);
        };
        return tickwork::RunCli(argc, argv, types, {.ready = ready});
    };
    for (const auto& arguments :
         {Arguments("serve", {"--port", "0"}), Arguments("run", {}), Arguments("host", {"--port", "0", "--headless"})})
        EXPECT_EQ(main(static_cast<int>(arguments.size()), arguments.data()), 0);
    ASSERT_EQ(matchmaker.servers.size(), 2U);
    for (const auto& [address, port] : matchmaker.servers) {
        EXPECT_EQ(address, "127.0.0.1");
        EXPECT_NE(port, 0);
    }
    EXPECT_TRUE(HoldsTheExampleOf("Knowing when a server is ready"));
}

TEST_F(Ready, BothPortsAreOpenByThen) {
    bool was_called = false;
    const auto ready = [&](const ServerAddress& server) {
        was_called = true;
        EXPECT_ERROR(Listen({.port = server.port}), std::to_string(server.port));
        EXPECT_TRUE(httplib::Client(server.address, server.status_port.value()).Get("/health"));
    };
    EXPECT_EQ(RunWith({ready}, "serve", {"--port", "0", "--status-port", "0"}), 0);
    EXPECT_TRUE(was_called);
}

TEST_F(Ready, AServerThatCannotListenDoesNotTell) {
    const Listener taken = Listen();
    const std::string port = std::to_string(taken.port);
    EXPECT_EQ(RunWith({[](const ServerAddress&) { ADD_FAILURE(); }}, "serve", {"--port", port.c_str()}), 2);
}

TEST_F(Ready, AHookThatThrowsEndsTheCommand) {
    EXPECT_EQ(
        RunWith({[](const ServerAddress&) { throw std::runtime_error("no matchmaker"); }}, "serve", {"--port", "0"}),
        2);
}

}  // namespace
}  // namespace tickwork::test
