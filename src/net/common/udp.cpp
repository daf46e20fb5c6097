// The transport that is built in, on ENet.

#include <cerrno>
#include <chrono>
#include <map>
#include <span>

#include <enet/enet.h>

#include "base/fail.h"
#include "base/platform/sockets.h"
#include "net/common/cipher.h"
#include "net/common/limits.h"
#include "tickwork/net/transport.h"

namespace tickwork {
namespace net {
namespace {

// Apart, so that an update never waits behind what is being sent again.
constexpr enet_uint8 kReliableChannel = 0;
constexpr enet_uint8 kUnreliableChannel = 1;
constexpr std::size_t kChannels = 2;

constexpr std::size_t kLargestSent = kLargestFromServer + Cipher::kOverhead;

// Milliseconds without an acknowledgement. Silence is judged above the transport, where a slow load is known of.
constexpr auto kOpenTimeout = static_cast<enet_uint32>(kLoadingSeconds * 1000);
constexpr enet_uint32 kClosingTimeout = 2000;
constexpr std::chrono::seconds kLinger{1};

bool IsLoopback(enet_uint32 host) { return ENET_NET_TO_HOST_32(host) >> 24U == 127; }

enet_uint32 ParseAddress(const std::string& address) {
    const std::optional<std::uint32_t> parsed = platform::ParseIpv4(address);
    if (!parsed) Fail("'{}' is not an IPv4 address such as 127.0.0.1", address);
    return *parsed;
}

class UdpTransport final : public Transport {
public:
    UdpTransport(const ENetAddress& address, std::size_t peers, std::size_t largest) {
        static const bool started = enet_initialize() == 0;
        host_ = started ? enet_host_create(&address, peers, kChannels, 0, 0) : nullptr;
        if (host_ == nullptr) Fail("cannot open UDP port {}: {}", address.port, std::generic_category().message(errno));
        largest_ = largest + Cipher::kOverhead;
        host_->maximumPacketSize = kLargestSent;
        host_->maximumWaitingData = 8 * largest_;
    }
    UdpTransport(const UdpTransport&) = delete;
    UdpTransport& operator=(const UdpTransport&) = delete;

    ~UdpTransport() override {
        while (!peers_.empty()) Close(peers_.begin()->first);
        const auto is_closing = [](const ENetPeer& peer) { return peer.state >= ENET_PEER_STATE_DISCONNECT_LATER; };
        const auto deadline = std::chrono::steady_clock::now() + kLinger;
        while (std::any_of(host_->peers, host_->peers + host_->peerCount, is_closing) &&
               std::chrono::steady_clock::now() < deadline) {
            ENetEvent event;
            if (enet_host_service(host_, &event, 5) > 0 && event.type == ENET_EVENT_TYPE_RECEIVE)
                enet_packet_destroy(event.packet);
        }
        enet_host_destroy(host_);
    }

    [[nodiscard]] std::uint16_t port() const { return host_->address.port; }

    void Dial(const ENetAddress& address) { Enlist(*enet_host_connect(host_, &address, kChannels, 0)); }

    std::optional<Event> Receive() override {
        // ENet has one limit for both directions, and enforces it on what arrives while it is being serviced.
        host_->maximumPacketSize = largest_;
        std::optional<Event> event = Next();
        host_->maximumPacketSize = kLargestSent;
        return event;
    }

    void Send(Peer peer, std::string_view bytes, Delivery delivery) override {
        const auto found = peers_.find(peer);
        if (found == peers_.end()) return;
        const bool reliable = delivery == Delivery::Reliable;
        ENetPacket* packet = enet_packet_create(
            bytes.data(), bytes.size(),
            reliable ? ENET_PACKET_FLAG_RELIABLE : ENET_PACKET_FLAG_UNSEQUENCED | ENET_PACKET_FLAG_UNRELIABLE_FRAGMENT);
        if (packet == nullptr) throw std::bad_alloc();
        if (enet_peer_send(found->second, reliable ? kReliableChannel : kUnreliableChannel, packet) != 0)
            enet_packet_destroy(packet);
    }

    void Close(Peer peer) override {
        const auto closed = peers_.extract(peer);
        if (!closed) return;
        closed.mapped()->data = nullptr;
        enet_peer_timeout(closed.mapped(), 0, kClosingTimeout, kClosingTimeout);
        enet_peer_disconnect_later(closed.mapped(), 0);
    }

    void Flush() override { enet_host_flush(host_); }

private:
    static Peer NameOf(const ENetPeer& peer) { return reinterpret_cast<std::uintptr_t>(peer.data); }

    Peer Enlist(ENetPeer& peer) {
        peer.data = reinterpret_cast<void*>(static_cast<std::uintptr_t>(++last_peer_));
        peers_[last_peer_] = &peer;
        return last_peer_;
    }

    /// ENet gives up at an oversized datagram or a failed send, though more may be waiting.
    bool Service(ENetEvent& event) {
        constexpr int kMostFailures = 1024;
        int result = -1;
        for (int i = 0; i < kMostFailures && result < 0; ++i) result = enet_host_service(host_, &event, 0);
        return result > 0;
    }

    /// A greeting that is never followed up raises no event, and would hold one of the places for half a minute.
    void DropOldGreetings() {
        constexpr std::size_t kMostGreetings = 32;
        std::vector<ENetPeer*> greeted;
        for (ENetPeer& peer : std::span(host_->peers, host_->peerCount)) {
            if (peer.state == ENET_PEER_STATE_ACKNOWLEDGING_CONNECT) greeted.push_back(&peer);
        }
        if (greeted.size() <= kMostGreetings) return;
        std::ranges::stable_sort(greeted, std::greater(), &ENetPeer::lastSendTime);
        for (ENetPeer* peer : std::span(greeted).subspan(kMostGreetings)) enet_peer_reset(peer);
    }

    std::optional<Event> Next() {
        for (ENetEvent event; Service(event);) {
            const std::unique_ptr<ENetPacket, decltype(&enet_packet_destroy)> packet(
                event.type == ENET_EVENT_TYPE_RECEIVE ? event.packet : nullptr, enet_packet_destroy);
            const Peer peer = NameOf(*event.peer);
            if (event.type == ENET_EVENT_TYPE_CONNECT) {
                enet_peer_timeout(event.peer, 0, kOpenTimeout, kOpenTimeout);
                // The budget is the game's, so ENet is not to drop what it thinks too much.
                enet_peer_throttle_configure(event.peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                             ENET_PEER_PACKET_THROTTLE_SCALE, 0);
                return Event{Event::Kind::Opened, peer != 0 ? peer : Enlist(*event.peer)};
            }
            if (peer == 0) continue;
            if (packet)
                return Event{
                    Event::Kind::Received, peer, {reinterpret_cast<const char*>(packet->data), packet->dataLength}};
            event.peer->data = nullptr;
            peers_.erase(peer);
            return Event{Event::Kind::Closed, peer};
        }
        DropOldGreetings();
        return std::nullopt;
    }

    ENetHost* host_ = nullptr;
    std::size_t largest_ = 0;
    std::map<Peer, ENetPeer*> peers_;
    Peer last_peer_ = 0;
};

}  // namespace
}  // namespace net

bool IsLoopback(const std::string& address) { return net::IsLoopback(net::ParseAddress(address)); }

Listener Listen(const ListenOptions& options) {
    if (!IsLoopback(options.address) && !options.allow_remote)
        Fail("other machines can reach {}, so it needs allow_remote", options.address);
    if (options.most_peers < 1 || options.most_peers > ENET_PROTOCOL_MAXIMUM_PEER_ID)
        Fail("most_peers must be from 1 to 4095, not {}", options.most_peers);
    auto transport =
        std::make_unique<net::UdpTransport>(ENetAddress{net::ParseAddress(options.address), options.port},
                                            static_cast<std::size_t>(options.most_peers), net::kLargestFromClient);
    const std::uint16_t port = transport->port();
    return {std::move(transport), port};
}

std::unique_ptr<Transport> Connect(const std::string& host, std::uint16_t port) {
    ENetAddress server{ENET_HOST_ANY, port};
    if (port == 0) Fail("a server's port cannot be 0");
    if (enet_address_set_host(&server, host.c_str()) != 0) Fail("cannot find an IPv4 address for '{}'", host);
    // For a server on this machine, the client's own socket is no more open than the server's.
    const ENetAddress own{net::IsLoopback(server.host) ? net::ParseAddress("127.0.0.1") : ENET_HOST_ANY, 0};
    auto transport = std::make_unique<net::UdpTransport>(own, 1, net::kLargestFromServer);
    transport->Dial(server);
    return transport;
}

}  // namespace tickwork
