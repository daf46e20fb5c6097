#include "state/grid.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "base/fail.h"

namespace tickwork::state {

std::string Grid::NameOf(Cell cell) const { return fmt::format("{}{}_{}", settings_->prefix, cell.x, cell.z); }

std::optional<Cell> Grid::CellNamed(std::string_view chunk) const {
    if (!chunk.starts_with(settings_->prefix)) return std::nullopt;
    const char* const end = chunk.data() + chunk.size();
    Cell cell;
    const auto x = std::from_chars(chunk.data() + settings_->prefix.size(), end, cell.x);
    if (x.ec != std::errc() || x.ptr == end || *x.ptr != '_') return std::nullopt;
    const auto z = std::from_chars(x.ptr + 1, end, cell.z);
    return z.ec == std::errc() && z.ptr == end ? std::optional(cell) : std::nullopt;
}

vec3 Grid::CornerOf(Cell cell) const { return vec3(cell.x, 0, cell.z) * settings_->size; }

Cell Grid::CellAt(vec3 position) const {
    constexpr double kEdge = 1e15;
    const auto index = [&](double metres) {
        return static_cast<std::int64_t>(std::clamp(std::floor(metres / settings_->size), -kEdge, kEdge));
    };
    return {index(position.x), index(position.z)};
}

double Grid::Distance(Cell cell, vec3 position) const {
    const auto gap = [&](std::int64_t index, double metres) {
        const double low = static_cast<double>(index) * settings_->size;
        return metres - std::clamp(metres, low, low + settings_->size);
    };
    const double x = gap(cell.x, position.x);
    const double z = gap(cell.z, position.z);
    return std::sqrt((x * x) + (z * z));
}

bool Grid::HasLoader() const {
    for (const auto [self, loader] : world_->View<const ChunkLoader>()) {
        if (self.active()) return true;
    }
    return false;
}

/// A cell stays half a cell longer than it takes to come, so that pacing along an edge does not load it over and over.
bool Grid::IsKept(Cell cell) const {
    return std::ranges::any_of(reaches_, [&](const Reach& reach) {
        return Distance(cell, reach.centre) <= reach.radius + (settings_->size / 2);
    });
}

void Grid::MoveTrackers(Changes& changes) {
    for (const auto [self, tracker] : world_->View<const ChunkTracker>()) {
        const Entity entity = self.entity();
        if (!self.active() || entity.parent() != Entity() || !IsFinite(entity.position())) continue;
        const Cell cell = CellAt(entity.position());
        if (CellNamed(entity.chunk()) != cell) entity.set_chunk(NameOf(cell));
        if (!reaches_.empty() && !held_.contains(cell) && !IsKept(cell)) changes.unwanted.push_back(cell);
    }
}

Grid::Changes Grid::Update() {
    reaches_.clear();
    for (const auto [self, loader] : world_->View<const ChunkLoader>()) {
        const vec3 centre = self.entity().position();
        const double radius = std::min<double>(loader.radius, static_cast<double>(kFarthest) * settings_->size);
        if (self.active() && IsFinite(centre) && radius >= 0) reaches_.push_back({centre, radius});
    }

    Changes changes;
    std::vector<std::pair<double, Cell>> by_distance;
    for (const auto [centre, radius] : reaches_) {
        const Cell middle = CellAt(centre);
        const auto cells = static_cast<std::int64_t>(radius / settings_->size) + 1;
        for (std::int64_t x = middle.x - cells; x <= middle.x + cells; ++x) {
            for (std::int64_t z = middle.z - cells; z <= middle.z + cells; ++z) {
                const double distance = Distance({x, z}, centre);
                if (distance <= radius && held_.insert({x, z}).second) by_distance.emplace_back(distance, Cell{x, z});
            }
        }
    }
    std::ranges::sort(by_distance);
    for (const auto& entry : by_distance) changes.wanted.push_back(entry.second);

    std::ranges::copy_if(held_, std::back_inserter(changes.unwanted), [&](Cell cell) { return !IsKept(cell); });
    for (const Cell cell : changes.unwanted) held_.erase(cell);
    MoveTrackers(changes);
    return changes;
}

Value::List Grid::Save() const {
    Value::List cells;
    for (const Cell cell : held_) cells.emplace_back(Value::List{cell.x, cell.z});
    return cells;
}

void Grid::Load(const Value::List& saved) {
    held_.clear();
    for (const Value& cell : saved) {
        const auto& indices = cell.As<Value::List>();
        if (indices.size() != 2) Fail("a cell of the grid is impossible");
        held_.insert({indices[0].AsInteger(), indices[1].AsInteger()});
    }
}

}  // namespace tickwork::state
