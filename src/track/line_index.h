#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <unordered_map>
#include <vector>

#include "base/spatial_hash.h"
#include "tickwork/world/component.h"
#include "track/geometry.h"

namespace tickwork::track {

/// Finds the lines near a box. It is a hash grid for each power of two: a line is in the finest grid whose cells are
/// as large as it is, in the one cell that holds its low corner. So a change touches one cell, whatever the size.
class LineIndex {
public:
    /// Adds the line, or moves it. One whose box is not finite is nowhere.
    void Place(const Component& line, const Box& box);
    void Remove(const Component& line);

    /// Appends the lines whose boxes touch `box`, in no particular order.
    void Find(const Box& box, std::vector<Component>& found) const;

private:
    struct Item {
        Component line;
        Box box;
    };
    using Grid = SpatialHash<Item, 3>;
    using Identity = std::array<std::int64_t, 3>;

    struct Address {
        int level = 0;  ///< Cells are 2^level metres wide.
        Grid::Cell cell{};
        std::size_t index = 0;
    };

    static Grid::Cell CellOf(const Grid& grid, glm::dvec3 point) { return grid.CellOf({point.x, point.y, point.z}); }
    static Identity IdentityOf(const Component& line);

    std::map<int, Grid> grids_;  ///< By level; none is empty.
    std::unordered_map<Identity, Address, Grid::HashCell> addresses_;
};

}  // namespace tickwork::track
