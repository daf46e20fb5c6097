#pragma once

// How the two ends learn that they have the same project, and what differs if they do not.

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tickwork/world/project.h"

namespace tickwork::net {

/// A summary of the *items* that both ends must agree on: files, overridden settings and types. Its size is bounded
/// however many there are, and yet two of them tell the name of an item in which they differ.
///
/// A cell is the XOR of some items' records, each of which holds a name and a hash. In each round an item goes into one
/// cell, and each cell gets half as many as the one before. Between two projects the equal items cancel out, and
/// whether two are left or thousands, some cell all but surely holds only one, which can then be read.
struct Fingerprint {
    static constexpr std::size_t kRounds = 10;
    static constexpr std::size_t kCellsInRound = 14;
    static constexpr std::size_t kLargestCell = 176;  ///< Bytes.

    std::vector<std::string> cells;  ///< Without the zero bytes at their ends.
    std::uint64_t order = 0;         ///< A hash of the order of the types, which packets name by number.
};

/// The hash of each, by a name that says what it is: `file scripts/main.as`.
using ProjectItems = std::map<std::string, std::uint64_t>;
Fingerprint FingerprintOfItems(const ProjectItems& items);

/// It reads the files. Host objects, which Registry::Provide adds, are each machine's own affair and do not count.
Fingerprint FingerprintOf(const Project& project);
/// What to tell a client whose project differs, or nothing. It is safe to print.
std::optional<std::string> Mismatch(const Fingerprint& server, const Fingerprint& client);

template <class Stream>
void Layout(Stream& stream, Fingerprint& fingerprint) {
    stream.Bits(fingerprint.order, 64);
    stream.List(fingerprint.cells, Fingerprint::kRounds * Fingerprint::kCellsInRound,
                [&](std::string& cell) { stream.Text(cell, Fingerprint::kLargestCell); });
}

}  // namespace tickwork::net
