#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "script/syntax/reporter.h"

namespace tickwork::script::syntax {

struct Token {
    /// An Invalid one has been reported already.
    enum class Kind : std::uint8_t { Name, Keyword, Number, Text, Symbol, Invalid, End };

    Kind kind = Kind::End;
    /// As written. A `>` always stands alone, since it may close a type's argument; the parser joins `>>=`.
    std::string_view text;
    Position position;
    /// The index of the bracket that closes this one, or else the token's own.
    std::uint32_t partner = 0;

    bool operator==(std::string_view other) const { return text == other; }
};

struct Tokens {
    std::vector<Token> list;  ///< The last one is the End.
    /// False if the braces do not pair up, or the text is no source at all. The cause has been reported.
    bool can_be_parsed = true;
};

/// `start` is the position of the first byte. If it is built in, so are those of all tokens.
[[nodiscard]] Tokens Tokenize(std::string_view text, Position start, Reporter& reporter);

}  // namespace tickwork::script::syntax
