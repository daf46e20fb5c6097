#include "net/replication/persona.h"

#include <algorithm>
#include <array>

#include <sodium.h>

#include "base/fail.h"
#include "net/common/handshake.h"

namespace tickwork::net {

Persona PersonaOf(const Credentials& credentials) {
    const auto& [name, token] = credentials;
    if (name.size() > Credentials::kLongestName)
        Fail("a player's name may have {} bytes, not {}", Credentials::kLongestName, name.size());
    if (name != Printable(name)) Fail("a player's name may have no control characters");
    if (token.empty()) return {name};
    if (token.size() < Credentials::kShortestToken || token.size() > Credentials::kLongestToken) {
        Fail("a token must have from {} to {} bytes, not {}", Credentials::kShortestToken, Credentials::kLongestToken,
             token.size());
    }

    if (sodium_init() < 0) Fail("libsodium cannot start");
    const std::string text = name + '\n' + token;  // No name has a line end, so no other pair gives this text.
    std::array<unsigned char, Persona::kIdentityDigits / 2> hash{};
    crypto_generichash(hash.data(), hash.size(), reinterpret_cast<const unsigned char*>(text.data()), text.size(),
                       nullptr, 0);
    Persona persona{name};
    for (const unsigned char byte : hash) persona.identity += fmt::format("{:02x}", byte);
    return persona;
}

bool MayPass(std::string_view reason) {
    constexpr std::array kPassing{kServerFull, kServerDraining, kServerLoaded, kServerReloaded,
                                  kCrowded,    kSlowHandshake,  kClientSilent, kGraceOver};
    return std::ranges::count(kPassing, reason) > 0;
}

}  // namespace tickwork::net
