#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cmath>
#include <cstdint>
#include <unordered_map>
#include <vector>

namespace tickwork {

/// A uniform grid without bounds, which stores only the cells that hold something. The caller keeps each item's cell
/// and its index there, so adding and removing take constant time.
template <class Item, std::size_t kAxes>
class SpatialHash {
public:
    using Point = std::array<double, kAxes>;
    using Cell = std::array<std::int64_t, kAxes>;

    struct HashCell {
        std::size_t operator()(const Cell& cell) const noexcept {
            std::uint64_t hash = 0;
            for (const std::int64_t coordinate : cell)
                hash = (hash * 0x9E37'79B9'7F4A'7C15ULL) + static_cast<std::uint64_t>(coordinate);
            return hash;
        }
    };

    explicit SpatialHash(double cell_size) : cell_size_(cell_size) {}

    [[nodiscard]] bool empty() const { return cells_.empty(); }
    void Clear() { cells_.clear(); }

    /// Very distant points share the outermost cells, and a coordinate that is not a number counts as 0.
    [[nodiscard]] Cell CellOf(const Point& point) const {
        constexpr double kFarthest = 1e15;
        Cell cell{};
        for (std::size_t axis = 0; axis < kAxes; ++axis) {
            const double index = std::floor(point[axis] / cell_size_);
            if (!std::isnan(index)) cell[axis] = static_cast<std::int64_t>(std::clamp(index, -kFarthest, kFarthest));
        }
        return cell;
    }

    /// Returns its index in the cell.
    std::size_t Add(const Cell& cell, Item item) {
        std::vector<Item>& items = cells_[cell];
        items.push_back(std::move(item));
        return items.size() - 1;
    }

    /// The cell's last item takes the index. Returns that item, or null if it was the one removed.
    const Item* Remove(const Cell& cell, std::size_t index) {
        const auto found = cells_.find(cell);
        assert(found != cells_.end() && index < found->second.size());
        std::vector<Item>& items = found->second;
        const bool is_last = index + 1 == items.size();
        if (!is_last) items[index] = std::move(items.back());
        items.pop_back();
        if (!is_last) return &items[index];
        if (items.empty()) cells_.erase(found);
        return nullptr;
    }

    /// Calls `visit(const Item&)` on the items from cell `low` to cell `high`, both included: cells in rising order,
    /// the last axis fastest, and items by index. It looks up every cell of the range.
    template <class Visit>
    void ForEachInOrder(const Cell& low, const Cell& high, Visit visit) const {
        Cell cell = low;
        Walk<0>(cell, low, high, visit);
    }

    /// Calls it on those items and perhaps on others, in no promised order. However large the range, it takes no longer
    /// than a look at every item.
    template <class Visit>
    void ForEachCandidate(const Cell& low, const Cell& high, Visit visit) const {
        double range = 1;
        for (std::size_t axis = 0; axis < kAxes; ++axis)
            range *= std::abs(static_cast<double>(high[axis] - low[axis])) + 1;
        if (range < static_cast<double>(cells_.size())) return ForEachInOrder(low, high, visit);
        for (const auto& [cell, items] : cells_) {
            for (const Item& item : items) visit(item);
        }
    }

private:
    template <std::size_t kAxis, class Visit>
    void Walk(Cell& cell, const Cell& low, const Cell& high, Visit& visit) const {
        if constexpr (kAxis == kAxes) {
            const auto found = cells_.find(cell);
            if (found == cells_.end()) return;
            for (const Item& item : found->second) visit(item);
        } else {
            for (cell[kAxis] = low[kAxis]; cell[kAxis] <= high[kAxis]; ++cell[kAxis])
                Walk<kAxis + 1>(cell, low, high, visit);
        }
    }

    double cell_size_;
    std::unordered_map<Cell, std::vector<Item>, HashCell> cells_;  ///< None is empty.
};

}  // namespace tickwork
