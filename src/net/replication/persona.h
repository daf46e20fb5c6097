#pragma once

// Who a client says that it is, in the form that may be kept.

#include <string>
#include <string_view>

#include "tickwork/net/credentials.h"

namespace tickwork::net {

/// Credentials without their secret. It is all of them that a world, a save, a recording or a log ever gets.
struct Persona {
    static constexpr std::size_t kIdentityDigits = 64;

    std::string name;
    /// A one-way hash of the name and the token, in hexadecimal; empty without a token. It cannot stand in for the
    /// token, since a server hashes whatever it is sent.
    std::string identity;

    /// Only a token can prove that.
    [[nodiscard]] bool IsSamePlayer(const Persona& other) const {
        return !identity.empty() && identity == other.identity;
    }
    /// Whether they are two players who want one name.
    [[nodiscard]] bool ClashesWith(const Persona& other) const {
        return !name.empty() && name == other.name && !IsSamePlayer(other);
    }

    bool operator==(const Persona&) const = default;
};

/// Throws Error for a name or a token that breaks its limits. The message never holds the token.
Persona PersonaOf(const Credentials& credentials);

inline constexpr std::string_view kNameTaken = "another player has that name";
inline constexpr std::string_view kCheckFailed = "the server could not check who this is";

// Reasons for turning a client away that may pass, so that it is worth its while to try again.
inline constexpr std::string_view kServerFull = "the server is full";
inline constexpr std::string_view kServerDraining = "the server is shutting down, and takes no new players";
inline constexpr std::string_view kServerLoaded = "the server has loaded a state with other players";
inline constexpr std::string_view kServerReloaded = "the server has taken up changed files";
inline constexpr std::string_view kCrowded = "too many are connecting at once";
inline constexpr std::string_view kSlowHandshake = "the handshake took too long";
inline constexpr std::string_view kClientSilent = "the client has gone silent";
inline constexpr std::string_view kGraceOver = "the player's place was given up while the client was loading";

bool MayPass(std::string_view reason);

}  // namespace tickwork::net
