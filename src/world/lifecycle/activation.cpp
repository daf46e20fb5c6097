#include "world/lifecycle/activation.h"

#include "world/schedule/dispatch.h"

namespace tickwork {
namespace detail {
namespace {

void RefreshComponent(Runtime& runtime, Address address) {
    Header& header = runtime.pools.Edit(address);
    const bool active = header.Is(Header::kAlive | Header::kEnabled) && !header.Is(Header::kWaiting) &&
                        runtime.entities.records[header.row].Is(EntityRecord::kActive);
    header.Set(Header::kActive, active);
    if (active) Reenlist(runtime, address);
}

bool ShouldBeActive(const EntityTable& table, Row row) {
    const EntityRecord& record = table.records[row];
    return record.Is(EntityRecord::kOn) && !record.Is(EntityRecord::kDormant) &&
           table.records[record.parent].Is(EntityRecord::kActive);
}

void SyncEntity(Runtime& runtime, Row row) {
    const EntityRecord& record = runtime.entities.records[row];
    if (record.Is(EntityRecord::kAlive) && !record.Is(EntityRecord::kActive)) CloseForSystems(runtime, row);
    for (const Address address : Worklist(runtime, runtime.entities.ComponentsOf(row)))
        SyncActivation(runtime, address);
}

}  // namespace

void SyncActivation(Runtime& runtime, Address address) {
    const Header& header = runtime.pools[address];
    const bool active = header.Is(Header::kActive);
    if (!header.Is(Header::kAlive | Header::kReady) || active == header.Is(Header::kOpen)) return;
    runtime.pools.Edit(address).Set(Header::kOpen, active);
    Call(runtime, address, active ? Callback::Activate : Callback::Deactivate);
}

void StopWaiting(Runtime& runtime, Address address) {
    runtime.pools.Edit(address).Set(Header::kWaiting, false);
    RefreshComponent(runtime, address);
}

void SetEnabled(Runtime& runtime, Address address, bool enabled) {
    runtime.pools.Edit(address).Set(Header::kEnabled, enabled);
    RefreshComponent(runtime, address);
    SyncActivation(runtime, address);
}

bool RefreshActive(Runtime& runtime, Row root) {
    EntityTable& table = runtime.entities;
    if (ShouldBeActive(table, root) == table.records[root].Is(EntityRecord::kActive)) return false;
    for (Row row = root; row != kNoRow; row = table.NextDown(row, root)) {
        table.records.Edit(row).Set(EntityRecord::kActive, ShouldBeActive(table, row));
        for (const Address address : table.ComponentsOf(row)) RefreshComponent(runtime, address);
    }
    return true;
}

void AnnounceActive(Runtime& runtime, Row root) {
    const EntityTable& table = runtime.entities;
    Worklist rows(runtime);
    if (table.records[root].Is(EntityRecord::kActive)) {
        for (Row row = root; row != kNoRow; row = table.NextDown(row, root)) rows.Add(row);
    } else {
        for (Row row = table.FirstLeaf(root); row != kNoRow; row = table.NextUp(row, root)) rows.Add(row);
    }
    for (const Row row : rows) SyncEntity(runtime, row);
}

void CloseForSystems(Runtime& runtime, Row row) {
    if (!runtime.entities.records[row].Is(EntityRecord::kWatched)) return;
    for (const auto& system : runtime.systems) system->Deactivating(runtime.EntityAt(row));
}

}  // namespace detail

bool Entity::active() const { return detail::Located(handle_).record().Is(detail::EntityRecord::kActive); }

void Entity::SetActive(bool active) const {
    const detail::Located self(handle_);
    const detail::ChainStep step(*self.runtime, "SetActive", self.row);
    if (!self.record().Is(detail::EntityRecord::kAlive)) return;
    self.EditRecord().Set(detail::EntityRecord::kOn, active);
    if (RefreshActive(*self.runtime, self.row)) AnnounceActive(*self.runtime, self.row);
}

}  // namespace tickwork
