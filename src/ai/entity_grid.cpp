#include "ai/entity_grid.h"

#include <cmath>

namespace tickwork::ai {
namespace {

std::uint64_t CellAt(std::int32_t x, std::int32_t z) {
    return (std::uint64_t{static_cast<std::uint32_t>(x)} << 32U) | static_cast<std::uint32_t>(z);
}

}  // namespace

void EntityGrid::Add(Entity entity) {
    Watch(entity);
    Remove(entity.id());
    File(entity);
}

void EntityGrid::Moved(Entity entity) {
    if (places_.empty()) return;
    const auto place = places_.find(entity.id());
    if (place == places_.end() || std::exchange(place->second.moved, true)) return;
    // Entities may come, move and go for a long time without a search.
    if (moved_.size() > 2 * places_.size())
        std::erase_if(moved_, [&](std::int64_t id) { return !places_.contains(id); });
    moved_.push_back(place->first);
}

std::vector<Entity> EntityGrid::Within(vec3 centre, float radius) {
    for (const std::int64_t id : moved_) {
        const auto place = places_.find(id);
        if (place == places_.end()) continue;
        Member& member = cells_[place->second.cell][place->second.index];
        const Entity entity = member.entity;
        place->second.moved = false;
        if (entity.alive()) {
            member.position = entity.position();
            if (CellOf(member.position) == place->second.cell) continue;
        }
        Remove(id);
        if (entity.alive()) File(entity);
    }
    moved_.clear();

    std::vector<Entity> found;
    const auto search = [&](const std::vector<Member>& members) {
        for (const Member& member : members) {
            // A suspended chunk goes without callbacks, so a member may be dead.
            if (glm::distance(member.position, centre) <= radius && member.entity.alive())
                found.push_back(member.entity);
        }
    };
    const glm::ivec2 low(Coordinate(centre.x - radius), Coordinate(centre.z - radius));
    const glm::ivec2 high(Coordinate(centre.x + radius), Coordinate(centre.z + radius));
    if (std::cmp_greater(std::int64_t{high.x - low.x + 1} * (high.y - low.y + 1), cells_.size())) {
        for (const auto& cell : cells_) search(cell.second);
    } else {
        for (std::int32_t x = low.x; x <= high.x; ++x) {
            for (std::int32_t z = low.y; z <= high.y; ++z) {
                if (const auto cell = cells_.find(CellAt(x, z)); cell != cells_.end()) search(cell->second);
            }
        }
    }
    std::ranges::sort(found, &Entity::Precedes);
    return found;
}

std::int32_t EntityGrid::Coordinate(float metres) const {
    constexpr float kFurthest = 1e9F;
    return std::isnan(metres)
               ? 0
               : static_cast<std::int32_t>(std::clamp(std::floor(metres / cell_size_), -kFurthest, kFurthest));
}

EntityGrid::Cell EntityGrid::CellOf(vec3 position) const {
    return CellAt(Coordinate(position.x), Coordinate(position.z));
}

void EntityGrid::Remove(std::int64_t id) {
    const auto place = places_.find(id);
    if (place == places_.end()) return;
    std::vector<Member>& members = cells_[place->second.cell];
    places_[members.back().id].index = place->second.index;
    members[place->second.index] = members.back();
    members.pop_back();
    if (members.empty()) cells_.erase(place->second.cell);
    places_.erase(place);
}

void EntityGrid::File(Entity entity) {
    const vec3 position = entity.position();
    const Cell cell = CellOf(position);
    std::vector<Member>& members = cells_[cell];
    places_[entity.id()] = {cell, members.size()};
    members.push_back({entity, entity.id(), position});
}

}  // namespace tickwork::ai
