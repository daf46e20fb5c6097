#pragma once

// Streams of bits. Both have the same calls, so one function can describe a layout for writing and for reading. Both
// throw Error for what breaks a limit, so nothing is sent that the other end would refuse.

#include <concepts>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

namespace tickwork::net {

/// Low enough that sums and differences cannot overflow.
inline constexpr std::uint64_t kLargestCount = std::uint64_t{1} << 60U;

constexpr std::uint64_t Zigzag(std::int64_t number) {
    return (static_cast<std::uint64_t>(number) << 1U) ^ static_cast<std::uint64_t>(number >> 63U);
}
constexpr std::int64_t Unzigzag(std::uint64_t bits) {
    return static_cast<std::int64_t>((bits >> 1U) ^ (0 - (bits & 1U)));
}

void RequireAtMost(std::uint64_t number, std::uint64_t most);

class BitWriter {
public:
    static constexpr bool kReads = false;

    void Bits(std::uint64_t bits, unsigned count);
    void Flag(bool flag) { Bits(flag ? 1 : 0, 1); }
    /// From 0 to `most`. The smaller it is, the fewer bits it takes: 0 takes one.
    template <std::integral T>
    void Number(T number, std::uint64_t most = kLargestCount) {
        RequireAtMost(static_cast<std::uint64_t>(number), most);
        PutNumber(static_cast<std::uint64_t>(number));
    }
    /// It must be finite.
    void Real(float number);
    void Real(double number);
    void Text(std::string_view text, std::size_t longest);
    template <class T, class Item>
    void List(std::vector<T>& items, std::size_t most, Item item) {
        Number(items.size(), most);
        for (T& each : items) item(each);
    }

    [[nodiscard]] std::size_t bit_count() const { return (bytes_.size() * 8) + pending_count_; }
    /// Leaves it empty.
    std::string Take();

private:
    void PutNumber(std::uint64_t number);
    void Align();

    std::string bytes_;
    std::uint64_t pending_ = 0;
    unsigned pending_count_ = 0;
};

class BitReader {
public:
    static constexpr bool kReads = true;

    explicit BitReader(std::string_view bytes) : bytes_(bytes) {}

    void Bits(std::uint64_t& bits, unsigned count) { bits = GetBits(count); }
    void Flag(bool& flag) { flag = GetBits(1) != 0; }
    template <std::integral T>
    void Number(T& number, std::uint64_t most = kLargestCount) {
        const std::uint64_t read = GetNumber();
        RequireAtMost(read, most);
        RequireAtMost(read, static_cast<std::uint64_t>(std::numeric_limits<T>::max()));
        number = static_cast<T>(read);
    }
    void Real(float& number);
    void Real(double& number);
    void Text(std::string& text, std::size_t longest);
    /// The list grows only as items are read, so a false count costs no memory.
    template <class T, class Item>
    void List(std::vector<T>& items, std::size_t most, Item item) {
        std::size_t count = 0;
        Number(count, most);
        RequireAtMost(items_ += count, kMostListed);
        items.clear();
        while (items.size() < count) item(items.emplace_back());
    }

    /// Throws Error if whole bytes are left.
    void End() const;

private:
    static constexpr std::size_t kMostListed = std::size_t{1}
                                               << 21U;  ///< An item may take one bit, and far more memory.

    std::uint64_t GetBits(unsigned count);
    std::uint64_t GetNumber();

    std::string_view bytes_;
    std::size_t position_ = 0;  ///< In bits.
    std::size_t items_ = 0;
};

}  // namespace tickwork::net
