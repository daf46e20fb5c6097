#pragma once

#include "world/rewind/pool_versions.h"

namespace tickwork::detail {

/// All that is in the store, as it was.
struct StoreVersion {
    struct List {
        store::Version entries;
        store::Version latecomers;
    };

    EntityCounters counters;
    store::Version records;
    store::Version transforms;
    store::Version slots;
    store::Version links;
    store::MapVersion slot_by_id;
    store::MapVersion id_by_slot;
    store::Version labels;
    std::array<List, kListCount> lists;
    store::Heap::Version heap;
    Agenda::Version agenda;
    PoolsVersion pools;
};

struct SnapshotData {
    std::optional<Project> project;
    std::optional<KeyTable> keys;
    State state;
    StoreVersion store;
    std::vector<std::unique_ptr<SystemSnapshot>> systems;
};

/// For WorldOptions::check_writes: reports a write since the last check, snapshot or restore that was not marked.
void CheckWrites(Runtime& runtime);

/// The components from a row on whose type is `wanted`, in running order. It takes no longer for there being others.
void ListInRunningOrder(const Runtime& runtime, Row first, bool (*wanted)(const ComponentType& type),
                        std::vector<Address>& found);

}  // namespace tickwork::detail
