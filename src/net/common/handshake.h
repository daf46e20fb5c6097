#pragma once

// The packets that open and end a connection. Every protocol has them as its first three kinds, in the order of
// Handshake. Hello and Farewell must keep their layout in every version, so that a refusal is understood.

#include <string>
#include <variant>

#include "net/common/layout.h"
#include "net/common/limits.h"

namespace tickwork::net {

struct Hello {
    std::uint32_t version = kProtocolVersion;
};

struct Farewell {
    std::string reason;
    bool orderly = false;
};

enum class Netcode : std::uint8_t { Replication, Rollback };

/// Each end sends one. All that follows is sealed, as secure_transport.h says.
struct Offer {
    std::string public_key;
    bool keyed = false;                      ///< Whether it has a shared key.
    Netcode netcode = Netcode::Replication;  ///< Only the server's counts.
};

using Handshake = std::variant<Hello, Farewell, Offer>;

template <class Stream>
void Layout(Stream& stream, Hello& hello) {
    constexpr std::uint64_t kMagic = 0x4B57'4B54;  // "TKWK"
    std::uint64_t magic = kMagic;
    stream.Bits(magic, 32);
    if (magic != kMagic) Fail("it is not of this protocol");
    stream.Number(hello.version);
}

template <class Stream>
void Layout(Stream& stream, Farewell& farewell) {
    stream.Flag(farewell.orderly);
    stream.Text(farewell.reason, kLongestName);
}

template <class Stream>
void Layout(Stream& stream, Offer& offer) {
    constexpr std::size_t kLongestPublicKey = 64;
    stream.Flag(offer.keyed);
    Choice(stream, offer.netcode, Netcode::Rollback);
    stream.Text(offer.public_key, kLongestPublicKey);
}

/// Text from another machine, or for one: short, and safe to show on a terminal.
inline std::string Printable(std::string_view text) {
    std::string clean(text.substr(0, kLongestName));
    for (char& letter : clean) {
        if (static_cast<unsigned char>(letter) < ' ' || letter == '\x7f') letter = ' ';
    }
    return clean;
}

}  // namespace tickwork::net
