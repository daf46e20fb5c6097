#pragma once

// What keeps a script from taking the process down. docs/limits.md lists these.

#include <cstddef>
#include <cstdint>

namespace tickwork::script {

inline constexpr std::size_t kMaxStringBytes = std::size_t{1} << 24U;
inline constexpr std::size_t kMaxItems = std::size_t{1} << 22U;  ///< In one array or dictionary.
inline constexpr std::size_t kMaxCallDepth = 1000;               ///< Script functions in one callback.
inline constexpr std::size_t kMaxStackBytes = std::size_t{1} << 22U;
inline constexpr std::size_t kMaxNestedRuns = 200;        ///< Callbacks inside callbacks.
inline constexpr int kMaxNesting = 100;                   ///< Brackets in a source, and containers in a copied value.
inline constexpr std::size_t kMaxStatementTokens = 4000;  ///< A closed pair of brackets counts as one.
inline constexpr int kMaxDimensions = 16;
inline constexpr std::int64_t kChainBudgets = 10;  ///< Step budgets for a callback and all that it sets off.
inline constexpr std::size_t kBytesPerStep = 64;   ///< What bulk work on strings and containers costs.
inline constexpr std::int64_t kStepsPerMemoryCheck = 16'384;
inline constexpr std::size_t kMaxRpcParameters = 8;

}  // namespace tickwork::script
