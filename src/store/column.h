#pragma once

#include <algorithm>
#include <cassert>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <new>
#include <type_traits>
#include <utility>

#include "tickwork/base/platform/compiler.h"

namespace tickwork::store {

/// An array of plain values. Unlike std::vector it grows by an eighth, in place where realloc can, which keeps a
/// large world's slack small.
template <class T>
class Column {
    static_assert(std::is_trivially_copyable_v<T>);

public:
    Column() = default;
    Column(const Column& other) { *this = other; }
    Column(Column&& other) noexcept { swap(other); }
    Column& operator=(const Column& other) {
        if (this == &other) return *this;
        Resize(other.size_);
        std::copy_n(other.items_, size_, items_);
        return *this;
    }
    Column& operator=(Column&& other) noexcept {
        swap(other);
        return *this;
    }
    ~Column() { std::free(items_); }

    [[nodiscard]] std::uint32_t size() const { return size_; }
    [[nodiscard]] std::uint32_t capacity() const { return capacity_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    [[nodiscard]] T* begin() const { return items_; }
    [[nodiscard]] T* end() const { return items_ + size_; }
    T& operator[](std::uint32_t index) const {
        assert(index < size_);
        return items_[index];
    }

    void Add(T item) {
        Resize(size_ + 1);
        items_[size_ - 1] = item;
    }

    /// New items are not initialised.
    void Resize(std::uint32_t size) {
        if (size > capacity_) [[unlikely]]
            Reallocate(size + (size / 8) + 16);
        size_ = size;
    }

    /// Gives back what is not in use.
    void Trim() {
        if (capacity_ > size_ + 16) Reallocate(size_ + 16);
    }

    void swap(Column& other) noexcept {
        std::swap(items_, other.items_);
        std::swap(size_, other.size_);
        std::swap(capacity_, other.capacity_);
    }

private:
    TICKWORK_NOINLINE void Reallocate(std::uint32_t capacity) {
        void* items = std::realloc(static_cast<void*>(items_), capacity * sizeof(T));
        if (items == nullptr) throw std::bad_alloc();
        items_ = static_cast<T*>(items);
        capacity_ = capacity;
    }

    T* items_ = nullptr;
    std::uint32_t size_ = 0;
    std::uint32_t capacity_ = 0;
};

}  // namespace tickwork::store
