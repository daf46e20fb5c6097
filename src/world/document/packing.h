#pragma once

// The bytes of moves and adjustments.

#include <cstdint>
#include <cstring>
#include <span>

#include "base/fail.h"
#include "store/column.h"
#include "tickwork/reflect/value.h"

namespace tickwork::detail {

class Packer {
public:
    void Bytes(const void* bytes, std::size_t size) {
        const std::uint32_t end = bytes_.size();
        bytes_.Resize(end + static_cast<std::uint32_t>(size));
        std::memcpy(bytes_.begin() + end, bytes, size);
    }
    template <class T>
    void Plain(T plain) {
        Bytes(&plain, sizeof(plain));
    }
    void Varint(std::uint64_t number) {
        for (; number >= 0x80; number >>= 7U) Plain(static_cast<std::uint8_t>(number | 0x80U));
        Plain(static_cast<std::uint8_t>(number));
    }
    /// As a signed varint that is added to the id before.
    void Id(std::int64_t id) {
        const std::int64_t step = id - std::exchange(last_id_, id);
        Varint((static_cast<std::uint64_t>(step) << 1U) ^ static_cast<std::uint64_t>(step >> 63));
    }

    [[nodiscard]] Value::Bytes Finish() const { return {bytes_.begin(), bytes_.end()}; }

private:
    store::Column<std::uint8_t> bytes_;
    std::int64_t last_id_ = 0;
};

/// Throws Error where the bytes end too soon.
class Unpacker {
public:
    explicit Unpacker(std::span<const std::uint8_t> bytes) : rest_(bytes) {}

    [[nodiscard]] bool is_done() const { return rest_.empty(); }

    void Bytes(void* bytes, std::size_t size) {
        if (rest_.size() < size) Fail("the changes of a frame end too soon");
        std::memcpy(bytes, rest_.data(), size);
        rest_ = rest_.subspan(size);
    }
    template <class T>
    T Plain() {
        T plain{};
        Bytes(&plain, sizeof(plain));
        return plain;
    }
    std::uint64_t Varint() {
        std::uint64_t number = 0;
        for (unsigned shift = 0, byte = 0x80; byte >= 0x80 && shift < 64; shift += 7) {
            byte = Plain<std::uint8_t>();
            number |= std::uint64_t{byte & 0x7FU} << shift;
        }
        return number;
    }
    std::int64_t Id() {
        const std::uint64_t step = Varint();
        return static_cast<std::int64_t>(last_id_ += (step >> 1U) ^ (0 - (step & 1U)));
    }

private:
    std::span<const std::uint8_t> rest_;
    std::uint64_t last_id_ = 0;
};

}  // namespace tickwork::detail
