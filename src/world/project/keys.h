#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tickwork::detail {

/// A component's key in 32 bits: an index into a KeyTable, or the N of `rN` with the top bit set.
using Key = std::uint32_t;

inline constexpr Key kClassKey = 0;
inline constexpr Key kNumberedKey = 1U << 31U;

/// Copies are cheap: they share the texts until one adds a key.
class KeyTable {
public:
    KeyTable() { Intern("class"); }

    Key Intern(std::string_view text);
    [[nodiscard]] std::optional<Key> Find(std::string_view text) const;
    /// "" for a key of another table, which a handle keeps when its world takes up another world's snapshot.
    [[nodiscard]] std::string Text(Key key) const;
    /// The same for the same text in any table.
    [[nodiscard]] std::uint64_t HashOf(Key key) const;
    [[nodiscard]] std::size_t size() const { return data_->texts.size(); }

    /// Whether every key of `other` means the same here.
    [[nodiscard]] bool Extends(const KeyTable& other) const;

private:
    struct Data {
        std::vector<std::string> texts;
        std::vector<std::uint64_t> hashes;
        std::map<std::string, Key, std::less<>> keys;
    };

    std::shared_ptr<Data> data_ = std::make_shared<Data>();
};

}  // namespace tickwork::detail
