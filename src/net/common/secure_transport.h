#pragma once

// Only these travel in the clear:
//
//     client                                server
//       Hello, Offer      ------------->
//                         <-------------    Offer, or a Farewell that refuses
//       sealed messages   <------------>    sealed messages, or a Farewell if the client's first does not open
//
// A sealed message that opens proves that its sender has the shared key, so no other proof is needed.

#include <deque>
#include <map>
#include <memory>
#include <vector>

#include "net/common/cipher.h"
#include "net/common/handshake.h"

namespace tickwork::net {

/// Encrypts and authenticates all that goes over another transport.
///
/// A peer is Opened at once, so that whoever owns this can limit unfinished handshakes, and what is sent to it waits
/// until there are keys. When this ends a connection itself, the Closed event has the reason as its bytes.
class SecureTransport final : public Transport {
public:
    /// Throws Error if there is no transport, or if the key is too short.
    SecureTransport(std::unique_ptr<Transport> inner, Role role, std::string_view key,
                    Netcode netcode = Netcode::Replication);

    /// For a client that can follow either netcode. It takes the handshake further, keeps the events for Receive, and
    /// returns true once the server has told its netcode or the connection is over.
    bool AskNetcode();
    [[nodiscard]] std::optional<Netcode> netcode() const { return netcode_; }
    /// Ends the asking as if the server could not be reached.
    void GiveUp();

    std::optional<Event> Receive() override;
    void Send(Peer peer, std::string_view bytes, Delivery delivery) override;
    void Close(Peer peer) override;
    void Flush() override { inner_->Flush(); }

private:
    struct Channel {
        bool has_greeted = false;  ///< On a server, whether the Hello has come.
        std::unique_ptr<KeyExchange> exchange;
        std::optional<Cipher> cipher;
        std::vector<std::string> waiting;  ///< Reliable messages, until there is a cipher.
        std::uint64_t opened = 0;
        std::uint64_t ignored = 0;
    };

    std::optional<Event> Next();
    /// Returns whether the event is for the owner, as which it may have been changed.
    bool Handle(Event& event);
    // These throw Error with the reason to end the connection for.
    bool Unseal(Channel& channel, std::string& bytes) const;
    void Negotiate(Peer peer, Channel& channel, const Handshake& packet);
    void Accept(Peer peer, Channel& channel, const Offer& offer);
    void SendOffer(Peer peer, Channel& channel);

    std::unique_ptr<Transport> inner_;
    Role role_;
    std::optional<Netcode> netcode_;  ///< Nothing while AskNetcode has no answer.
    bool asking_ = false;
    std::deque<Event> kept_;
    SharedKey key_;
    std::map<Peer, Channel> channels_;
};

/// Wraps a transport, unless it is a SecureTransport already, as after AskNetcode.
std::unique_ptr<SecureTransport> Secure(std::unique_ptr<Transport> transport, Role role, std::string_view key,
                                        Netcode netcode);

}  // namespace tickwork::net
