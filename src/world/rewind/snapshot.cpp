#include "world/rewind/snapshot.h"

#include <atomic>
#include <ranges>

#include <fmt/core.h>

#include "world/components/objects.h"
#include "world/entities/hierarchy.h"
#include "world/rewind/marking.h"
#include "world/schedule/dispatch.h"

namespace tickwork {
namespace detail {
namespace {

void CommitStore(Runtime& runtime, StoreVersion& into) {
    EntityTable& table = runtime.entities;
    into.counters = table;  // NOLINT(cppcoreguidelines-slicing): the counters are the part to copy
    into.records = table.records.Commit();
    into.transforms = table.transforms.Commit();
    into.slots = table.slots.Commit();
    into.links = table.links.Commit();
    table.slot_by_id.Commit(into.slot_by_id);
    table.id_by_slot.Commit(into.id_by_slot);
    into.labels = runtime.catalog.Commit();
    for (std::size_t i = 0; i < kListCount; ++i) {
        into.lists[i].entries = runtime.lists[i].entries.Commit();
        into.lists[i].latecomers = runtime.lists[i].latecomers.Commit();
    }
    runtime.heap.Commit(into.heap);
    runtime.agenda.Commit(into.agenda);
    CommitPools(runtime, into.pools);
}

/// Reports each that it finds, and marks it, so that the snapshots from now on are right.
void ReportUnmarked(Runtime& runtime) {
    constexpr std::string_view kAdvice =
        "was changed without the world's knowledge, so a restore would miss it; keep a Ref or an Entity "
        "from one frame to the next, and no pointer or reference";
    constexpr int kMostReports = 10;
    EntityTable& table = runtime.entities;
    for (int i = 0; i < kMostReports; ++i) {
        if (const std::optional<Address> address = FindUnmarkedComponent(runtime)) {
            ReportError(Self(&runtime, *address), {fmt::format("{} {}", runtime.pools.TypeOf(*address).name, kAdvice)});
            runtime.pools.MarkCell(*address);
            static_cast<void>(runtime.pools.Edit(*address));
        } else if (const std::optional<Row> row = table.transforms.FindUnmarked()) {
            ReportError(runtime,
                        {.message = fmt::format("a transform {}", kAdvice),
                         .notes = {fmt::format("in entity {} (id {})", PathOf(runtime, *row), table.IdOf(*row))}});
            static_cast<void>(table.transforms.Edit(*row));
        } else {
            break;
        }
    }
    // These can be written only through references that the runtime itself holds too long.
    const bool lists_are_sound = std::ranges::none_of(
        runtime.lists, [](CallList& list) { return list.entries.FindUnmarked() || list.latecomers.FindUnmarked(); });
    if (table.records.FindUnmarked() || table.slots.FindUnmarked() || table.links.FindUnmarked() ||
        runtime.heap.FindUnmarked() || !lists_are_sound)
        ReportError(runtime, {"the world's own tables were changed without a mark, which is a fault in Tickwork"});
}

void ReportUnmarkedScripts(Runtime& runtime) {
    if (runtime.language != nullptr && runtime.language->HasUnmarkedWrite())
        ReportError(runtime, {"a script's object was changed without a mark, which is a fault in Tickwork"});
}

}  // namespace

void CheckWrites(Runtime& runtime) {
    ReportUnmarkedScripts(runtime);
    SettleMarks(runtime);
    ReportUnmarked(runtime);
    StoreVersion unused;  // The journals keep it, to compare with next time.
    CommitStore(runtime, unused);
}

void ListInRunningOrder(const Runtime& runtime, Row first, bool (*wanted)(const ComponentType& type),
                        std::vector<Address>& found) {
    const auto runs_before = [&](Address a, Address b) { return RunsBefore(runtime, a, b); };
    found.clear();
    int unordered = -1;
    for (ClassId id = 0; id < runtime.pools.by_type.size(); ++id) {
        const Pool& pool = runtime.pools.by_type[id];
        if (pool.size == 0 || !wanted(runtime.pools.TypeOf(pool.At(0)))) continue;
        unordered += pool.sorted ? 1 : 2;
        // In a sorted pool the rows only rise, those of released cells too.
        const auto is_earlier = [&](std::uint32_t index) { return runtime.pools[pool.At(index)].row < first; };
        const auto indices = std::views::iota(0U, pool.size);
        for (auto index = pool.sorted ? std::ranges::partition_point(indices, is_earlier) : indices.begin();
             index != indices.end(); ++index) {
            if (runtime.pools[pool.At(*index)].Is(Header::kPresent) && !is_earlier(*index))
                found.push_back(pool.At(*index));
        }
    }
    if (unordered > 0) std::ranges::sort(found, runs_before);
}

}  // namespace detail

WorldSnapshot World::Snapshot() const {
    WorldSnapshot snapshot;
    Snapshot(snapshot);
    return snapshot;
}

void World::Snapshot(WorldSnapshot& into) const {
    const StandardFloatMode float_mode;
    detail::Runtime& runtime = *runtime_;
    runtime.RequireBetweenFrames("Snapshot");
    if (into.data_.use_count() != 1 || &into.data_->project->data() != &runtime.data()) {
        into.data_ = std::make_shared<detail::SnapshotData>();
        into.data_->project = runtime.project;
    }
    std::atomic_thread_fence(std::memory_order_acquire);  // The last other copy may have been read on another thread.
    detail::SnapshotData& data = *into.data_;

    if (runtime.options.check_writes) detail::ReportUnmarkedScripts(runtime);
    // The systems first, since one may bring its components' fields up to date as it does this.
    data.systems.resize(runtime.systems.size());
    for (std::size_t i = 0; i < data.systems.size(); ++i) runtime.systems[i]->Snapshot(data.systems[i]);

    SettleMarks(runtime);
    if (runtime.options.check_writes) detail::ReportUnmarked(runtime);
    detail::CommitStore(runtime, data.store);
    data.keys = runtime.keys;
    data.state = runtime;  // NOLINT(cppcoreguidelines-slicing): the State is the part to copy
}

}  // namespace tickwork
