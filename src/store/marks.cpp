#include "store/marks.h"

#include <bit>
#include <cassert>
#include <cstring>

namespace tickwork::store {
namespace {

static_assert(std::endian::native == std::endian::little, "a word's low byte is the first in memory");

constexpr std::uint64_t kLowBits = 0x0101'0101'0101'0101;

/// Gathers one bit of each of 64 bytes into a word.
template <bool kClears>
std::uint64_t GatherBits(void* bytes, unsigned bit) {
    std::array<std::uint64_t, 8> words{};
    std::memcpy(words.data(), bytes, sizeof(words));
    std::uint64_t any = 0;
    for (const std::uint64_t word : words) any |= word;
    if (((any >> bit) & kLowBits) == 0) return 0;

    std::uint64_t gathered = 0;
    for (std::size_t i = 0; i < words.size(); ++i) {
        gathered |= (((words[i] >> bit) & kLowBits) * 0x0102'0408'1020'4080 >> 56U) << (8 * i);
        words[i] &= ~(kLowBits << bit);
    }
    if constexpr (kClears) std::memcpy(bytes, words.data(), sizeof(words));
    return gathered;
}

}  // namespace

void Marks::Mark(Run run) {
    const std::uint32_t end = std::min(run.end, limit_);
    if (run.first >= end) return;
    std::fill(items_.data() + run.first, items_.data() + end, Flags::All);
    for (std::uint32_t group = run.first / kGroupSize; group * kGroupSize < end; ++group) Raise(groups_[group]);
}

template <bool kClears>
void Marks::Scan(Reader reader, std::uint32_t size, Runs& written) const {
    const auto bit = static_cast<unsigned>(reader);
    const std::uint32_t seen = seen_[bit];
    assert(seen <= size && "the array shrank without MarkFrom");
    written.clear();
    for (std::uint32_t base = 0; base * kGroupSize < seen; base += kGroupSize) {
        for (std::uint64_t groups = GatherBits<kClears>(&groups_[base], bit); groups != 0; groups &= groups - 1) {
            const std::uint32_t first = (base + static_cast<std::uint32_t>(std::countr_zero(groups))) * kGroupSize;
            for (std::uint64_t items = GatherBits<kClears>(&items_[first], bit); items != 0;) {
                const auto begin = static_cast<std::uint32_t>(std::countr_zero(items));
                const auto length = static_cast<std::uint32_t>(std::countr_one(items >> begin));
                Append(written, {first + begin, std::min(first + begin + length, seen)});
                items &= items + (items & (0 - items));  // Without its lowest run of ones.
            }
        }
    }
    Append(written, {seen, size});
}

void Marks::Peek(Reader reader, std::uint32_t size, Runs& written) const { Scan<false>(reader, size, written); }

void Marks::Take(Reader reader, std::uint32_t size, Runs& written) {
    Scan<true>(reader, size, written);
    See(reader, size);
}

void Marks::MarkForOthers(Reader reader, std::uint32_t size, const Runs& runs) {
    const auto others = static_cast<Flags>(~(1U << static_cast<unsigned>(reader)));
    for (const Run run : runs) {
        for (std::uint32_t index = run.first; index < std::min(run.end, limit_); ++index)
            items_[index] = groups_[index / kGroupSize] = others;
    }
    See(reader, size);
}

Marks::Bytes Marks::Expose(std::uint32_t capacity) {
    if (!is_read()) return {};
    if (capacity > items_.size()) Reserve(capacity);
    return {reinterpret_cast<std::uint8_t*>(items_.data()), reinterpret_cast<std::uint8_t*>(groups_.data())};
}

void Marks::Reserve(std::size_t capacity) {
    const auto in_groups = [](std::size_t count) { return (count + kGroupSize - 1) / kGroupSize * kGroupSize; };
    items_.resize(in_groups(capacity));
    groups_.resize(in_groups(items_.size() / kGroupSize));
}

void Marks::See(Reader reader, std::uint32_t size) {
    const auto bit = static_cast<unsigned>(reader);
    if (seen_[bit] == size) return;
    if (size > items_.size()) Reserve(size + (size / 8));
    // Flags from before a MarkFrom may linger.
    for (std::size_t first = std::size_t{seen_[bit]} / kGroupSize * kGroupSize; first < size; first += kGroupSize)
        GatherBits<true>(&items_[first], bit);
    seen_[bit] = size;
    limit_ = size;
}

}  // namespace tickwork::store
