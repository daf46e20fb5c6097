#pragma once

// What keeps a script from taking the process down. docs/limits.md lists these.

#include <cstddef>
#include <cstdint>

namespace tickwork::script {

// In the source.
inline constexpr std::size_t kMaxSourceBytes = std::size_t{1} << 24U;  ///< Of one file.
inline constexpr int kMaxBrackets = 100;                               ///< Open at once.
inline constexpr std::size_t kMaxStatementTokens = 4000;               ///< A closed pair of brackets counts as one.
inline constexpr int kMaxTreeDepth = 2500;  ///< Of expressions and statements in one another.
inline constexpr int kMaxDimensions = 16;
inline constexpr int kMaxInheritanceDepth = 100;
inline constexpr std::size_t kMaxParameters = 64;
inline constexpr std::size_t kMaxRpcParameters = 8;
inline constexpr std::size_t kMaxErrors = 1000;

// In a run.
inline constexpr std::size_t kMaxStringBytes = std::size_t{1} << 24U;
inline constexpr std::size_t kMaxItems = std::size_t{1} << 22U;  ///< In one array or dictionary.
inline constexpr std::size_t kMaxCallDepth = 1000;               ///< Script functions in one callback.
inline constexpr std::size_t kMaxStackBytes = std::size_t{1} << 22U;
inline constexpr std::size_t kMaxNestedRuns = 200;  ///< Callbacks inside callbacks.
inline constexpr int kMaxNesting = 100;             ///< Containers inside one another in a value that is copied.
inline constexpr std::int64_t kChainBudgets = 10;   ///< Step budgets for a callback and all that it sets off.
inline constexpr std::size_t kBytesPerStep = 64;    ///< What bulk work on strings and containers costs.

}  // namespace tickwork::script
