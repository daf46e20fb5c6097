#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tickwork::detail {

/// A component's key in 32 bits: an index into a KeyTable, or the N of `rN` with the top bit set.
using Key = std::uint32_t;

inline constexpr Key kClassKey = 0;
inline constexpr Key kNumberedKey = 1U << 31U;

class KeyTable {
public:
    KeyTable() { Intern("class"); }

    Key Intern(std::string_view text);
    [[nodiscard]] std::optional<Key> Find(std::string_view text) const;
    [[nodiscard]] std::string Text(Key key) const;
    [[nodiscard]] std::size_t size() const { return texts_.size(); }

private:
    std::vector<std::string> texts_;
    std::map<std::string, Key, std::less<>> keys_;
};

}  // namespace tickwork::detail
