#include "world/keys.h"

#include <charconv>

namespace tickwork::detail {
namespace {

/// `r7`, but not `r07`: every key has one spelling.
std::optional<Key> Numbered(std::string_view text) {
    if (text.size() < 2 || text[0] != 'r' || (text[1] == '0' && text.size() > 2)) return std::nullopt;
    Key number = 0;
    const auto [end, error] = std::from_chars(text.data() + 1, text.data() + text.size(), number);
    if (error != std::errc() || end != text.data() + text.size() || number >= kNumberedKey) return std::nullopt;
    return kNumberedKey | number;
}

}  // namespace

Key KeyTable::Intern(std::string_view text) {
    if (const std::optional<Key> known = Find(text)) return *known;
    const auto key = static_cast<Key>(texts_.size());
    keys_.emplace(texts_.emplace_back(text), key);
    return key;
}

std::optional<Key> KeyTable::Find(std::string_view text) const {
    const auto found = keys_.find(text);
    return found == keys_.end() ? Numbered(text) : found->second;
}

std::string KeyTable::Text(Key key) const {
    return (key & kNumberedKey) != 0 ? 'r' + std::to_string(key & ~kNumberedKey) : texts_[key];
}

}  // namespace tickwork::detail
