#pragma once

// The two ends of a multiplayer game, which docs/multiplayer.md explains. Each has a RunFrame that the host calls in
// place of the world's. Keep those calls in step with the wall clock, because timeouts and rates are counted in the
// frame lengths that they are given.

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
    /// A secret of at least 16 bytes, which clients must prove that they have too. If it is empty, connections are
    /// still encrypted, but nobody is authenticated.
    std::string key;
    /// Is given a line for each client that comes, goes or is refused, and for each stalled frame.
    std::function<void(std::string_view line)> log;
    /// Decides who may join: it returns a reason to refuse the client, or nothing. It is called between frames, before
    /// the game is asked, and also for a player who comes back. No other code of yours ever sees a token. The frame
    /// waits for it, and if it throws, the client is refused.
    std::function<std::optional<std::string>(const Credentials& credentials)> admit;
    double stall_seconds = 0.25;  ///< A frame that takes longer than this by the wall clock is logged as stalled.
};

/// Serves a world to the clients of a transport. The world runs the real game, and the server brings in the clients'
/// input and sends them what is replicated. It owns the transport but not the world, and must be destroyed before the
/// world.
class Server {
public:
    /// Call this between frames. Throws Error if the world has a server already or is a client's, or the key is too
    /// short.
    Server(World& world, std::unique_ptr<Transport> transport, ServerOptions options = {});
    Server(const Server&) = delete;
    Server& operator=(const Server&) = delete;
    /// Calls Close, unless that has been done.
    ~Server();

    /// Takes in what the clients have sent, runs one frame of the world, and sends an update if one is due.
    void RunFrame(Duration length);
    /// Refuses new players from now on. Those who are here play on, and those who are away may come back. It is up to
    /// the host to decide when to stop.
    void Drain();
    /// Sends the clients the last state and the reason, disconnects them, and accepts no more. In the world's next
    /// frame, even if that comes after a save and a load, those with a token are away and the others get their
    /// OnClientLeft.
    void Close(const std::string& reason = "the server has shut down");

    /// Returns a copy of what the server has measured so far.
    [[nodiscard]] ServerStats stats() const;

private:
    class Impl;
    std::unique_ptr<Impl> impl_;
};

struct ClientOptions {
    std::string key;     ///< The server's key, if it has one. The server must prove that it has it too.
    WorldOptions world;  ///< The options of the client's world. `start` is ignored.
    Credentials credentials;
};

enum class ClientState : std::uint8_t {
    Connecting,  ///< It is waiting to be let in. The world has only its services, and stands still.
    Connected,   ///< This lasts from OnConnected to OnDisconnected.
    Closed,      ///< It was ended by Leave, or by a server that shut down.
    Failed,      ///< It was refused, got no answer, lost its connection or was dropped.
};

/// Joins a Server, and owns a world that follows the server's. Set the player's input on world(), and draw from it. A
/// Client makes one connection only, so make a new one to try again.
class Client {
public:
    /// The project must be the same game as the server's, or the server refuses it. The connection is made during the
    /// calls of RunFrame, so watch state(). Throws Error for credentials that break their limits, or too short a key.
    Client(const Project& project, std::unique_ptr<Transport> transport, ClientOptions options = {});
    Client(const Client&) = delete;
    Client& operator=(const Client&) = delete;
    /// Calls Leave, unless the connection is over already.
    ~Client();

    /// Takes in what the server has sent, runs one frame of the world, and sends the player's input. Once the
    /// connection is over, the world runs on as it was left.
    void RunFrame(Duration length);
    /// Ends the connection, and tells the server the reason. Throws Error if it is called from a callback.
    void Leave(const std::string& reason = "the client left");

    [[nodiscard]] World& world() const;
    [[nodiscard]] ClientState state() const;
    /// Returns why it is Closed or Failed, in words for a person.
    [[nodiscard]] const std::string& reason() const;
    /// Returns whether it ended for a reason that may pass, so that a new Client is worth trying. That is so if the
    /// connection was lost or unanswered, or the server was full or shut down. It is not so if the client left, or was
    /// refused, kicked or replaced.
    [[nodiscard]] bool worth_retrying() const;
    /// Returns how often a predicted entity turned out to have been somewhere else than this client had it.
    [[nodiscard]] std::int64_t corrections() const;

private:
    class Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace tickwork
