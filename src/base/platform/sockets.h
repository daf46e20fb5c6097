#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace tickwork::platform {

/// An address such as `127.0.0.1`, in the network's byte order. None for any other text.
std::optional<std::uint32_t> ParseIpv4(const std::string& text);

/// Lets a socket listen on a port whose last connections are still closing.
void ReuseAddress(int socket);

}  // namespace tickwork::platform
