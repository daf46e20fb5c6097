#pragma once

#include <array>
#include <span>
#include <vector>

#include "script/run/heap.h"

namespace tickwork::script {

/// Slots for a value or for a call, which start as zeros. Few values need more than lie in the object itself.
class Scalars {
public:
    explicit Scalars(std::size_t count) : count_(count), many_(count > kFew ? count : 0) {}
    explicit Scalars(const DataType& type) : Scalars(type.parts.size()) {}
    /// The value at that place.
    Scalars(const Heap& heap, const DataType& type, Offset at) : Scalars(type) { heap.LoadValue(type, at, data()); }

    [[nodiscard]] Slot* data() { return count_ > kFew ? many_.data() : few_.data(); }
    [[nodiscard]] std::span<Slot> span() { return {data(), count_}; }

private:
    static constexpr std::size_t kFew = 12;

    std::size_t count_;
    std::array<Slot, kFew> few_{};
    std::vector<Slot> many_;
};

}  // namespace tickwork::script
