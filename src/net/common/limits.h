#pragma once

// What either end puts up with. docs/multiplayer.md states the same.

#include <cstddef>
#include <cstdint>

namespace tickwork::net {

inline constexpr std::uint32_t kProtocolVersion = 2;

// Bytes.
inline constexpr std::size_t kLargestFromClient = std::size_t{32} << 10U;
inline constexpr std::size_t kLargestFromServer = std::size_t{4} << 20U;
inline constexpr std::size_t kLargestValue = std::size_t{64} << 10U;  ///< A field, or a client RPC's arguments.
inline constexpr std::size_t kLargestServerRpc = std::size_t{4} << 10U;
inline constexpr std::size_t kLargestEntity = std::size_t{1} << 20U;  ///< All its shared fields.
inline constexpr std::size_t kLongestName = 1024;
inline constexpr std::size_t kShortestKey = 16;
inline constexpr std::size_t kDatagram = 1100;                      ///< What an update is cut into.
inline constexpr std::size_t kMostOwed = std::size_t{1} << 20U;     ///< Client RPCs that wait for bandwidth.
inline constexpr std::size_t kMostAFrame = std::size_t{16} << 20U;  ///< The rest waits for the next frame.

// A second, from one client, which may be kBurstSeconds ahead.
inline constexpr double kMostBytes = 128 << 10;
inline constexpr double kMostCalls = 250;
inline constexpr double kBurstSeconds = 5;

// Packets of one peer that do not open, or that have opened before: so many, and so many more for each that does open.
inline constexpr std::uint64_t kSpareForgeries = 1000;
inline constexpr std::uint64_t kForgeriesEach = 4;

inline constexpr std::size_t kSpareHandshakes = 16;  ///< Beyond max_clients, since all of those may come at once.
inline constexpr double kHandshakeSeconds = 5;
inline constexpr double kLoadingSeconds = 60;

inline constexpr std::size_t kMostItems = 65'536;  ///< In all the arrays of one value.
inline constexpr std::size_t kMostReplicas = 1'000'000;
inline constexpr std::size_t kMostEventsAFrame = 20'000;
inline constexpr std::size_t kMostAcks = 128;
inline constexpr std::size_t kMostInputs = 64;  ///< Ticks of input in one report.
inline constexpr float kLargestAxis = 1e6F;

/// The ids and numbered keys that a client makes for itself start here.
inline constexpr std::int64_t kFirstLocalId = std::int64_t{1} << 52U;
inline constexpr std::uint32_t kFirstLocalKey = 1U << 30U;

}  // namespace tickwork::net
