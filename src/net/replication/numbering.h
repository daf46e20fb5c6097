#pragma once

#include <cstdint>
#include <vector>

#include "net/replication/packets.h"

namespace tickwork::net {

/// Packets name types and keys by number. A host object takes one of each and so shifts those after it, though the
/// other end need not have that object. On the wire, the numbers are therefore those of a project with no host objects.
/// Everywhere else, arrivals included, they are this machine's own.
class Numbering {
public:
    explicit Numbering(const Project& project);

    /// Whether the packet has numbers that differ on the wire.
    [[nodiscard]] bool Affects(const Packet& packet) const;
    [[nodiscard]] Packet ToWire(Packet packet) const;
    /// The result has yet to be vetted.
    [[nodiscard]] Packet FromWire(Packet packet) const;

private:
    // The host objects' own numbers, rising.
    std::vector<std::uint32_t> host_types_;
    std::vector<std::uint32_t> host_keys_;
};

}  // namespace tickwork::net
