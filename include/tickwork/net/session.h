#pragma once

// The two ends of a multiplayer game. Each has a RunFrame to call in place of the world's, in step with the wall clock:
// timeouts and rates are counted in the lengths that it is given.

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "tickwork/net/transport.h"
#include "tickwork/world/world.h"

namespace tickwork {

struct ServerOptions {
    std::string key;  ///< If there is one, of at least 16 bytes, clients must prove that they have it too.
    std::function<void(std::string_view line)> log;  ///< Who came, who went and who was refused.
};

/// Makes a world the authority for the clients of a transport. It must go before its world does.
class Server {
public:
    Server(World& world, std::unique_ptr<Transport> transport, ServerOptions options = {});
    Server(const Server&) = delete;
    Server& operator=(const Server&) = delete;
    /// Closes, unless Close has.
    ~Server();

    void RunFrame(Duration length);
    /// Sends what is still owed, gives every client the reason and takes no more. The world's next frame, also if that
    /// comes after a save and a load, has their OnClientLeft.
    void Close(const std::string& reason = "the server has shut down");

private:
    class Impl;
    std::unique_ptr<Impl> impl_;
};

struct ClientOptions {
    std::string key;     ///< If there is one, the server must prove that it has it too.
    WorldOptions world;  ///< Its `start` does not count.
};

enum class ClientState : std::uint8_t {
    Connecting,  ///< The world has its services, and stands still.
    Connected,   ///< From OnConnected to OnDisconnected.
    Closed,      ///< By Leave, or by a server that shut down.
    Failed,      ///< Refused, unanswered, lost or dropped.
};

/// A world that follows a server.
class Client {
public:
    Client(const Project& project, std::unique_ptr<Transport> transport, ClientOptions options = {});
    Client(const Client&) = delete;
    Client& operator=(const Client&) = delete;
    /// Leaves, unless it is over already.
    ~Client();

    /// Once the connection is over, the world runs on as it was left.
    void RunFrame(Duration length);
    void Leave(const std::string& reason = "the client left");

    [[nodiscard]] World& world() const;
    [[nodiscard]] ClientState state() const;
    /// Why it is Closed or Failed.
    [[nodiscard]] const std::string& reason() const;
    /// How often a predicted entity turned out to have been somewhere else.
    [[nodiscard]] std::int64_t corrections() const;

private:
    class Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace tickwork
