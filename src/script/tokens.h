#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace tickwork::script {

struct Token {
    enum class Kind : std::uint8_t { Word, Number, Text, Symbol, End };

    Kind kind = Kind::End;
    std::string_view text;  ///< Inside the source. A symbol is one character, or `::`.
    int line = 0;
    int column = 0;

    bool operator==(std::string_view other) const { return text == other; }
};

/// Enough of AngelScript's lexical rules to find declarations. Comments are left out, and the last token is End.
std::vector<Token> Tokenize(std::string_view source);

}  // namespace tickwork::script
