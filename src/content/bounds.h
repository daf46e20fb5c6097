#pragma once

// Well above real use. docs/limits.md states them.

#include <cstdint>

namespace tickwork::content {

inline constexpr std::uint64_t kMostNesting = 256;             ///< Lists and maps in a file; entities and prefabs.
inline constexpr std::uint64_t kMostAliasWeight = 10'000'000;  ///< What the aliases of one file stand for.
inline constexpr std::uint64_t kMostEntities = 4'000'000;      ///< In all prefabs and scenes, written out.
inline constexpr std::uint64_t kMostWeight = 50'000'000;       ///< Their components and values.
inline constexpr std::uint64_t kMostComponents = 1000;         ///< That files give one entity.
inline constexpr std::uint64_t kMostProblems = 1000;           ///< That are listed.

/// A value weighs 1, and text 1 more for every so many bytes.
inline constexpr std::uint64_t kBytesPerWeight = 32;

}  // namespace tickwork::content
