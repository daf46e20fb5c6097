#pragma once

#include <algorithm>
#include <cstring>
#include <span>
#include <utility>

#include <Jolt/Physics/StateRecorder.h>

#include "tickwork/reflect/value.h"

namespace tickwork::physics {

/// Bytes to write or read, for Jolt and for us.
class Tape final : public JPH::StateRecorder {
public:
    Tape() = default;
    explicit Tape(std::span<const std::uint8_t> bytes) : unread_(bytes) {}

    void WriteBytes(const void* data, std::size_t size) override {
        const auto* first = static_cast<const std::uint8_t*>(data);
        written.insert(written.end(), first, first + size);
    }
    void ReadBytes(void* data, std::size_t size) override {
        const std::span<const std::uint8_t> bytes = Take(size);
        std::fill_n(static_cast<std::uint8_t*>(data), size, 0);
        std::ranges::copy(bytes, static_cast<std::uint8_t*>(data));
    }
    [[nodiscard]] bool IsEOF() const override { return failed_; }
    [[nodiscard]] bool IsFailed() const override { return failed_; }

    template <class T>
    T Next() {
        T value{};
        Read(value);
        return value;
    }

    /// Writes what `write` does as one section, which a reader can skip.
    template <class Function>
    void WriteSection(Function write) {
        const std::size_t start = written.size();
        Write(std::uint32_t{0});
        write();
        const auto size = static_cast<std::uint32_t>(written.size() - start - sizeof(std::uint32_t));
        std::memcpy(&written[start], &size, sizeof(size));
    }
    std::span<const std::uint8_t> NextSection() { return Take(Next<std::uint32_t>()); }

    Value::Bytes written;

private:
    std::span<const std::uint8_t> Take(std::size_t size) {
        failed_ = failed_ || size > unread_.size();
        return failed_ ? std::span<const std::uint8_t>() : std::exchange(unread_, unread_.subspan(size)).first(size);
    }

    std::span<const std::uint8_t> unread_;
    bool failed_ = false;
};

}  // namespace tickwork::physics
