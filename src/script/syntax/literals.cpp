#include "script/syntax/literals.h"

#include <array>
#include <charconv>
#include <utility>

#include <fmt/core.h>

namespace tickwork::script::syntax {
namespace {

/// Of `0x`, `0d`, `0o` and `0b`; or 0.
int BaseOf(std::string_view text) {
    constexpr std::array kBases{16, 10, 8, 2};
    const std::size_t index =
        text.size() > 2 && text[0] == '0' ? std::string_view("xdobXDOB").find(text[1]) : text.npos;
    return index == std::string_view::npos ? 0 : kBases.at(index % kBases.size());
}

template <class T, class... Base>
T ReadDigits(std::string_view digits, const Token& token, Reporter& reporter, Base... base) {
    T number = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number, base...);
    if (end != digits.data() + digits.size()) {
        reporter.Error(token.position, "this is not a number");
    } else if (error != std::errc{} && digits.find('-') == std::string_view::npos) {  // What is too small is 0.
        reporter.Error(token.position, "this number is too large");
    }
    return number;
}

void AppendUtf8(std::string& text, std::uint32_t point) {
    constexpr std::array<std::uint32_t, 4> kLeads{0x00, 0xC0, 0xE0, 0xF0};
    const unsigned following = point < 0x80 ? 0 : point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
    text += static_cast<char>(kLeads.at(following) | (point >> (6 * following)));
    for (unsigned i = following; i-- > 0;) text += static_cast<char>(0x80 | ((point >> (6 * i)) & 0x3F));
}

/// Takes what follows a backslash from `rest`. Returns false if that is no escape sequence.
bool AppendEscape(std::string& text, std::string_view& rest) {
    const char letter = rest.front();
    rest.remove_prefix(1);
    if (const std::size_t index = std::string_view("nrt0\"'\\").find(letter); index != std::string_view::npos) {
        text += std::string_view("\n\r\t\0\"'\\", 7)[index];
        return true;
    }
    const std::size_t most = letter == 'x' || letter == 'X' ? 2 : letter == 'u' ? 4 : letter == 'U' ? 8 : 0;
    std::uint32_t value = 0;
    const std::string_view head = rest.substr(0, most);
    const auto digits =
        static_cast<std::size_t>(std::from_chars(head.data(), head.data() + head.size(), value, 16).ptr - head.data());
    rest.remove_prefix(digits);
    if (digits == 0) return false;
    if (most == 2) {
        text += static_cast<char>(value);
        return true;
    }
    if (digits != most || value > 0x10FFFF || (value >= 0xD800 && value <= 0xDFFF)) return false;
    AppendUtf8(text, value);
    return true;
}

/// Blanks after the opening quotes are left out with their line end, and so are those before the closing ones.
std::string HeredocOf(std::string_view inside) {
    constexpr std::string_view kBlanks = " \t\r";
    const std::size_t first = inside.find_first_not_of(kBlanks);
    const std::size_t last = inside.find_last_not_of(kBlanks);
    if (first != std::string_view::npos) {
        if (inside[last] == '\n') inside = inside.substr(0, last + 1);
        if (inside[first] == '\n') inside.remove_prefix(first + 1);
    }
    std::string text;
    for (std::size_t i = 0; i < inside.size(); ++i) {
        if (inside.substr(i, 2) != "\r\n") text += inside[i];
    }
    return text;
}

}  // namespace

Number NumberOf(const Token& token, Reporter& reporter) {
    const std::string_view text = token.text;
    if (const int base = BaseOf(text); base != 0) {
        const auto number = ReadDigits<std::uint64_t>(text.substr(2), token, reporter, base);
        return {std::in_range<std::uint32_t>(number) ? "uint" : "uint64", number};
    }
    if (text.ends_with('f') || text.ends_with('F'))
        return {"float", ToSlot(ReadDigits<float>(text.substr(0, text.size() - 1), token, reporter))};
    if (text.find_first_of(".eE") != std::string_view::npos)
        return {"double", ToSlot(ReadDigits<double>(text, token, reporter))};
    const auto number = ReadDigits<std::uint64_t>(text, token, reporter);
    return {std::in_range<std::int32_t>(number)   ? "int"
            : std::in_range<std::int64_t>(number) ? "int64"
                                                  : "uint64",
            number};
}

std::string TextOf(const Token& token, Reporter& reporter) {
    if (token.text.starts_with(R"(""")")) return HeredocOf(token.text.substr(3, token.text.size() - 6));
    std::string text;
    for (std::string_view rest = token.text.substr(1, token.text.size() - 2); !rest.empty();) {
        const char letter = rest.front();
        rest.remove_prefix(1);
        if (letter != '\\') {
            text += letter;
        } else if (!AppendEscape(text, rest)) {
            reporter.Warn(token.position, R"(this text has a backslash that starts no escape sequence; write `\\`)");
        }
    }
    return text;
}

}  // namespace tickwork::script::syntax
