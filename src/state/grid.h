#pragma once

#include <optional>
#include <set>
#include <string>

#include "tickwork/state/chunks.h"
#include "world/modules.h"

namespace tickwork::state {

struct Cell {
    std::int64_t x = 0;
    std::int64_t z = 0;

    auto operator<=>(const Cell&) const = default;
};

/// The grid of chunks: which cells the ChunkLoaders want, and which the ChunkTrackers stand in.
class Grid {
public:
    /// The most cells that a loader reaches in each direction.
    static constexpr int kFarthest = 100;

    explicit Grid(World& world) : world_(&world), settings_(&world.project().Settings<ChunkSettings>()) {}

    struct Changes {
        std::vector<Cell> wanted;  ///< The nearest first.
        std::vector<Cell> unwanted;
    };
    /// Moves the trackers between chunks, and says which cells have come into reach or left it.
    Changes Update();

    [[nodiscard]] std::string NameOf(Cell cell) const;
    /// The cell that a chunk's name stands for, if any.
    [[nodiscard]] std::optional<Cell> CellNamed(std::string_view chunk) const;
    [[nodiscard]] Cell CellAt(vec3 position) const;
    [[nodiscard]] vec3 CornerOf(Cell cell) const;
    /// Metres along the ground to the cell's nearest point.
    [[nodiscard]] double Distance(Cell cell, vec3 position) const;

    /// Whether any ChunkLoader is active.
    [[nodiscard]] bool HasLoader() const;
    /// Whether a loader wanted the cell at the last Update.
    [[nodiscard]] bool Holds(Cell cell) const { return held_.contains(cell); }

    [[nodiscard]] const std::set<Cell>& held() const { return held_; }
    void set_held(const std::set<Cell>& cells) { held_ = cells; }

    [[nodiscard]] Value::List Save() const;
    void Load(const Value::List& saved);

private:
    struct Reach {
        vec3 centre;
        double radius;
    };

    [[nodiscard]] bool IsKept(Cell cell) const;
    void MoveTrackers(Changes& changes);

    World* world_;
    const ChunkSettings* settings_;
    std::set<Cell> held_;
    std::vector<Reach> reaches_;
};

}  // namespace tickwork::state
