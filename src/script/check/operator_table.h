#pragma once

#include <array>
#include <string_view>

#include "script/model/operation.h"
#include "script/model/symbols.h"

namespace tickwork::script::check {

enum class Family : std::uint8_t { Arithmetic, Comparison, Bitwise };

struct OperatorInfo {
    std::string_view symbol;
    Family family;
    std::string_view method;  ///< What a class overloads it with, such as `opAdd`.
    /// On the int, uint, int64, uint64, float and double; the last two only where there is such a thing.
    std::array<Operation, 6> operations{};
};

/// Of a binary operator other than the logical ones and `is`.
[[nodiscard]] const OperatorInfo& OperatorOf(std::string_view symbol);
/// For operands of that type, which is a bool or has 32 bits or more. `>`, `>=` and `**` have none.
[[nodiscard]] Operation OperationFor(std::string_view symbol, const DataType& type);

}  // namespace tickwork::script::check
