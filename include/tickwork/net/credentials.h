#pragma once

#include <cstddef>
#include <string>

namespace tickwork {

/// What a client tells a server about who it is. Either part may be empty. See docs/servers.md.
struct Credentials {
    // These limits are in bytes.
    static constexpr std::size_t kLongestName = 64;
    static constexpr std::size_t kShortestToken = 16;
    static constexpr std::size_t kLongestToken = 4096;

    /// The player's name, which no other player of that server can then use. It may have no control characters.
    std::string name;
    /// The player's secret. Whoever comes back with the same name and token is the same player. Make it random, because
    /// saves and recordings hold a hash of it against which guesses can be tried.
    std::string token;
};

}  // namespace tickwork
