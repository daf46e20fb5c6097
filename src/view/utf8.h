#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace tickwork::view {

/// Whether it is a code point that a text may hold: no control character and no surrogate.
bool IsPrintable(char32_t letter);

/// The character at byte `at`, which it moves past that. A byte that is no UTF-8 gives U+FFFD.
char32_t NextLetter(std::string_view text, std::size_t& at);

std::u32string FromUtf8(std::string_view text);
std::string ToUtf8(std::u32string_view letters);

}  // namespace tickwork::view
