#pragma once

#include <vector>

#include "script/model/operation.h"
#include "script/model/symbols.h"

namespace tickwork::script {

/// One step of a conversion, on the value so far.
struct ConversionStep {
    enum class Kind : std::uint8_t {
        Unary,    ///< `operation` on the value.
        Binary,   ///< `operation` on the value and `constant`.
        AtLeast,  ///< The greater of the value and `constant`, as I32s with sign.
        AtMost,
    };

    Kind kind = Kind::Unary;
    Operation operation{};
    Slot constant = 0;
};

/// How a bool, a number or an enum becomes another. An integer wraps, and a fraction gives the nearest integer that
/// fits.
[[nodiscard]] std::vector<ConversionStep> StepsToConvert(const DataType& from, const DataType& to);
[[nodiscard]] Slot ConvertPrimitive(const DataType& from, const DataType& to, Slot value);

}  // namespace tickwork::script
