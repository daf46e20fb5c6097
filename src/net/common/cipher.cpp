#include "net/common/cipher.h"

#include <sodium.h>

#include "base/fail.h"
#include "net/common/limits.h"

namespace tickwork::net {
namespace {

constexpr char kReliableMark = '\xFE';
constexpr char kUnreliableMark = '\xFF';
constexpr std::size_t kNumberBytes = 5;
constexpr std::size_t kTagBytes = crypto_aead_chacha20poly1305_ietf_ABYTES;

static_assert(Cipher::kOverhead == 1 + kNumberBytes + kTagBytes);
static_assert(sizeof(Key) == crypto_aead_chacha20poly1305_ietf_KEYBYTES);
static_assert(sizeof(Key) == crypto_kx_PUBLICKEYBYTES);
static_assert(sizeof(Key) == crypto_kx_SECRETKEYBYTES);
static_assert(sizeof(Key) == crypto_kx_SESSIONKEYBYTES);

void StartSodium() {
    if (sodium_init() < 0) Fail("libsodium cannot start");
}

unsigned char* Raw(char* bytes) { return reinterpret_cast<unsigned char*>(bytes); }
const unsigned char* Raw(std::string_view bytes) { return reinterpret_cast<const unsigned char*>(bytes.data()); }

/// It starts as the header of an unreliable message does, so the tag covers all of that header.
using Nonce = std::array<unsigned char, crypto_aead_chacha20poly1305_ietf_NPUBBYTES>;

Nonce NonceOf(char mark, std::uint64_t number) {
    Nonce nonce{static_cast<unsigned char>(mark)};
    for (std::size_t i = 0; i < kNumberBytes; ++i) nonce.at(1 + i) = static_cast<unsigned char>(number >> (8 * i));
    return nonce;
}

std::size_t HeaderBytes(char mark) { return mark == kReliableMark ? 1 : 1 + kNumberBytes; }

/// Leaves `bytes` alone unless it opens.
bool Decrypt(std::string& bytes, std::uint64_t number, const Key& key) {
    const std::string_view sealed = std::string_view(bytes).substr(HeaderBytes(bytes.front()));
    std::string plain(sealed.size() - kTagBytes, '\0');
    if (crypto_aead_chacha20poly1305_ietf_decrypt(Raw(plain.data()), nullptr, nullptr, Raw(sealed), sealed.size(),
                                                  nullptr, 0, NonceOf(bytes.front(), number).data(), key.data()) != 0) {
        return false;
    }
    bytes = std::move(plain);
    return true;
}

}  // namespace

SharedKey::SharedKey(std::string_view secret) : exists_(!secret.empty()) {
    if (exists_ && secret.size() < kShortestKey)
        Fail("a key must have at least {} bytes, not {}", kShortestKey, secret.size());
    StartSodium();
    crypto_generichash(key_.data(), key_.size(), Raw(secret), secret.size(), nullptr, 0);
}

Key SharedKey::Bind(const Key& exchanged) const {
    Key bound{};
    crypto_generichash(bound.data(), bound.size(), exchanged.data(), exchanged.size(), key_.data(), key_.size());
    return bound;
}

Cipher::~Cipher() {
    for (Key* key : {&sending_, &receiving_}) sodium_memzero(key->data(), key->size());
}

bool Cipher::IsSealed(std::string_view bytes) {
    return bytes.starts_with(kReliableMark) || bytes.starts_with(kUnreliableMark);
}

std::optional<std::string> Cipher::Seal(std::string_view bytes, Transport::Delivery delivery) {
    const std::uint64_t number = ++sent_.at(static_cast<std::size_t>(delivery));
    if (number >> (8 * kNumberBytes) != 0) return std::nullopt;
    const char mark = delivery == Transport::Delivery::Reliable ? kReliableMark : kUnreliableMark;
    const Nonce nonce = NonceOf(mark, number);
    std::string sealed(nonce.begin(), nonce.begin() + HeaderBytes(mark));
    sealed.resize(HeaderBytes(mark) + bytes.size() + kTagBytes);
    crypto_aead_chacha20poly1305_ietf_encrypt(Raw(&sealed[HeaderBytes(mark)]), nullptr, Raw(bytes), bytes.size(),
                                              nullptr, 0, nullptr, nonce.data(), sending_.data());
    return sealed;
}

Cipher::Outcome Cipher::Open(std::string& bytes) {
    const bool is_whole = IsSealed(bytes) && bytes.size() >= HeaderBytes(bytes.front()) + kTagBytes;
    if (bytes.starts_with(kReliableMark)) {
        if (!is_whole || !Decrypt(bytes, reliable_opened_ + 1, receiving_)) return Outcome::Broken;
        ++reliable_opened_;
        return Outcome::Opened;
    }
    if (!is_whole) return Outcome::Forged;
    std::uint64_t number = 0;
    for (std::size_t i = kNumberBytes; i > 0; --i) number = (number << 8U) | static_cast<unsigned char>(bytes[i]);
    if (number <= newest_ && (newest_ - number >= kWindow || opened_[newest_ - number])) return Outcome::Repeated;
    if (!Decrypt(bytes, number, receiving_)) return Outcome::Forged;
    // Only now may the number be believed.
    if (number > newest_) {
        opened_ <<= number - newest_;
        newest_ = number;
    }
    opened_[newest_ - number] = true;
    return Outcome::Opened;
}

KeyExchange::KeyExchange() {
    StartSodium();
    if (crypto_kx_keypair(public_.data(), secret_.data()) != 0) Fail("libsodium cannot make a key");
}

KeyExchange::~KeyExchange() { sodium_memzero(secret_.data(), secret_.size()); }

Cipher KeyExchange::Finish(Role role, std::string_view other_public_key, const SharedKey& shared) const {
    const auto derive = role == Role::Client ? crypto_kx_client_session_keys : crypto_kx_server_session_keys;
    Key receiving{};
    Key sending{};
    if (other_public_key.size() != public_.size() ||
        derive(receiving.data(), sending.data(), public_.data(), secret_.data(), Raw(other_public_key)) != 0) {
        Fail("its public key is impossible");
    }
    const Cipher cipher(shared.Bind(sending), shared.Bind(receiving));
    for (Key* key : {&sending, &receiving}) sodium_memzero(key->data(), key->size());
    return cipher;
}

}  // namespace tickwork::net
