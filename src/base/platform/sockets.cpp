#include "base/platform/sockets.h"

#include <arpa/inet.h>
#include <sys/socket.h>

namespace tickwork::platform {

std::optional<std::uint32_t> ParseIpv4(const std::string& text) {
    in_addr parsed{};
    if (inet_pton(AF_INET, text.c_str(), &parsed) != 1) return std::nullopt;
    return parsed.s_addr;
}

void ReuseAddress(int socket) {
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof(yes));
}

}  // namespace tickwork::platform
