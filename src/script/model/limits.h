#pragma once

// What keeps a script from taking the process down. docs/limits.md lists these.

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace tickwork::script {

// In the source.
inline constexpr std::size_t kMaxSourceBytes = std::size_t{1} << 24U;  ///< Of one file.
inline constexpr int kMaxBrackets = 100;                               ///< Open at once.
inline constexpr std::size_t kMaxTokens = 2'000'000;                   ///< Of one file.
inline constexpr std::size_t kMaxNodes = 10'000'000;                   ///< Of the checked tree.
inline constexpr std::size_t kMaxNameBytes = 1000;
inline constexpr int kMaxTreeDepth = 2500;  ///< Of expressions and statements in one another.
inline constexpr std::string_view kTooDeep = "this is too long: expressions and statements can nest 2500 deep";
inline constexpr int kMaxDimensions = 16;
inline constexpr int kMaxInheritanceDepth = 100;
/// The fields of a class, its methods, the overloads of a name, the cases of a switch, or the locals in sight.
inline constexpr std::size_t kMaxNames = 10'000;
inline constexpr std::size_t kMaxMembers = 500'000;  ///< Of all classes, inherited fields and mixins' included.
inline constexpr std::size_t kMaxDefaults = 1000;    ///< Default arguments that one brings in, through its own calls.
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
