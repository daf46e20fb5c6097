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
    const Slot slot = entity.handle().slot;
    if (slot >= members_.size()) members_.resize(slot + 1);
    Remove(slot);
    File(entity);
}

void EntityGrid::Moved(Entity entity) {
    const Slot slot = entity.handle().slot;
    if (slot < members_.size() && members_[slot].entity == entity && !std::exchange(members_[slot].moved, true))
        moved_.push_back(slot);
}

std::vector<Entity> EntityGrid::Within(vec3 centre, float radius) {
    for (const Slot slot : moved_) {
        Member& member = members_[slot];
        const Entity entity = member.entity;
        member.moved = false;
        if (!entity.alive()) continue;
        member.position = entity.position();
        if (CellOf(member.position) == member.cell) continue;
        Remove(slot);
        File(entity);
    }
    moved_.clear();

    std::vector<Entity> found;
    const auto search = [&](const std::vector<Slot>& slots) {
        for (const Slot slot : slots) {
            const Member& member = members_[slot];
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

void EntityGrid::Remove(Slot slot) {
    if (slot >= members_.size() || std::exchange(members_[slot].entity, {}) == Entity()) return;
    const Member& member = members_[slot];
    std::vector<Slot>& slots = cells_[member.cell];
    members_[slots.back()].index = member.index;
    slots[member.index] = slots.back();
    slots.pop_back();
    if (slots.empty()) cells_.erase(member.cell);
}

void EntityGrid::File(Entity entity) {
    Member& member = members_[entity.handle().slot];
    member.entity = entity;
    member.position = entity.position();
    member.cell = CellOf(member.position);
    std::vector<Slot>& slots = cells_[member.cell];
    member.index = slots.size();
    slots.push_back(entity.handle().slot);
}

}  // namespace tickwork::ai
