#include "world/rewind/restore.h"

#include "base/fail.h"
#include "world/components/objects.h"
#include "world/rewind/field_codec.h"
#include "world/rewind/marking.h"
#include "world/rewind/snapshot.h"
#include "world/schedule/dispatch.h"

namespace tickwork {
namespace detail {
namespace {

const SnapshotData& DataOf(const WorldSnapshot& snapshot) {
    if (snapshot.data() == nullptr) Fail("this snapshot is empty: World::Snapshot has not filled it");
    return *snapshot.data();
}

RestoreScratch& ScratchOf(Runtime& runtime) {
    if (!runtime.restore_scratch) runtime.restore_scratch = std::make_unique<RestoreScratch>();
    return *runtime.restore_scratch;
}

void RestoreEntities(Runtime& runtime, const StoreVersion& version, const store::Runs& stale_records) {
    EntityTable& table = runtime.entities;
    runtime.catalog.BeginRestore(table, stale_records);
    static_cast<EntityCounters&>(table) = version.counters;
    table.records.Checkout(version.records);
    table.transforms.Checkout(version.transforms);
    table.slots.Restore(version.slots);
    table.links.Restore(version.links);
    table.slot_by_id.Restore(version.slot_by_id);
    table.id_by_slot.Restore(version.id_by_slot);
    runtime.catalog.EndRestore(table, stale_records, version.labels);
}

void RestoreSchedule(Runtime& runtime, const StoreVersion& version) {
    for (std::size_t i = 0; i < kListCount; ++i) {
        runtime.lists[i].entries.Restore(version.lists[i].entries);
        runtime.lists[i].latecomers.Restore(version.lists[i].latecomers);
    }
    runtime.heap.Restore(version.heap);
    runtime.agenda.Restore(version.agenda);
}

WorldOptions ForSnapshot(WorldOptions options) {
    options.start = Start::Nothing;
    return options;
}

}  // namespace

const EntityChanges& RestoreQuietly(Runtime& runtime, const WorldSnapshot& snapshot) {
    const SnapshotData& data = DataOf(snapshot);
    if (const std::string& origin = data.project->data().files.origin(); origin != runtime.data().files.origin())
        Fail("this is a snapshot of another project, '{}'", origin);
    RestoreScratch& scratch = ScratchOf(runtime);
    EntityTable& table = runtime.entities;
    const Scoped muted(runtime.muted, true);
    const bool has_other_code = &data.project->data() != &runtime.data();
    if (has_other_code) {
        scratch.changes.Begin(runtime, {{0, table.records.size()}});
        runtime.Reset(*data.project);
        runtime.StartSystems();
    }
    if (!runtime.keys.Extends(*data.keys)) {
        runtime.keys = *data.keys;
        runtime.InternPlanKeys();
    }

    const Scoped frozen(runtime.freeze, Freeze::Constructor);
    SettleMarks(runtime);
    scratch.pools.Begin(runtime, data.store.pools);

    const store::Runs& stale_records = table.records.Compare(data.store.records);
    scratch.rows = table.transforms.Compare(data.store.transforms);
    store::Unite(scratch.rows, stale_records, scratch.spare_runs);
    if (!has_other_code) scratch.changes.Begin(runtime, scratch.rows);
    RestoreEntities(runtime, data.store, stale_records);
    RestoreSchedule(runtime, data.store);
    static_cast<State&>(runtime) = data.state;
    ++runtime.layout;

    scratch.pools.End(runtime, data.store.pools);
    const EntityChanges& changes = scratch.changes.End(runtime, scratch.rows);
    const Restoration restoration(runtime, changes, scratch.pools.touched());
    for (std::size_t i = 0; i < runtime.systems.size(); ++i)
        runtime.systems[i]->Restore(data.systems[i].get(), restoration);
    runtime.random = data.state.random;  // Constructors may have drawn from it.
    return changes;
}

void RunRestoredPass(Runtime& runtime, Row first) {
    // Taken, since a callback may load a chunk, which has a pass of its own.
    std::vector<Address> addresses = std::move(ScratchOf(runtime).restored);
    ListInRunningOrder(
        runtime, first, [](const ComponentType& type) { return type.thunks[Index(Callback::Restored)] != nullptr; },
        addresses);
    for (const Address address : addresses) {
        if (runtime.pools[address].Is(Header::kCreated)) Call(runtime, address, Callback::Restored);
    }
    ScratchOf(runtime).restored = std::move(addresses);
}

void RebuildResources(Runtime& runtime) {
    const Scoped muted(runtime.muted, true);
    const Scoped random(runtime.random, runtime.random);
    std::vector<Address> addresses;
    ListInRunningOrder(
        runtime, kWorldRow,
        [](const ComponentType& type) { return !type.backend && type.thunks[Index(Callback::Restored)] != nullptr; },
        addresses);
    for (const Address address : addresses) {
        if (!runtime.pools[address].Is(Header::kCreated)) continue;
        const Value fields = SaveFields(runtime, address);
        Call(runtime, address, Callback::Restored);
        LoadFields(runtime, address, fields);
    }
}

void RestoreAfresh(World& world, const WorldSnapshot& snapshot) {
    Runtime& runtime = world.runtime();
    const BusyScope busy(runtime);
    runtime.Empty();
    DiscardWorldServices(runtime);
    RestoreQuietly(runtime, snapshot);
    RebuildResources(runtime);
}

void RollBack(World& world, const WorldSnapshot& snapshot) {
    Runtime& runtime = world.runtime();
    runtime.RequireBetweenFrames("Rolling back");
    const BusyScope busy(runtime);
    TellListeners(runtime, runtime.restored_listeners, RestoreQuietly(runtime, snapshot));
    RebuildResources(runtime);
}

void LookInto(const WorldSnapshot& snapshot, const std::function<void(const World&)>& look) {
    Twin twin(*DataOf(snapshot).project);
    {
        const BusyScope busy(twin->runtime());
        RestoreQuietly(twin->runtime(), snapshot);
    }
    look(*twin);
}

}  // namespace detail

World::World(const WorldSnapshot& snapshot, WorldOptions options)
    : World(*detail::DataOf(snapshot).project, detail::ForSnapshot(std::move(options))) {
    Restore(snapshot);
}

void World::Restore(const WorldSnapshot& snapshot) {
    detail::Runtime& runtime = *runtime_;
    runtime.RequireBetweenFrames("Restore");
    if (runtime.options.check_writes) CheckWrites(runtime);
    const detail::BusyScope busy(runtime);
    TellListeners(runtime, runtime.restored_listeners, RestoreQuietly(runtime, snapshot));
    RunRestoredPass(runtime);
}

std::unique_ptr<World> World::Clone() const {
    WorldOptions same = options();
    same.profiler = nullptr;
    return Clone(std::move(same));
}

std::unique_ptr<World> World::Clone(WorldOptions options) const {
    const bool has_own_slots = !options.save_folder.empty() && options.save_folder != this->options().save_folder;
    if (!has_own_slots) options.save_folder = this->options().save_folder;
    options.provided.Inherit(this->options().provided);
    auto clone = std::make_unique<World>(Snapshot(), std::move(options));
    clone->runtime_->shares_slots = !has_own_slots;
    return clone;
}

}  // namespace tickwork
