#pragma once

#include <string>

#include "net/common/cipher.h"
#include "net/replication/numbering.h"
#include "net/replication/packets.h"
#include "tickwork/net/transport.h"

namespace tickwork::net {

/// One connection of a SecureTransport.
struct Line {
    /// Returns the most that it takes once it is sealed.
    std::size_t Send(const Packet& packet) const {  // NOLINT(modernize-use-nodiscard): only budgets want the size
        const bool repeats = std::holds_alternative<Update>(packet) || std::holds_alternative<Report>(packet);
        const std::string bytes = numbering->Affects(packet) ? Encode(numbering->ToWire(packet)) : Encode(packet);
        transport->Send(peer, bytes, repeats ? Transport::Delivery::Unreliable : Transport::Delivery::Reliable);
        return bytes.size() + Cipher::kOverhead;
    }

    /// Throws Error for what is no packet.
    [[nodiscard]] Packet Decode(std::string_view bytes) const { return numbering->FromWire(DecodePacket(bytes)); }

    void HangUp(std::string_view reason, bool orderly) const {
        Send(Farewell{Printable(reason), orderly});
        transport->Close(peer);
    }

    Transport* transport = nullptr;
    Transport::Peer peer = 0;
    const Numbering* numbering = nullptr;
};

}  // namespace tickwork::net
