#include "track/line_index.h"

#include <algorithm>
#include <cmath>

namespace tickwork::track {

void LineIndex::Place(const Component& line, const Box& box) {
    Remove(line);
    const glm::dvec3 size = box.high - box.low;
    if (!std::isfinite(size.x + size.y + size.z)) return;
    const int level = std::ilogb(std::max({size.x, size.y, size.z, 1.0})) + 1;
    Grid& grid = grids_.try_emplace(level, std::ldexp(1.0, level)).first->second;
    const Grid::Cell cell = CellOf(grid, box.low);
    addresses_.emplace(IdentityOf(line), Address{level, cell, grid.Add(cell, {line, box})});
}

void LineIndex::Remove(const Component& line) {
    const auto removed = addresses_.extract(IdentityOf(line));
    if (!removed) return;
    const Address& address = removed.mapped();
    Grid& grid = grids_.at(address.level);
    if (const Item* shifted = grid.Remove(address.cell, address.index))
        addresses_.at(IdentityOf(shifted->line)).index = address.index;
    if (grid.empty()) grids_.erase(address.level);
}

void LineIndex::Find(const Box& box, std::vector<Component>& found) const {
    for (const auto& [level, grid] : grids_) {
        Grid::Cell low = CellOf(grid, box.low);
        for (std::int64_t& coordinate : low) --coordinate;  // A line reaches into the cell after its own.
        grid.ForEachCandidate(low, CellOf(grid, box.high), [&](const Item& item) {
            if (item.box.Touches(box)) found.push_back(item.line);
        });
    }
}

LineIndex::Identity LineIndex::IdentityOf(const Component& line) {
    return {line.owner_handle().slot, line.owner_handle().generation, line.key_symbol()};
}

}  // namespace tickwork::track
