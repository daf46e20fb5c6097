#pragma once

// How the two ends learn that they have the same project.

#include <optional>
#include <string>
#include <vector>

#include "tickwork/world/project.h"

namespace tickwork::net {

/// A hash for each part of a project that both ends must agree on. It reads the files.
using Fingerprint = std::vector<std::uint64_t>;
Fingerprint FingerprintOf(const Project& project);
/// What to tell a client whose project differs, or nothing.
std::optional<std::string> Mismatch(const Fingerprint& server, const Fingerprint& client);

template <class Stream>
void Layout(Stream& stream, Fingerprint& fingerprint) {
    stream.List(fingerprint, 16, [&](std::uint64_t& hash) { stream.Bits(hash, 64); });
}

}  // namespace tickwork::net
