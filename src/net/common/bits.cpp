#include "net/common/bits.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "base/fail.h"

namespace tickwork::net {
namespace {

constexpr std::uint64_t LowBits(std::uint64_t bits, unsigned count) {
    return count == 64 ? bits : bits & ((std::uint64_t{1} << count) - 1);
}

template <class T>
T Finite(T number) {
    if (!std::isfinite(number)) Fail("a number is not finite");
    return number;
}

}  // namespace

void RequireAtMost(std::uint64_t number, std::uint64_t most) {
    if (number > most) Fail("a count or size of {} is over its limit of {}", number, most);
}

void BitWriter::Bits(std::uint64_t bits, unsigned count) {
    if (count > 32) {
        Bits(bits, 32);
        return Bits(bits >> 32U, count - 32);
    }
    pending_ |= LowBits(bits, count) << pending_count_;
    for (pending_count_ += count; pending_count_ >= 8; pending_count_ -= 8, pending_ >>= 8U)
        bytes_.push_back(static_cast<char>(pending_ & 0xFFU));
}

// Elias delta: the width of the width in unary, then the width, then the number, both without their leading 1.
void BitWriter::PutNumber(std::uint64_t number) {
    const auto width = static_cast<unsigned>(std::bit_width(number));
    const auto zeros = static_cast<unsigned>(std::bit_width(width + 1)) - 1;
    Bits(std::uint64_t{1} << zeros, zeros + 1);
    Bits(width + 1, zeros);
    if (width > 1) Bits(number, width - 1);
}

void BitWriter::Real(float number) { Bits(std::bit_cast<std::uint32_t>(Finite(number)), 32); }
void BitWriter::Real(double number) { Bits(std::bit_cast<std::uint64_t>(Finite(number)), 64); }

void BitWriter::Text(std::string_view text, std::size_t longest) {
    Number(text.size(), longest);
    if (text.empty()) return;
    Align();
    bytes_ += text;
}

void BitWriter::Align() { Bits(0, (8 - pending_count_) % 8); }

std::string BitWriter::Take() {
    Align();
    return std::exchange(bytes_, {});
}

std::uint64_t BitReader::GetBits(unsigned count) {
    if (position_ + count > bytes_.size() * 8) Fail("it is cut short");
    std::uint64_t bits = 0;
    for (unsigned done = 0; done < count;) {
        const unsigned skipped = position_ % 8;
        const unsigned taken = std::min(8 - skipped, count - done);
        bits |= LowBits(std::uint64_t{static_cast<unsigned char>(bytes_[position_ / 8])} >> skipped, taken) << done;
        done += taken;
        position_ += taken;
    }
    return bits;
}

std::uint64_t BitReader::GetNumber() {
    unsigned zeros = 0;
    while (GetBits(1) == 0) RequireAtMost(++zeros, 6);
    const auto width = static_cast<unsigned>((1U << zeros) + GetBits(zeros) - 1);
    RequireAtMost(width, 64);
    return width == 0 ? 0 : (std::uint64_t{1} << (width - 1)) | GetBits(width - 1);
}

void BitReader::Real(float& number) { number = Finite(std::bit_cast<float>(static_cast<std::uint32_t>(GetBits(32)))); }
void BitReader::Real(double& number) { number = Finite(std::bit_cast<double>(GetBits(64))); }

void BitReader::Text(std::string& text, std::size_t longest) {
    std::size_t length = 0;
    Number(length, longest);
    text.clear();
    if (length == 0) return;
    const std::size_t first = (position_ + 7) / 8;
    if (length > bytes_.size() - first) Fail("it is cut short");
    text = bytes_.substr(first, length);
    position_ = (first + length) * 8;
}

void BitReader::End() const {
    if ((position_ + 7) / 8 != bytes_.size()) Fail("it goes on after its end");
}

}  // namespace tickwork::net
