#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace tickwork {

/// Carries whole messages between a server and its clients. Listen and Connect give one that uses UDP, and you can
/// derive from it to use a network of your own. The messages that it is given are already encrypted.
///
/// The Server, Client or RollbackGame that owns a transport calls it from its own methods, on the caller's thread. No
/// function may block, and each must ignore a peer that it does not know.
class Transport {
public:
    /// A number that the transport gives to a connection, and never uses for another.
    using Peer = std::uint64_t;

    enum class Delivery : std::uint8_t {
        Reliable,    ///< The message arrives once and in order, or else the connection closes.
        Unreliable,  ///< It may be lost, repeated or overtaken. It seldom exceeds 1,200 bytes.
    };

    /// Says that a connection was opened, has delivered a message, or was closed.
    struct Event {
        enum class Kind : std::uint8_t { Opened, Received, Closed };

        Kind kind = Kind::Received;
        Peer peer = 0;
        std::string bytes;  ///< The message, for Received.
    };

    Transport() = default;
    Transport(const Transport&) = delete;
    Transport& operator=(const Transport&) = delete;
    virtual ~Transport() = default;

    /// Returns the next thing that has happened, or nothing if there is no more for now. A client's transport reports
    /// its one peer as Opened, or as Closed if it cannot connect.
    virtual std::optional<Event> Receive() = 0;
    /// Sends one message, which may wait until Flush. `bytes` is valid only during the call.
    virtual void Send(Peer peer, std::string_view bytes, Delivery delivery) = 0;
    /// Ends a connection once its reliable messages have gone out. No event for that peer needs to follow.
    virtual void Close(Peer peer) = 0;
    /// Is called when a frame has nothing more to send, so that what is waiting can go out.
    virtual void Flush() {}
};

struct ListenOptions {
    std::string address = "127.0.0.1";  ///< The IPv4 address to listen on, in numbers.
    std::uint16_t port = 0;             ///< The UDP port, or 0 for any that is free.
    bool allow_remote = false;          ///< Unless this is set, `address` must be a loopback address.
    int most_peers = 128;               ///< The most connections, with those that are arriving or leaving. Up to 4,095.
};

/// What Listen returns: the transport to give to a Server or a RollbackHost, and the port that it really got.
struct Listener {
    std::unique_ptr<Transport> transport;
    std::uint16_t port = 0;
};

/// Opens a UDP port for clients, with the ENet library. Throws Error for a bad option, or if the port cannot be opened.
/// When the transport is destroyed, it waits up to a second for its last messages to arrive.
Listener Listen(const ListenOptions& options = {});
/// Returns the other end of such a transport, for a Client or a RollbackGuest. `host` is a name or an IPv4 address. The
/// call looks up the name, but does not wait for the server to answer. Throws Error if the name is unknown, the port is
/// 0 or no socket can be opened.
std::unique_ptr<Transport> Connect(const std::string& host, std::uint16_t port);

/// What a simulated bad network does to each message that one end sends.
struct Impairment {
    double delay = 0;  ///< How long the message is held back, in seconds by the wall clock, up to 2.
    /// The chance that it is lost, from 0 to 0.9. A reliable message that is lost comes a round trip later, and holds
    /// up those behind it.
    double loss = 0;
};

/// Wraps a transport so that what it sends is delayed and lost, for trying a game on a bad network. Throws Error for an
/// impairment that is out of range. When the result is destroyed, it waits for what it still holds back.
std::unique_ptr<Transport> Impair(std::unique_ptr<Transport> transport, const Impairment& impairment);

/// Returns whether only this machine can reach the address. Throws Error unless it is an IPv4 address in numbers.
bool IsLoopback(const std::string& address);

}  // namespace tickwork
