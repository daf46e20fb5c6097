#pragma once

#include <algorithm>
#include <cstring>
#include <span>
#include <utility>
#include <vector>

#include <Jolt/Physics/StateRecorder.h>

#include "store/column.h"

namespace tickwork::physics {

/// Bytes to write or read, for Jolt and for us.
class Tape final : public JPH::StateRecorder {
public:
    Tape() = default;
    explicit Tape(std::span<const std::uint8_t> bytes) : unread_(bytes) {}

    void WriteBytes(const void* data, std::size_t size) override {
        const std::uint32_t start = written_.size();
        written_.Resize(start + static_cast<std::uint32_t>(size));
        std::uint8_t* room = written_.begin() + start;
        // Jolt writes one float at a time, and a copy of a known size needs no call.
        if (size == sizeof(float)) {
            std::memcpy(room, data, sizeof(float));
        } else if (size > 0) {
            std::memcpy(room, data, size);
        }
    }
    void ReadBytes(void* data, std::size_t size) override {
        const std::span<const std::uint8_t> bytes = Take(size);
        if (failed_) std::fill_n(static_cast<std::uint8_t*>(data), size, 0);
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
        const std::uint32_t start = written_.size();
        Write(std::uint32_t{0});
        write();
        const auto size = static_cast<std::uint32_t>(written_.size() - start - sizeof(std::uint32_t));
        std::memcpy(&written_[start], &size, sizeof(size));
    }
    std::span<const std::uint8_t> NextSection() { return Take(Next<std::uint32_t>()); }

    template <class T>
    void WriteList(const std::vector<T>& items) {
        WriteSection([&] { WriteBytes(items.data(), items.size() * sizeof(T)); });
    }
    template <class T>
    void ReadList(std::vector<T>& items) {
        const std::span<const std::uint8_t> bytes = NextSection();
        items.resize(bytes.size() / sizeof(T));
        if (!items.empty()) std::memcpy(items.data(), bytes.data(), items.size() * sizeof(T));
    }

    [[nodiscard]] std::span<const std::uint8_t> written() const { return {written_.begin(), written_.end()}; }
    /// Keeps the memory.
    void Clear() { written_.Resize(0); }

private:
    std::span<const std::uint8_t> Take(std::size_t size) {
        failed_ = failed_ || size > unread_.size();
        return failed_ ? std::span<const std::uint8_t>() : std::exchange(unread_, unread_.subspan(size)).first(size);
    }

    store::Column<std::uint8_t> written_;
    std::span<const std::uint8_t> unread_;
    bool failed_ = false;
};

}  // namespace tickwork::physics
