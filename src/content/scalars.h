#pragma once

// YAML's spellings of bools and numbers, of versions 1.1 and 1.2, in any locale.

#include <optional>
#include <string_view>

#include "tickwork/reflect/value.h"

namespace tickwork::content {

std::optional<bool> ParseBool(std::string_view text);

/// A whole number where it is written as one and fits 64 bits, otherwise a double. Leading zeros do not mean octal.
std::optional<Value> ParseNumber(std::string_view text);

/// Whether the text would be a number with a point in place of its comma.
bool HasDecimalComma(std::string_view text);

}  // namespace tickwork::content
