#include "script/tokens.h"

#include <algorithm>

namespace tickwork::script {
namespace {

bool IsDigit(char letter) { return letter >= '0' && letter <= '9'; }

bool IsLetter(char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || letter == '_' ||
           static_cast<unsigned char>(letter) >= 0x80;
}

/// The length up to and including `closer`, or of all the text.
std::size_t Through(std::string_view text, std::size_t from, std::string_view closer) {
    const std::size_t found = text.find(closer, from);
    return found == std::string_view::npos ? text.size() : found + closer.size();
}

std::size_t IgnoredLength(std::string_view text) {
    if (text.starts_with("//")) return Through(text, 2, "\n");
    if (text.starts_with("/*")) return Through(text, 2, "*/");
    return static_cast<unsigned char>(text[0]) <= ' ' ? 1 : 0;
}

std::size_t TextLength(std::string_view text) {
    constexpr std::string_view kHeredoc = R"(""")";
    if (text.starts_with(kHeredoc)) return Through(text, kHeredoc.size(), kHeredoc);
    std::size_t end = 1;
    while (end < text.size() && text[end] != text[0] && text[end] != '\n') end += text[end] == '\\' ? 2 : 1;
    return std::min(end + 1, text.size());
}

std::size_t NumberLength(std::string_view text) {
    std::size_t end = 1;
    for (; end < text.size(); ++end) {
        const char letter = text[end];
        const bool exponent_sign = (letter == '-' || letter == '+') && (text[end - 1] == 'e' || text[end - 1] == 'E');
        if (!IsDigit(letter) && !IsLetter(letter) && letter != '.' && !exponent_sign) break;
    }
    return end;
}

Token FirstToken(std::string_view text) {
    if (text[0] == '"' || text[0] == '\'') return {Token::Kind::Text, text.substr(0, TextLength(text))};
    if (IsDigit(text[0]) || (text[0] == '.' && text.size() > 1 && IsDigit(text[1]))) {
        return {Token::Kind::Number, text.substr(0, NumberLength(text))};
    }
    if (!IsLetter(text[0])) return {Token::Kind::Symbol, text.substr(0, text.starts_with("::") ? 2 : 1)};
    std::size_t end = 1;
    while (end < text.size() && (IsLetter(text[end]) || IsDigit(text[end]))) ++end;
    return {Token::Kind::Word, text.substr(0, end)};
}

}  // namespace

std::vector<Token> Tokenize(std::string_view source) {
    std::vector<Token> tokens;
    int line = 1;
    int column = 1;
    while (!source.empty()) {
        std::size_t length = IgnoredLength(source);
        if (length == 0) {
            const Token token = FirstToken(source);
            tokens.push_back({token.kind, token.text, line, column});
            length = token.text.size();
        }
        for (const char letter : source.substr(0, length)) {
            line += letter == '\n' ? 1 : 0;
            column = letter == '\n' ? 1 : column + 1;
        }
        source.remove_prefix(length);
    }
    tokens.push_back({Token::Kind::End, source, line, column});
    return tokens;
}

}  // namespace tickwork::script
