#include "content/scalars.h"

#include <algorithm>
#include <charconv>
#include <limits>
#include <string>

#include "base/text.h"

namespace tickwork::content {
namespace {

template <class T, class... Base>
std::optional<T> ParseAll(std::string_view text, Base... base) {
    T value{};
    const char* const end = std::to_address(text.end());
    const auto [stop, error] = std::from_chars(std::to_address(text.begin()), end, value, base...);
    return error == std::errc() && stop == end ? std::optional(value) : std::nullopt;
}

std::optional<std::uint64_t> ParseWhole(std::string_view digits) {
    if (digits.starts_with("0x")) return ParseAll<std::uint64_t>(digits.substr(2), 16);
    if (digits.starts_with("0o")) return ParseAll<std::uint64_t>(digits.substr(2), 8);
    if (digits.starts_with("0b")) return ParseAll<std::uint64_t>(digits.substr(2), 2);
    return ParseAll<std::uint64_t>(digits);
}

std::optional<double> ParseReal(std::string_view digits) {
    if (digits == ".inf") return std::numeric_limits<double>::infinity();
    if (digits == ".nan") return std::numeric_limits<double>::quiet_NaN();
    return ParseAll<double>(digits);
}

}  // namespace

std::optional<bool> ParseBool(std::string_view text) {
    const std::string word = LowerCase(std::string(text));
    if (word == "true" || word == "yes" || word == "on" || word == "y") return true;
    if (word == "false" || word == "no" || word == "off" || word == "n") return false;
    return std::nullopt;
}

std::optional<Value> ParseNumber(std::string_view text) {
    constexpr auto kLargest = static_cast<std::uint64_t>(std::numeric_limits<std::int64_t>::max());
    const bool negative = text.starts_with('-');
    if (negative || text.starts_with('+')) text.remove_prefix(1);
    if (text.find_first_of("0123456789.") != 0) return std::nullopt;
    std::string digits = LowerCase(std::string(text));
    std::erase(digits, '_');

    if (const auto whole = ParseWhole(digits)) {
        if (!negative) return *whole > kLargest ? Value(*whole) : Value(static_cast<std::int64_t>(*whole));
        if (*whole <= kLargest + 1) return Value(static_cast<std::int64_t>(0 - *whole));
    }
    if (const auto real = ParseReal(digits)) return Value(negative ? -*real : *real);
    return std::nullopt;
}

bool HasDecimalComma(std::string_view text) {
    std::string pointed(text);
    std::ranges::replace(pointed, ',', '.');
    return pointed != text && ParseNumber(pointed).has_value();
}

}  // namespace tickwork::content
