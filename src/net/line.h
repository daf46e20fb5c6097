#pragma once

#include <string>

#include "net/cipher.h"
#include "net/packets.h"
#include "tickwork/net/transport.h"

namespace tickwork::net {

/// Text from another machine, or for one: short, and safe to show on a terminal.
inline std::string Printable(std::string_view text) {
    std::string clean(text.substr(0, kLongestName));
    for (char& letter : clean) {
        if (static_cast<unsigned char>(letter) < ' ' || letter == '\x7f') letter = ' ';
    }
    return clean;
}

/// One connection of a SecureTransport.
struct Line {
    /// Returns the most that it takes once it is sealed.
    std::size_t Send(const Packet& packet) const {  // NOLINT(modernize-use-nodiscard): only budgets want the size
        const bool repeats = std::holds_alternative<Update>(packet) || std::holds_alternative<Report>(packet);
        const std::string bytes = Encode(packet);
        transport->Send(peer, bytes, repeats ? Transport::Delivery::Unreliable : Transport::Delivery::Reliable);
        return bytes.size() + Cipher::kOverhead;
    }

    void HangUp(std::string_view reason, bool orderly) const {
        Send(Farewell{Printable(reason), orderly});
        transport->Close(peer);
    }

    Transport* transport = nullptr;
    Transport::Peer peer = 0;
};

}  // namespace tickwork::net
