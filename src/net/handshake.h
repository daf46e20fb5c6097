#pragma once

// How the two ends learn that they have the same key and the same project.

#include <optional>
#include <string>
#include <vector>

#include "tickwork/world/project.h"

namespace tickwork::net {

/// Random bytes, from the operating system.
std::string Nonce();

class SharedKey {
public:
    enum class Prover : std::uint8_t { Client, Server };

    /// Empty for none. Throws Error if it is too short to be a secret.
    explicit SharedKey(const std::string& secret);

    [[nodiscard]] bool exists() const { return !key_.empty(); }
    /// An HMAC of who proves it and of both nonces, so it is of no use in another handshake or the other direction.
    /// Empty without a key.
    [[nodiscard]] std::string Proof(Prover prover, const std::string& nonces) const;
    /// In constant time. Without a key anything will do.
    [[nodiscard]] bool Accepts(Prover prover, const std::string& nonces, const std::string& proof) const;

private:
    std::string key_;
};

/// A hash for each part of a project that both ends must agree on. It reads the files.
using Fingerprint = std::vector<std::uint64_t>;
Fingerprint FingerprintOf(const Project& project);
/// What to tell a client whose project differs, or nothing.
std::optional<std::string> Mismatch(const Fingerprint& server, const Fingerprint& client);

}  // namespace tickwork::net
