#include "world/rewind/change_finder.h"

#include <algorithm>

namespace tickwork::detail {
namespace {

bool IsThere(const EntityTable& table, Row row) {
    return row != kWorldRow && row < table.records.size() &&
           (table.records[row].flags & (EntityRecord::kPresent | EntityRecord::kDormant)) == EntityRecord::kPresent;
}

std::uint32_t GenerationOfParent(const EntityTable& table, Row row) {
    return table.slots[table.records[table.records[row].parent].slot].generation;
}

}  // namespace

void ChangeFinder::Begin(Runtime& runtime, const store::Runs& rows) {
    const EntityTable& table = runtime.entities;
    formers_.clear();
    if (former_by_slot_.size() < table.slots.size()) former_by_slot_.resize(table.slots.size());
    store::ForEachIndex(rows, [&](Row row) {
        if (!IsThere(table, row)) return;
        former_by_slot_[table.records[row].slot] = static_cast<std::uint32_t>(formers_.size());
        formers_.push_back({Entity(runtime.HandleOf(row)), GenerationOfParent(table, row), table.transforms[row]});
    });
}

const EntityChanges& ChangeFinder::End(Runtime& runtime, const store::Runs& rows) {
    const EntityTable& table = runtime.entities;
    for (std::vector<Entity>* list : {&changes_.added, &changes_.removed, &changes_.moved}) list->clear();
    moved_.clear();
    store::ForEachIndex(rows, [&](Row row) {
        if (!IsThere(table, row)) return;
        const Entity entity(runtime.HandleOf(row));
        const std::uint32_t slot = entity.handle().slot;
        const std::size_t index = slot < former_by_slot_.size() ? former_by_slot_[slot] : formers_.size();
        if (index >= formers_.size() || formers_[index].entity != entity) return changes_.added.push_back(entity);
        Former& former = formers_[index];
        if (former.local != table.transforms[row] || former.parent != GenerationOfParent(table, row))
            moved_.push_back(row);
        former.entity = Entity();
    });
    for (const Former& former : formers_) {
        if (former.entity != Entity()) changes_.removed.push_back(former.entity);
    }
    AddDescendants(runtime);
    for (const Row row : moved_) changes_.moved.emplace_back(runtime.HandleOf(row));
    return changes_;
}

/// All of them if the host is listening, and otherwise only where a system watches some.
void ChangeFinder::AddDescendants(Runtime& runtime) {
    const EntityTable& table = runtime.entities;
    const std::size_t roots = moved_.size();
    const auto is_root = [&](Row row) { return std::binary_search(moved_.data(), moved_.data() + roots, row); };
    const auto is_added = [&](Row row) {
        return std::ranges::binary_search(changes_.added, row, {},
                                          [&](Entity entity) { return table.slots[entity.handle().slot].row; });
    };
    for (std::size_t i = 0; i < moved_.size(); ++i) {
        const EntityRecord& record = table.records[moved_[i]];
        if (runtime.restored_listeners.empty() && !record.Is(EntityRecord::kWatchedBelow)) continue;
        // What stayed but hangs below a new entity has another parent, and so is a root here itself.
        for (Row child = record.first_child; child != kNoRow; child = table.records[child].next_sibling) {
            if (IsThere(table, child) && !is_root(child) && !is_added(child)) moved_.push_back(child);
        }
    }
    if (moved_.size() > roots) std::ranges::sort(moved_);
}

}  // namespace tickwork::detail
