#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace tickwork {

/// Carries whole messages between a server and its clients. Derive from it to use a network of your own.
/// No function may block, and each ignores a peer that it does not know.
class Transport {
public:
    /// Names a connection, and is not used for another.
    using Peer = std::uint64_t;

    enum class Delivery : std::uint8_t {
        Reliable,    ///< Once and in order, or else the connection closes.
        Unreliable,  ///< It may be lost, repeated or overtaken. It seldom exceeds 1,200 bytes.
    };

    struct Event {
        enum class Kind : std::uint8_t { Opened, Received, Closed };

        Kind kind = Kind::Received;
        Peer peer = 0;
        std::string bytes;
    };

    Transport() = default;
    Transport(const Transport&) = delete;
    Transport& operator=(const Transport&) = delete;
    virtual ~Transport() = default;

    /// The next thing that has happened. A client's transport opens one peer, or closes it if it cannot.
    virtual std::optional<Event> Receive() = 0;
    virtual void Send(Peer peer, std::string_view bytes, Delivery delivery) = 0;
    /// Ends a connection once what is reliable has gone out. No event of that peer need follow.
    virtual void Close(Peer peer) = 0;
    /// The frame has nothing more to send.
    virtual void Flush() {}
};

struct ListenOptions {
    std::string address = "127.0.0.1";  ///< IPv4, in numbers.
    std::uint16_t port = 0;             ///< 0 for any that is free.
    bool allow_remote = false;          ///< Without it, only a loopback address will do.
    int most_peers = 128;               ///< Clients, and those that are arriving or leaving; at most 4,095.
};

struct Listener {
    std::unique_ptr<Transport> transport;
    std::uint16_t port = 0;
};

// UDP, by ENet. They throw Error for a bad address or a socket that cannot be had. When such a transport is destroyed,
// it waits up to a second for its last messages to arrive.
Listener Listen(const ListenOptions& options = {});
std::unique_ptr<Transport> Connect(const std::string& host, std::uint16_t port);

/// What a bad network does to each message that one end sends.
struct Impairment {
    double delay = 0;  ///< Seconds by the wall clock, up to 2.
    double loss =
        0;  ///< From 0 to 0.9. A reliable message that is lost comes a round trip later, and holds up the rest.
};

/// For trying a game out. Throws Error for an impairment that is out of range. When the result is destroyed, it waits
/// for what it still holds back.
std::unique_ptr<Transport> Impair(std::unique_ptr<Transport> transport, const Impairment& impairment);

/// Whether only this machine can reach it. Throws Error for what is no IPv4 address in numbers.
bool IsLoopback(const std::string& address);

}  // namespace tickwork
