#include "view/utf8.h"

#include <array>
#include <bit>
#include <cassert>

namespace tickwork::view {
namespace {

constexpr char32_t kReplacement = 0xFFFD;
/// By the number of bytes that follow the first.
constexpr std::array<char32_t, 4> kLowestLetter{0, 0x80, 0x800, 0x10000};

bool IsScalar(char32_t letter) { return letter < 0xD800 || (letter > 0xDFFF && letter <= 0x10FFFF); }

}  // namespace

bool IsPrintable(char32_t letter) { return letter >= 0x20 && (letter < 0x7F || letter >= 0xA0) && IsScalar(letter); }

char32_t NextLetter(std::string_view text, std::size_t& at) {
    assert(at < text.size());
    const auto first = static_cast<unsigned char>(text[at++]);
    if (first < 0x80) return first;
    const auto following = static_cast<std::size_t>(std::countl_one(first)) - 1;
    if (following == 0 || following >= kLowestLetter.size() || following > text.size() - at) return kReplacement;
    char32_t letter = first & (0x3FU >> following);
    for (const char each : text.substr(at, following)) {
        const auto byte = static_cast<unsigned char>(each);
        if ((byte & 0xC0U) != 0x80) return kReplacement;
        letter = (letter << 6U) | (byte & 0x3FU);
    }
    if (letter < kLowestLetter[following] || !IsScalar(letter)) return kReplacement;
    at += following;
    return letter;
}

std::u32string FromUtf8(std::string_view text) {
    std::u32string letters;
    for (std::size_t at = 0; at < text.size();) letters += NextLetter(text, at);
    return letters;
}

std::string ToUtf8(std::u32string_view letters) {
    constexpr std::array<char32_t, 4> kLead{0, 0xC0, 0xE0, 0xF0};
    std::string text;
    for (const char32_t letter : letters) {
        std::size_t following = kLowestLetter.size() - 1;
        while (letter < kLowestLetter[following]) --following;
        text += static_cast<char>(kLead[following] | (letter >> (6 * following)));
        while (following-- > 0) text += static_cast<char>(0x80U | ((letter >> (6 * following)) & 0x3FU));
    }
    return text;
}

}  // namespace tickwork::view
