#pragma once

// The values of number and text tokens.

#include <string>

#include "script/model/scalar.h"
#include "script/syntax/lexer.h"

namespace tickwork::script::syntax {

struct Number {
    std::string_view type;  ///< `int`, `uint`, `int64`, `uint64`, `float` or `double`.
    Slot bits = 0;
};

/// A bad one is reported, and gives 0.
[[nodiscard]] Number NumberOf(const Token& token, Reporter& reporter);
[[nodiscard]] std::string TextOf(const Token& token, Reporter& reporter);

}  // namespace tickwork::script::syntax
