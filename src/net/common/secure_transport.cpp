#include "net/common/secure_transport.h"

#include "base/fail.h"

namespace tickwork::net {
namespace {

std::string Encoded(const Handshake& packet) { return EncodeOneOf(packet); }

Handshake DecodeClear(Role own_role, std::string_view bytes) {
    try {
        RequireAtMost(bytes.size(), 2 * kLongestName);
        return DecodeOneOf<Handshake>(bytes);
    } catch (const Error& error) {
        Fail("the {} sent bad data: {}", own_role == Role::Server ? "client" : "server",
             error.diagnostics().front().message);
    }
}

}  // namespace

SecureTransport::SecureTransport(std::unique_ptr<Transport> inner, Role role, std::string_view key, Netcode netcode)
    : inner_(std::move(inner)), role_(role), netcode_(netcode), key_(key) {
    if (!inner_) Fail("a {} needs a transport", role == Role::Server ? "server" : "client");
}

bool SecureTransport::AskNetcode() {
    if (!std::exchange(asking_, true)) netcode_.reset();
    const auto knows = [this] { return netcode_ || (!kept_.empty() && kept_.back().kind == Event::Kind::Closed); };
    while (!knows()) {
        std::optional<Event> event = Next();
        if (!event) break;
        kept_.push_back(std::move(*event));
    }
    return knows();
}

void SecureTransport::GiveUp() { kept_ = {{Event::Kind::Closed}}; }

std::optional<Transport::Event> SecureTransport::Receive() {
    if (kept_.empty()) return Next();
    Event event = std::move(kept_.front());
    kept_.pop_front();
    return event;
}

std::optional<Transport::Event> SecureTransport::Next() {
    for (std::size_t i = 0; i < kMostEventsAFrame; ++i) {
        std::optional<Event> event = inner_->Receive();
        if (!event || Handle(*event)) return event;
    }
    return std::nullopt;
}

bool SecureTransport::Handle(Event& event) {
    if (event.kind != Event::Kind::Received) event.bytes.clear();
    if (event.kind == Event::Kind::Closed) {
        channels_.erase(event.peer);
        return true;
    }
    if (event.kind == Event::Kind::Opened) {
        const auto [channel, is_new] = channels_.try_emplace(event.peer);
        if (is_new && role_ == Role::Client) {
            inner_->Send(event.peer, Encoded(Hello()), Delivery::Reliable);
            SendOffer(event.peer, channel->second);
        }
        return is_new;
    }
    const auto found = channels_.find(event.peer);
    if (found == channels_.end()) return false;
    Channel& channel = found->second;
    try {
        // Once a message has opened, the other end has no more reason to speak in the clear.
        if (channel.opened > 0 || (channel.cipher && Cipher::IsSealed(event.bytes)))
            return Unseal(channel, event.bytes);
        const Handshake packet = DecodeClear(role_, event.bytes);
        const auto* farewell = std::get_if<Farewell>(&packet);
        if (farewell == nullptr) {
            Negotiate(event.peer, channel, packet);
            return false;
        }
        event.bytes = Printable(farewell->reason);
    } catch (const Error& error) {
        event.bytes = Printable(error.diagnostics().front().message);
        const std::string farewell = Encoded(Farewell{event.bytes});
        channel.opened > 0 ? Send(event.peer, farewell, Delivery::Reliable)
                           : inner_->Send(event.peer, farewell, Delivery::Reliable);
    }
    event.kind = Event::Kind::Closed;
    channels_.erase(event.peer);
    inner_->Close(event.peer);
    return true;
}

bool SecureTransport::Unseal(Channel& channel, std::string& bytes) const {
    const Cipher::Outcome outcome = channel.cipher->Open(bytes);
    if (outcome == Cipher::Outcome::Opened) {
        ++channel.opened;
        return true;
    }
    if (outcome == Cipher::Outcome::Broken && channel.opened == 0 && key_.exists())
        throw Error(role_ == Role::Server ? "the key is not the server's" : "the server does not have the key");
    if (outcome == Cipher::Outcome::Broken) Fail("a packet was changed on its way");
    if (++channel.ignored > kSpareForgeries + (kForgeriesEach * channel.opened))
        Fail("too many packets are forged or repeated");
    return false;
}

void SecureTransport::Negotiate(Peer peer, Channel& channel, const Handshake& packet) {
    const bool wants_hello = role_ == Role::Server && !channel.has_greeted;
    if (const auto* hello = std::get_if<Hello>(&packet); hello != nullptr && wants_hello) {
        if (hello->version != kProtocolVersion)
            Fail("the server has protocol version {}, and the client {}", kProtocolVersion, hello->version);
        channel.has_greeted = true;
    } else if (const auto* offer = std::get_if<Offer>(&packet); offer != nullptr && !wants_hello && !channel.cipher) {
        Accept(peer, channel, *offer);
    } else {
        Fail("a packet came out of turn");
    }
}

/// `keyed` only makes for a clearer refusal. The ciphers would not fit if it lied.
void SecureTransport::Accept(Peer peer, Channel& channel, const Offer& offer) {
    if (offer.keyed != key_.exists()) {
        const bool server_has_key = role_ == Role::Server ? key_.exists() : offer.keyed;
        throw Error(server_has_key ? "the server asks for a key"
                                   : "the server has no key, so it cannot prove who it is");
    }
    if (role_ == Role::Client && netcode_.value_or(offer.netcode) != offer.netcode) {
        throw Error(offer.netcode == Netcode::Rollback ? "it hosts a rollback game, which a RollbackGuest can join"
                                                       : "it is a server, which a Client can join");
    }
    if (role_ == Role::Client) netcode_ = offer.netcode;
    if (role_ == Role::Server) SendOffer(peer, channel);
    channel.cipher = std::exchange(channel.exchange, nullptr)->Finish(role_, offer.public_key, key_);
    for (const std::string& bytes : std::exchange(channel.waiting, {})) Send(peer, bytes, Delivery::Reliable);
}

void SecureTransport::SendOffer(Peer peer, Channel& channel) {
    channel.exchange = std::make_unique<KeyExchange>();
    inner_->Send(peer,
                 Encoded(Offer{channel.exchange->public_key(), key_.exists(), netcode_.value_or(Netcode::Replication)}),
                 Delivery::Reliable);
}

void SecureTransport::Send(Peer peer, std::string_view bytes, Delivery delivery) {
    const auto found = channels_.find(peer);
    if (found == channels_.end()) return;
    Channel& channel = found->second;
    if (!channel.cipher) {
        if (delivery == Delivery::Reliable) channel.waiting.emplace_back(bytes);
    } else if (const std::optional<std::string> sealed = channel.cipher->Seal(bytes, delivery)) {
        inner_->Send(peer, *sealed, delivery);
    }
}

void SecureTransport::Close(Peer peer) {
    // The reason for giving up on a handshake is no secret.
    if (const auto channel = channels_.extract(peer); channel && !channel.mapped().waiting.empty()) {
        const std::string& last = channel.mapped().waiting.back();
        const bool is_farewell = last.starts_with(Encoded(Farewell()).front());
        if (is_farewell) inner_->Send(peer, last, Delivery::Reliable);
    }
    inner_->Close(peer);
}

std::unique_ptr<SecureTransport> Secure(std::unique_ptr<Transport> transport, Role role, std::string_view key,
                                        Netcode netcode) {
    if (dynamic_cast<SecureTransport*>(transport.get()) == nullptr)
        return std::make_unique<SecureTransport>(std::move(transport), role, key, netcode);
    return std::unique_ptr<SecureTransport>(static_cast<SecureTransport*>(transport.release()));
}

}  // namespace tickwork::net
