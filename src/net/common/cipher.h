#pragma once

// The cryptography of one connection, all of it libsodium's.

#include <array>
#include <bitset>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "tickwork/net/transport.h"

namespace tickwork::net {

enum class Role : std::uint8_t { Client, Server };

using Key = std::array<unsigned char, 32>;

/// What both ends were given beforehand, if anything.
class SharedKey {
public:
    /// Empty for none. Throws Error if it is too short to be a secret.
    explicit SharedKey(std::string_view secret);

    [[nodiscard]] bool exists() const { return exists_; }
    /// A key that nobody can work out who lacks either this one or `exchanged`.
    [[nodiscard]] Key Bind(const Key& exchanged) const;

private:
    bool exists_;
    Key key_{};
};

/// Seals what one end sends and opens what it receives, with ChaCha20-Poly1305.
///
/// Each direction has a key of its own, and each kind of delivery its own count of messages, which is the nonce. A
/// reliable message does not carry its number, so it opens only in its turn. An unreliable one does, and opens once.
///
///     reliable:    0xFE, the sealed bytes, a tag of 16
///     unreliable:  0xFF, its number in 5 bytes with the least first, the sealed bytes, a tag of 16
class Cipher {
public:
    /// The most that sealing adds.
    static constexpr std::size_t kOverhead = 22;
    /// An unreliable message that so many later ones have overtaken counts as lost.
    static constexpr std::size_t kWindow = 1024;

    enum class Outcome : std::uint8_t {
        Opened,
        Repeated,  ///< Or too old to tell.
        Forged,    ///< An unreliable one, whose loss does no harm.
        Broken,    ///< It stood in the place of a reliable one, so nothing more can be read.
    };

    Cipher(const Key& sending, const Key& receiving) : sending_(sending), receiving_(receiving) {}
    Cipher(const Cipher&) = default;
    Cipher& operator=(const Cipher&) = default;
    ~Cipher();

    /// Whether it starts as a sealed message does, which no Packet does.
    static bool IsSealed(std::string_view bytes);

    /// Nothing once the numbers have run out, which takes 2^40 messages.
    std::optional<std::string> Seal(std::string_view bytes, Transport::Delivery delivery);
    /// If it opens, `bytes` becomes what was sealed.
    Outcome Open(std::string& bytes);

private:
    Key sending_;
    Key receiving_;
    std::array<std::uint64_t, 2> sent_{};  ///< By Delivery.
    std::uint64_t reliable_opened_ = 0;
    std::uint64_t newest_ = 0;     ///< The number of an unreliable one. They count from 1.
    std::bitset<kWindow> opened_;  ///< By how far before that they are.
};

/// One end's half of an X25519 exchange. It is made anew for each connection, so a shared key that is stolen later
/// opens no traffic that was recorded.
class KeyExchange {
public:
    KeyExchange();
    KeyExchange(const KeyExchange&) = delete;
    KeyExchange& operator=(const KeyExchange&) = delete;
    ~KeyExchange();

    [[nodiscard]] std::string public_key() const { return {public_.begin(), public_.end()}; }
    /// The two ends' ciphers fit if they have the same shared key. Throws Error for a public key that cannot be one.
    [[nodiscard]] Cipher Finish(Role role, std::string_view other_public_key, const SharedKey& shared) const;

private:
    Key public_{};
    Key secret_{};
};

}  // namespace tickwork::net
