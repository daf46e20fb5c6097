// Whatever the packet decoder accepts must encode again, to bytes that decode to the same. And at no stage of a
// connection may the input pass for a message of the other end's, unless that has sealed it.

#include <array>
#include <cstdint>
#include <cstdlib>
#include <optional>

#include "net/common/secure_transport.h"
#include "net/common/simulated_network.h"
#include "net/replication/packets.h"
#include "net/rollback/messages.h"
#include "tickwork/base/error.h"

namespace {

template <class Decode>
void RoundTrip(std::string_view bytes, Decode decode) {
    std::optional<decltype(decode(bytes))> decoded;
    try {
        decoded = decode(bytes);
    } catch (const tickwork::Error&) {
        return;
    }
    const std::string encoded = Encode(*decoded);
    if (Encode(decode(encoded)) != encoded) std::abort();
}

/// Plants the input on a connection, in both directions, after the handshake has had so many turns.
void Intrude(std::string_view bytes, int turns) {
    using tickwork::Transport;
    using namespace tickwork::net;
    SimulatedNetwork network;
    std::array raw{network.Listen(), network.Connect()};
    const std::array wires{raw[0].get(), raw[1].get()};
    SecureTransport server(std::move(raw[0]), Role::Server, "");
    SecureTransport client(std::move(raw[1]), Role::Client, "");
    const std::string genuine = Encode(Farewell{"genuine"});
    const auto turn = [&] {
        for (SecureTransport* end : {&client, &server}) {
            while (const std::optional<Transport::Event> event = end->Receive()) {
                if (event->kind == Transport::Event::Kind::Received && event->bytes != genuine) std::abort();
            }
            end->Send(1, genuine, Transport::Delivery::Reliable);
        }
    };
    for (int i = 0; i < turns; ++i) turn();
    for (Transport* wire : wires) wire->Send(1, bytes, Transport::Delivery::Reliable);
    turn();
    turn();
}

/// A server compares and hashes a request before it knows who sent it. What it then logs must be safe to show.
void Examine(std::string_view bytes) {
    using namespace tickwork::net;
    try {
        const Packet packet = DecodePacket(bytes);
        const auto* request = std::get_if<Request>(&packet);
        if (request == nullptr) return;
        const Fingerprint blank{std::vector<std::string>(Fingerprint::kRounds * Fingerprint::kCellsInRound)};
        const std::string mismatch = Mismatch(blank, request->fingerprint).value_or("");
        if (mismatch != Printable(mismatch) || Mismatch(request->fingerprint, request->fingerprint)) std::abort();
        const Persona persona = PersonaOf(request->credentials);
        if (persona.name != Printable(persona.name)) std::abort();
        if (persona.identity.empty() != request->credentials.token.empty()) std::abort();
        if (std::get<Asked>(DecodeArrival(Encode(Arrival{1, Asked{persona}})).what).persona != persona) std::abort();
    } catch (const tickwork::Error&) {
        return;
    }
}

void SealAndOpen(std::string_view bytes) {
    using tickwork::net::Cipher;
    Cipher cipher({}, {});
    for (const auto delivery : {tickwork::Transport::Delivery::Reliable, tickwork::Transport::Delivery::Unreliable}) {
        std::string opened = cipher.Seal(bytes, delivery).value_or("");
        if (cipher.Open(opened) != Cipher::Outcome::Opened || opened != bytes) std::abort();
    }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string_view bytes(reinterpret_cast<const char*>(data), size);
    RoundTrip(bytes, tickwork::net::DecodePacket);
    RoundTrip(bytes, tickwork::net::DecodeArrival);
    RoundTrip(bytes, tickwork::net::rollback::DecodeMessage);
    RoundTrip(bytes, tickwork::net::rollback::DecodeNews);
    Examine(bytes);
    SealAndOpen(bytes);
    Intrude(bytes, static_cast<int>(size % 3));
    return 0;
}
