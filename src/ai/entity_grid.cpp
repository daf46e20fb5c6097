#include "ai/entity_grid.h"

namespace tickwork::ai {

void EntityGrid::Add(Entity entity) {
    Watch(entity);
    const Slot slot = entity.handle().slot;
    if (slot >= members_.size()) members_.resize(slot + 1);
    Remove(slot);
    File(entity);
}

void EntityGrid::Moved(Entity entity) {
    const Slot slot = entity.handle().slot;
    if (Has(entity) && !std::exchange(members_[slot].moved, true)) moved_.push_back(slot);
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
    cells_.ForEachCandidate(CellOf(centre - radius), CellOf(centre + radius), [&](Slot slot) {
        const Member& member = members_[slot];
        // A suspended chunk goes without callbacks, so a member may be dead.
        if (glm::distance(member.position, centre) <= radius && member.entity.alive()) found.push_back(member.entity);
    });
    std::ranges::sort(found, &Entity::Precedes);
    return found;
}

void EntityGrid::Remove(Slot slot) {
    if (slot >= members_.size() || std::exchange(members_[slot].entity, {}) == Entity()) return;
    const Member& member = members_[slot];
    if (const Slot* shifted = cells_.Remove(member.cell, member.index)) members_[*shifted].index = member.index;
}

void EntityGrid::File(Entity entity) {
    Member& member = members_[entity.handle().slot];
    member.entity = entity;
    member.position = entity.position();
    member.cell = CellOf(member.position);
    member.index = cells_.Add(member.cell, entity.handle().slot);
}

}  // namespace tickwork::ai
