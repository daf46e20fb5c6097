#include "script/syntax/lexer.h"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "script/model/limits.h"

namespace tickwork::script::syntax {
namespace {

/// Sorted. Words such as `override`, `function` and `this` mean something only in their place, and are names.
constexpr auto kKeywords = std::to_array<std::string_view>(
    {"and",      "auto",      "bool",   "break",  "case",      "cast", "catch",   "class", "const",
     "continue", "default",   "do",     "double", "else",      "enum", "false",   "float", "for",
     "funcdef",  "if",        "import", "in",     "inout",     "int",  "int16",   "int32", "int64",
     "int8",     "interface", "is",     "mixin",  "namespace", "not",  "null",    "or",    "out",
     "private",  "protected", "return", "switch", "true",      "try",  "typedef", "uint",  "uint16",
     "uint32",   "uint64",    "uint8",  "void",   "while",     "xor"});
static_assert(std::ranges::is_sorted(kKeywords));

/// The longer of two that start alike comes first.
constexpr auto kLongSymbols =
    std::to_array<std::string_view>({"**=", "<<=", "**", "<<", "<=", "==", "!=", "&&", "||", "^^", "++",
                                     "--",  "+=",  "-=", "*=", "/=", "%=", "&=", "|=", "^=", "::"});
constexpr std::string_view kShortSymbols = "()[]{};,.:?@~!+-*/%&|^<>=";
constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
constexpr std::string_view kNoBreakSpace = "\u00A0";
constexpr auto kCurlyQuotes = std::to_array<std::string_view>({"\u201C", "\u201D", "\u2018", "\u2019"});

bool IsDigit(char letter) { return letter >= '0' && letter <= '9'; }
bool IsAscii(char letter) { return static_cast<unsigned char>(letter) < 0x80; }
bool IsInName(char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || IsDigit(letter) || letter == '_' ||
           !IsAscii(letter);
}
bool StartsWithCurlyQuote(std::string_view text) {
    return std::ranges::any_of(kCurlyQuotes, [&](std::string_view quote) { return text.starts_with(quote); });
}

class Lexer {
public:
    Lexer(std::string_view text, Position start, Reporter& reporter)
        : rest_(text), position_(start), reporter_(reporter) {}

    Tokens Run() {
        if (rest_.size() > kMaxSourceBytes) {
            GiveUp(position_, fmt::format("this file is too long: the limit is {} bytes", kMaxSourceBytes));
        } else if (rest_.starts_with("\xFF\xFE") || rest_.starts_with("\xFE\xFF") ||
                   rest_.substr(0, 2).find('\0') != std::string_view::npos) {
            GiveUp(position_, "the file is not UTF-8; save it with that encoding");
        }
        while (tokens_.can_be_parsed && !rest_.empty()) {
            if (!SkipBlank()) ReadToken();
            if (tokens_.list.size() > kMaxTokens)
                GiveUp(position_, fmt::format("this file is too long: the limit is {} tokens", kMaxTokens));
        }
        Add(Token::Kind::End, 0);
        if (tokens_.can_be_parsed) PairBrackets();
        return std::move(tokens_);
    }

private:
    [[nodiscard]] char At(std::size_t index) const { return index < rest_.size() ? rest_[index] : '\0'; }
    [[nodiscard]] std::size_t RestOfLine() const { return std::min(rest_.find('\n'), rest_.size()); }

    void Advance(std::size_t length) {
        for (const char letter : rest_.substr(0, position_.is_built_in() ? 0 : length)) {
            position_.line += letter == '\n' ? 1 : 0;
            position_.column = letter == '\n' ? 1 : position_.column + 1;
        }
        rest_.remove_prefix(length);
    }

    void Add(Token::Kind kind, std::size_t length) {
        tokens_.list.push_back(
            {kind, rest_.substr(0, length), position_, static_cast<std::uint32_t>(tokens_.list.size())});
        Advance(length);
    }

    void AddInvalid(std::size_t length, std::string message) {
        reporter_.Error(position_, std::move(message));
        Add(Token::Kind::Invalid, length);
    }

    void GiveUp(Position position, std::string message) {
        reporter_.Error(position, std::move(message));
        tokens_.can_be_parsed = false;
    }

    bool SkipBlank() {
        const char first = rest_.front();
        if (first == ' ' || first == '\t' || first == '\r' || first == '\n') {
            Advance(1);
        } else if (rest_.starts_with("//")) {
            Advance(RestOfLine());
        } else if (rest_.starts_with("/*")) {
            const std::size_t end = rest_.find("*/", 2);
            if (end == std::string_view::npos) reporter_.Warn(position_, "this comment is never closed");
            Advance(end == std::string_view::npos ? rest_.size() : end + 2);
        } else if (rest_.starts_with(kByteOrderMark)) {
            Advance(kByteOrderMark.size());
        } else if (rest_.starts_with(kNoBreakSpace)) {
            reporter_.Error(position_, "there is a no-break space here; use a plain one");
            Advance(kNoBreakSpace.size());
        } else if (first == '#') {
            reporter_.Error(position_, "there is no preprocessor: all scripts are compiled together");
            Advance(RestOfLine());
        } else {
            return false;
        }
        return true;
    }

    void ReadToken() {
        const char first = rest_.front();
        if (IsDigit(first) || (first == '.' && IsDigit(At(1)))) return ReadNumber();
        if (first == '"' || first == '\'') return ReadText();
        if (!IsAscii(first) && StartsWithCurlyQuote(rest_)) return ReadCurlyText();
        if (IsInName(first)) return ReadWord();
        if (rest_.starts_with("!is") && !IsInName(At(3))) return Add(Token::Kind::Symbol, 3);
        for (const std::string_view symbol : kLongSymbols) {
            if (symbol.front() == first && rest_.starts_with(symbol)) return Add(Token::Kind::Symbol, symbol.size());
        }
        if (kShortSymbols.find(first) != std::string_view::npos) return Add(Token::Kind::Symbol, 1);
        AddInvalid(1, first > ' ' && first != '\x7F'
                          ? fmt::format("'{}' means nothing here", first)
                          : fmt::format("there is a control character here, {}", int{first}));
    }

    void ReadWord() {
        const auto is_stray = [&](std::size_t at) {
            const std::string_view from = rest_.substr(at);
            return !IsAscii(from.front()) && (from.starts_with(kNoBreakSpace) || StartsWithCurlyQuote(from));
        };
        std::size_t length = 1;
        while (IsInName(At(length)) && !is_stray(length)) ++length;
        if (length > kMaxNameBytes)
            return AddInvalid(length, fmt::format("this name is too long: the limit is {} bytes", kMaxNameBytes));
        Add(std::ranges::binary_search(kKeywords, rest_.substr(0, length)) ? Token::Kind::Keyword : Token::Kind::Name,
            length);
    }

    /// Takes whatever clings to the digits too, so that `12px` is one bad number.
    void ReadNumber() {
        const bool is_hexadecimal = At(1) == 'x' || At(1) == 'X';
        std::size_t length = 0;
        while (IsDigit(At(length))) ++length;
        if (At(length) == '.') ++length;
        for (; IsInName(At(length)); ++length) {
            const bool is_exponent = !is_hexadecimal && (At(length) == 'e' || At(length) == 'E');
            if (is_exponent && (At(length + 1) == '-' || At(length + 1) == '+')) ++length;
        }
        Add(Token::Kind::Number, length);
    }

    void ReadText() {
        constexpr std::string_view kHeredoc = R"(""")";
        if (rest_.starts_with(kHeredoc)) {
            const std::size_t end = rest_.find(kHeredoc, kHeredoc.size());
            if (end == std::string_view::npos) return GiveUp(position_, "this text is never closed");
            return Add(Token::Kind::Text, end + kHeredoc.size());
        }
        std::size_t length = 1;
        for (; length < rest_.size() && rest_[length] != '\n'; ++length) {
            if (rest_[length] == rest_.front()) return Add(Token::Kind::Text, length + 1);
            if (rest_[length] == '\\' && At(length + 1) != '\n') ++length;
        }
        // The braces after the quote were probably meant as code.
        AddInvalid(1, "this text is not closed on its line");
    }

    void ReadCurlyText() {
        const std::size_t quote = kCurlyQuotes.front().size();
        std::size_t length = quote;
        while (length < rest_.size() && rest_[length] != '\n' && !StartsWithCurlyQuote(rest_.substr(length))) ++length;
        AddInvalid(StartsWithCurlyQuote(rest_.substr(length)) ? length + quote : quote,
                   "there is a curly quote here; use a straight one");
    }

    /// A round or square bracket that lacks its partner is left for the parser, which knows where that belongs.
    void PairBrackets() {
        std::vector<Token*> open;
        for (Token& token : tokens_.list) {
            if (token == "(" || token == "[" || token == "{") open.push_back(&token);
            if (open.size() > kMaxBrackets)
                return GiveUp(token.position, fmt::format("more than {} open brackets", kMaxBrackets));
            if (token == "}") {
                while (!open.empty() && *open.back() != "{") open.pop_back();
                if (open.empty()) return GiveUp(token.position, "this '}' closes nothing");
            }
            const std::string_view opener = token == ")" ? "(" : token == "]" ? "[" : token == "}" ? "{" : "";
            if (open.empty() || *open.back() != opener) continue;
            open.back()->partner = token.partner;
            open.pop_back();
        }
        std::erase_if(open, [](const Token* token) { return *token != "{"; });
        if (!open.empty()) GiveUp(open.back()->position, "this '{' is never closed");
    }

    std::string_view rest_;
    Position position_;
    Reporter& reporter_;
    Tokens tokens_;
};

}  // namespace

Tokens Tokenize(std::string_view text, Position start, Reporter& reporter) {
    return Lexer(text, start, reporter).Run();
}

}  // namespace tickwork::script::syntax
