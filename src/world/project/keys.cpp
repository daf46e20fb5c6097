#include "world/project/keys.h"

#include <algorithm>
#include <charconv>

#include "base/hash.h"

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
    if (data_.use_count() > 1) data_ = std::make_shared<Data>(*data_);
    const auto key = static_cast<Key>(size());
    data_->keys.emplace(data_->texts.emplace_back(text), key);
    data_->hashes.push_back(Hash(text));
    return key;
}

std::optional<Key> KeyTable::Find(std::string_view text) const {
    const auto found = data_->keys.find(text);
    return found == data_->keys.end() ? Numbered(text) : found->second;
}

std::string KeyTable::Text(Key key) const {
    if ((key & kNumberedKey) != 0) return 'r' + std::to_string(key & ~kNumberedKey);
    return key < size() ? data_->texts[key] : "";
}

std::uint64_t KeyTable::HashOf(Key key) const { return key < size() ? data_->hashes[key] : key; }

bool KeyTable::Extends(const KeyTable& other) const {
    return data_ == other.data_ ||
           std::ranges::mismatch(other.data_->hashes, data_->hashes).in1 == other.data_->hashes.end();
}

}  // namespace tickwork::detail
