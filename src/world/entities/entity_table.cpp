#include "world/entities/entity_table.h"

#include <algorithm>

#include "tickwork/base/platform/compiler.h"

namespace tickwork::detail {

EntityTable::EntityTable() {
    records.Add({.flags = EntityRecord::kPresent | EntityRecord::kAlive | EntityRecord::kOn | EntityRecord::kActive});
    transforms.Add({});
    slots.Add({.generation = 1, .row = kWorldRow});
}

Row EntityTable::Add(std::int64_t id, std::uint32_t generation, std::uint32_t slot) {
    if (slot == 0 && free_slot != 0) {
        slot = std::exchange(free_slot, slots[free_slot].row);
        platform::Prefetch(&slots[free_slot]);
    } else if (slot == 0) {
        slot = slots.size();
        slots.Add({});
    }
    const Row row = records.size();
    slots.Edit(slot) = {generation, row};

    EntityRecord record{
        .slot = slot, .first_link = links.size(), .flags = EntityRecord::kPresent | EntityRecord::kAlive};
    if (id == 0) {
        while (IsSetAside(next_id)) ++next_id;
        record.stamp = next_id++;
    } else {
        record.stamp = next_id;
        record.Set(EntityRecord::kExplicitId, true);
        slot_by_id.Set(id, slot);
        id_by_slot.Set(slot, id);
    }
    records.Add(record);
    transforms.Add({});
    return row;
}

void EntityTable::Release(Row row) {
    EntityRecord& record = records.Edit(row);
    assert(row != kWorldRow && record.Is(EntityRecord::kPresent) && record.first_child == kNoRow);
    Detach(row);
    if (record.Is(EntityRecord::kExplicitId)) {
        slot_by_id.Erase(IdOf(row));
        id_by_slot.Erase(record.slot);
    }
    slots.Edit(record.slot) = {.generation = 0, .row = std::exchange(free_slot, record.slot)};
    stale_links += std::exchange(record.link_count, 0);
    record.flags = 0;
    ++released_rows;
}

void EntityTable::Reserve(std::int64_t id) {
    if (!IsSetAside(id)) slot_by_id.Set(id, 0);
}

void EntityTable::Unreserve(std::int64_t id) {
    if (const std::uint32_t* slot = slot_by_id.Find(id); slot != nullptr && *slot == 0) slot_by_id.Erase(id);
}

std::int64_t EntityTable::IdOf(Row row) const {
    const EntityRecord& record = records[row];
    return record.Is(EntityRecord::kExplicitId) ? *id_by_slot.Find(record.slot) : record.stamp;
}

Row EntityTable::FindId(std::int64_t id) const {
    if (id <= 0) return kNoRow;
    if (const std::uint32_t* slot = slot_by_id.Find(id)) return slots[*slot].row;
    const EntityRecord* last = std::ranges::upper_bound(records, id, {}, &EntityRecord::stamp) - 1;
    const bool match = last->stamp == id && last->Is(EntityRecord::kPresent) && !last->Is(EntityRecord::kExplicitId);
    return match ? static_cast<Row>(last - records.begin()) : kNoRow;
}

/// Three searches take turns: back from the last child, and both ways along the rows. Where children are many they lie
/// close together, so n of them in any order take O(n log n) steps.
Row EntityTable::SiblingBefore(Row child, Row parent) const {
    Row listed = records[records[parent].first_child].previous_sibling;
    for (Row distance = 1; listed > child; ++distance, listed = records[listed].previous_sibling) {
        // There is a sibling on either side, so neither search leaves the table.
        if (records[child - distance].parent == parent) return child - distance;
        if (records[child + distance].parent == parent) return records[child + distance].previous_sibling;
    }
    return listed;
}

void EntityTable::Attach(Row child, Row parent) {
    assert(records[child].parent == kNoRow && (child != parent || child == kNoRow));
    if (parent == kNoRow) return;
    EntityRecord& record = records.Edit(child);
    record.parent = parent;
    const Row first = records[parent].first_child;
    if (first == kNoRow || child < first) {
        record.next_sibling = first;
        record.previous_sibling = first == kNoRow ? child : std::exchange(records.Edit(first).previous_sibling, child);
        records.Edit(parent).first_child = child;
        return;
    }
    const Row before = SiblingBefore(child, parent);
    record.previous_sibling = before;
    record.next_sibling = std::exchange(records.Edit(before).next_sibling, child);
    records.Edit(record.next_sibling == kNoRow ? first : record.next_sibling).previous_sibling = child;
}

void EntityTable::Detach(Row child) {
    if (records[child].parent == kNoRow) return;
    EntityRecord& record = records.Edit(child);
    const Row first = records[record.parent].first_child;
    records.Edit(record.next_sibling == kNoRow ? first : record.next_sibling).previous_sibling =
        record.previous_sibling;
    (first == child ? records.Edit(record.parent).first_child : records.Edit(record.previous_sibling).next_sibling) =
        record.next_sibling;
    record.parent = record.next_sibling = record.previous_sibling = kNoRow;
}

Row EntityTable::NextDown(Row row, Row root) const {
    if (records[row].first_child != kNoRow) return records[row].first_child;
    while (row != root && records[row].next_sibling == kNoRow) row = records[row].parent;
    return row == root ? kNoRow : records[row].next_sibling;
}

Row EntityTable::NextUp(Row row, Row root) const {
    if (row == root) return kNoRow;
    return records[row].next_sibling == kNoRow ? records[row].parent : FirstLeaf(records[row].next_sibling);
}

Row EntityTable::FirstLeaf(Row root) const {
    while (records[root].first_child != kNoRow) root = records[root].first_child;
    return root;
}

void EntityTable::Link(Row row, std::size_t position, Address component) {
    EntityRecord& record = records.Edit(row);
    assert(position <= record.link_count);
    if (record.first_link + record.link_count != links.size()) {
        const std::uint32_t old = std::exchange(record.first_link, links.size());
        for (std::uint32_t i = 0; i < record.link_count; ++i) links.Add(links[old + i]);
        stale_links += record.link_count;
    }
    links.Add(component);
    if (position == record.link_count++) return;
    const std::span<Address> later = links.EditFrom(record.first_link + static_cast<std::uint32_t>(position));
    std::rotate(later.begin(), later.end() - 1, later.end());
}

void EntityTable::Unlink(Row row, Address component) {
    EntityRecord& record = records.Edit(row);
    const std::span<Address> own = links.Edit(store::Run{record.first_link, record.first_link + record.link_count});
    assert(std::ranges::count(own, component) == 1);
    std::shift_left(std::ranges::find(own, component), own.end(), 1);
    --record.link_count;
    ++stale_links;
}

std::size_t EntityTable::PositionOf(Row row, Address component) const {
    const std::span<const Address> own = ComponentsOf(row);
    return static_cast<std::size_t>(std::ranges::find(own, component) - own.begin());
}

}  // namespace tickwork::detail
