#pragma once

// The two ends of a multiplayer game. Each has a RunFrame to call in place of the world's, in step with the wall clock:
// timeouts and rates are counted in the lengths that it is given.

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "tickwork/net/credentials.h"
#include "tickwork/net/stats.h"
#include "tickwork/net/transport.h"
#include "tickwork/world/world.h"

namespace tickwork {

struct ServerOptions {
    std::string key;  ///< If there is one, of at least 16 bytes, clients must prove that they have it too.
    std::function<void(std::string_view line)> log;  ///< Who came, who went, who was refused, and stalled frames.
    /// Returns a reason to refuse a client, or nothing. It is asked between frames, of those who come back too, and
    /// before the game is. Only it ever sees a token. It holds up the frame, and what it throws refuses the client.
    std::function<std::optional<std::string>(const Credentials& credentials)> admit;
    double stall_seconds = 0.25;  ///< A frame that takes longer by the wall clock is logged.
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
    /// From now on it refuses new players. Those who are here play on, and those who are away may come back.
    void Drain();
    /// Sends what is still owed, gives every client the reason and takes no more. In the world's next frame, also if
    /// that comes after a save and a load, those with a token are away, and the others get their OnClientLeft.
    void Close(const std::string& reason = "the server has shut down");

    [[nodiscard]] ServerStats stats() const;

private:
    class Impl;
    std::unique_ptr<Impl> impl_;
};

struct ClientOptions {
    std::string key;     ///< If there is one, the server must prove that it has it too.
    WorldOptions world;  ///< Its `start` does not count.
    Credentials credentials;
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
    /// Throws Error for credentials that break their limits.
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
    /// Whether it ended for a reason that may pass, so that a new Client is worth trying: the connection was lost or
    /// unanswered, or the server was full or shut down. Not so if it left, or was refused, kicked or replaced.
    [[nodiscard]] bool worth_retrying() const;
    /// How often a predicted entity turned out to have been somewhere else.
    [[nodiscard]] std::int64_t corrections() const;

private:
    class Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace tickwork
