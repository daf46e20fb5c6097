#include "track/line_index.h"

#include <algorithm>
#include <cmath>

#include "base/hash.h"

namespace tickwork::track {

void LineIndex::Place(const Component& line, const Box& box) {
    Remove(line);
    const glm::dvec3 size = box.high - box.low;
    if (!std::isfinite(size.x + size.y + size.z)) return;
    const int level = std::ilogb(std::max({size.x, size.y, size.z, 1.0})) + 1;
    const Address address{level, CellOf(box.low, level)};
    grids_[level][address.cell].push_back({line, box});
    addresses_.emplace(IdentityOf(line), address);
}

void LineIndex::Remove(const Component& line) {
    const auto address = addresses_.extract(IdentityOf(line));
    if (!address) return;
    const auto grid = grids_.find(address.mapped().level);
    const auto cell = grid->second.find(address.mapped().cell);
    std::erase_if(cell->second, [&](const Item& item) { return item.line == line; });
    if (cell->second.empty()) grid->second.erase(cell);
    if (grid->second.empty()) grids_.erase(grid);
}

void LineIndex::Find(const Box& box, std::vector<Component>& found) const {
    const auto search = [&](const std::vector<Item>& items) {
        for (const Item& item : items) {
            if (item.box.Touches(box)) found.push_back(item.line);
        }
    };
    for (const auto& [level, grid] : grids_) {
        Triple low = CellOf(box.low, level);
        const Triple high = CellOf(box.high, level);
        double cells = 1;
        for (std::size_t axis = 0; axis < low.size(); ++axis) {
            --low[axis];  // A line reaches into the cell after its own.
            cells *= static_cast<double>(high[axis] - low[axis] + 1);
        }
        if (cells >= static_cast<double>(grid.size())) {
            for (const auto& [cell, items] : grid) search(items);
            continue;
        }
        for (std::int64_t x = low[0]; x <= high[0]; ++x) {
            for (std::int64_t y = low[1]; y <= high[1]; ++y) {
                for (std::int64_t z = low[2]; z <= high[2]; ++z) {
                    if (const auto cell = grid.find({x, y, z}); cell != grid.end()) search(cell->second);
                }
            }
        }
    }
}

std::size_t LineIndex::HashTriple::operator()(const Triple& triple) const {
    return Hash({reinterpret_cast<const char*>(triple.data()), sizeof(triple)});
}

LineIndex::Triple LineIndex::CellOf(glm::dvec3 point, int level) {
    constexpr double kFarthestCell = 1e15;
    const glm::dvec3 cell = glm::clamp(glm::floor(point * std::ldexp(1.0, -level)), -kFarthestCell, kFarthestCell);
    return {static_cast<std::int64_t>(cell.x), static_cast<std::int64_t>(cell.y), static_cast<std::int64_t>(cell.z)};
}

LineIndex::Triple LineIndex::IdentityOf(const Component& line) {
    return {line.owner_handle().slot, line.owner_handle().generation, line.key_symbol()};
}

}  // namespace tickwork::track
