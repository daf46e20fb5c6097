#pragma once

#include <cstddef>
#include <string>

namespace tickwork {

/// Who a client says that it is. Either part may be empty.
struct Credentials {
    // Bytes.
    static constexpr std::size_t kLongestName = 64;
    static constexpr std::size_t kShortestToken = 16;
    static constexpr std::size_t kLongestToken = 4096;

    /// No two players of a server have the same name. It may have no control characters.
    std::string name;
    /// A secret. Whoever comes back with the same name and token is the same player.
    std::string token;
};

}  // namespace tickwork
