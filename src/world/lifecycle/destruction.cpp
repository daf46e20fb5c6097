#include "world/lifecycle/destruction.h"

#include "tickwork/base/platform/compiler.h"
#include "world/components/objects.h"
#include "world/lifecycle/activation.h"
#include "world/schedule/dispatch.h"
#include "world/schedule/hooks.h"

namespace tickwork::detail {
namespace {

void Kill(Runtime& runtime, Address address) {
    Header& header = runtime.pools.Edit(address);
    if (header.Is(Header::kHasHooks)) CancelHooks(runtime, address);
    header.Set(Header::kAlive | Header::kActive | Header::kHasHooks, false);
}

void KillSubtree(Runtime& runtime, Row root) {
    EntityTable& table = runtime.entities;
    for (Row row = root; row != kNoRow; row = table.NextDown(row, root)) {
        table.records.Edit(row).Set(EntityRecord::kAlive, false);
        bool quiet = true;
        for (const Address address : table.ComponentsOf(row)) {
            Kill(runtime, address);
            quiet = quiet && runtime.pools.PageOf(address).ends_quietly;
        }
        table.records.Edit(row).Set(EntityRecord::kQuiet, quiet);
    }
}

/// Clears the bit that says the callback is owed, and calls it if it was.
void CallOnce(Runtime& runtime, Address address, std::uint64_t owed, Callback callback) {
    Header& header = runtime.pools.Edit(address);
    if (!header.Is(owed)) return;
    header.Set(owed, false);
    Call(runtime, address, callback);
}

// Nothing can be added to a destroyed entity, but its callbacks can make the table of links move.
Address ComponentAt(const Runtime& runtime, Row row, std::size_t position) {
    return runtime.entities.ComponentsOf(row)[position];
}

std::size_t CountServices(const Runtime& runtime, Row row) {
    const std::span<const Address> all = runtime.entities.ComponentsOf(row);
    const auto is_service = [&](Address address) { return runtime.pools.TypeOf(address).role != Role::Component; };
    return static_cast<std::size_t>(std::ranges::find_if_not(all, is_service) - all.begin());
}

void SayFarewell(Runtime& runtime, Row row) {
    const std::size_t count = runtime.entities.records[row].link_count;
    const std::size_t services = CountServices(runtime, row);
    for (std::size_t i = services; i < count; ++i)
        CallOnce(runtime, ComponentAt(runtime, row, i), Header::kOpen, Callback::Deactivate);
    for (std::size_t i = services; i < count; ++i)
        CallOnce(runtime, ComponentAt(runtime, row, i), Header::kCreated, Callback::Destroy);
    for (std::size_t i = services; i > 0; --i)
        CallOnce(runtime, ComponentAt(runtime, row, i - 1), Header::kCreated, Callback::Destroy);
}

/// The entity class, the components in order, then the services with dependents first.
template <class Visit>
void InReleaseOrder(Runtime& runtime, Row row, Visit visit) {
    const std::span<const Address> all = runtime.entities.ComponentsOf(row);
    const std::size_t services = CountServices(runtime, row);
    const bool has_class = all.size() > services && runtime.pools[all.back()].key == kClassKey;
    if (has_class) visit(all.back());
    for (std::size_t i = services; i < all.size() - (has_class ? 1 : 0); ++i) visit(all[i]);
    for (std::size_t i = services; i > 0; --i) visit(all[i - 1]);
}

void Finish(Runtime& runtime, Row root) {
    EntityTable& table = runtime.entities;
    const Row parent = table.records[root].parent;
    if (parent != kNoRow && !table.records[root].Is(EntityRecord::kDormant)) {
        TellOf(runtime, parent, Callback::ChildRemoved, runtime.EntityAt(root));
    }
    // The dead cannot be reparented, so this subtree keeps its shape.
    for (Row row = table.FirstLeaf(root); row != kNoRow; row = table.NextUp(row, root)) {
        if (table.records[row].Is(EntityRecord::kFinished)) continue;
        CloseForSystems(runtime, row);
        if (!table.records[row].Is(EntityRecord::kQuiet)) SayFarewell(runtime, row);
        table.records.Edit(row).Set(EntityRecord::kFinished, true);
        if (!table.records[row].Is(EntityRecord::kDormant)) Broadcast(runtime, Callback::EntityDestroyed, row);
    }
}

void ReleaseComponents(Runtime& runtime, Row row, bool with_destructors) {
    if (runtime.entities.records[row].Is(EntityRecord::kQuiet)) {
        for (const Address address : runtime.entities.ComponentsOf(row)) {
            runtime.pools.Edit(address).bits = 0;
            runtime.pools.MarkCell(address);
        }
        runtime.pools.released += runtime.entities.records[row].link_count;
        return;
    }
    InReleaseOrder(runtime, row, [&](Address address) {
        if (with_destructors) Finalize(runtime, address);
        Release(runtime, address);
    });
}

void ReleaseSubtree(Runtime& runtime, Row root, bool with_destructors) {
    EntityTable& table = runtime.entities;
    for (Row row = table.FirstLeaf(root); row != kNoRow;) {
        const Row next = table.NextUp(row, root);
        ReleaseComponents(runtime, row, with_destructors);
        runtime.catalog.Unfile(table, row);
        table.Release(row);
        row = next;
    }
}

Row RowOf(const Runtime& runtime, const DestroyRequest& request) {
    return runtime.entities.slots[request.target.slot].row;
}

/// Entities die in no order, so each request would otherwise wait for memory four times over.
void FetchAhead(const Runtime& runtime, std::size_t index) {
    constexpr std::size_t kStride = 6;
    if (index + (4 * kStride) >= runtime.destroy_queue.size()) return;
    const EntityTable& table = runtime.entities;
    const DestroyRequest* now = &runtime.destroy_queue[index];
    platform::Prefetch(&table.slots[now[4 * kStride].target.slot]);
    const EntityRecord& record = table.records[RowOf(runtime, now[3 * kStride])];
    platform::Prefetch(&record.stamp);
    platform::Prefetch(&record.previous_sibling);
    platform::Prefetch(table.ComponentsOf(RowOf(runtime, now[2 * kStride])).data());
    for (const Address address : table.ComponentsOf(RowOf(runtime, now[kStride])))
        platform::Prefetch(&runtime.pools[address]);
}

}  // namespace

void DestroyEntity(Runtime& runtime, Row root) {
    if (!runtime.entities.records[root].Is(EntityRecord::kAlive)) return;
    KillSubtree(runtime, root);
    runtime.destroy_queue.push_back({{runtime.entities.records[root].slot, 0}, true});
}

void RemoveComponent(Runtime& runtime, Address address) {
    if (!runtime.pools[address].Is(Header::kAlive)) return;
    Kill(runtime, address);
    runtime.destroy_queue.push_back({runtime.OwnerOf(address), false});
}

void DestroyRoots(Runtime& runtime, const std::vector<Row>& rows) {
    for (const Row row : rows) {
        Row above = runtime.entities.records[row].parent;
        while (above != kNoRow && !std::ranges::binary_search(rows, above))
            above = runtime.entities.records[above].parent;
        if (above == kNoRow) DestroyEntity(runtime, row);
    }
}

void DestroyEverything(Runtime& runtime) {
    for (Row row = 1; row < runtime.entities.records.size(); ++row) {
        if (runtime.entities.records[row].parent == kNoRow) DestroyEntity(runtime, row);
    }
    runtime.loaded_chunks.clear();
}

void RunDestruction(Runtime& runtime) {
    if (runtime.destroy_queue.empty()) return;
    const ProfiledSpan span(runtime, "Destruction");
    const std::int64_t population = runtime.entities.records.size() - runtime.entities.released_rows;
    const Scoped limit(runtime.chain.creations_left,
                       std::optional(Chain::kMostCreations + (Chain::kCreationsEach * population)));
    for (std::size_t i = 0; i < runtime.destroy_queue.size(); ++i) {
        FetchAhead(runtime, i);
        const DestroyRequest request = runtime.destroy_queue[i];
        if (request.whole_entity) {
            Finish(runtime, RowOf(runtime, request));
        } else {
            const Address address = runtime.Find(request.target);
            CallOnce(runtime, address, Header::kOpen, Callback::Deactivate);
            CallOnce(runtime, address, Header::kCreated, Callback::Destroy);
        }
    }

    // A request can only come before one for its entity or an ancestor, so nothing here is released twice.
    const Scoped frozen(runtime.freeze, Freeze::Constructor);
    for (std::size_t i = 0; i < runtime.destroy_queue.size(); ++i) {
        FetchAhead(runtime, i);
        const DestroyRequest request = runtime.destroy_queue[i];
        if (request.whole_entity) {
            ReleaseSubtree(runtime, RowOf(runtime, request), true);
        } else {
            const Address address = runtime.Find(request.target);
            Finalize(runtime, address);
            runtime.entities.Unlink(RowOf(runtime, request), address);
            Release(runtime, address);
        }
    }
    runtime.destroy_queue.clear();
}

void Evict(Runtime& runtime, Row root) {
    const Scoped frozen(runtime.freeze, Freeze::Constructor);
    KillSubtree(runtime, root);
    ReleaseSubtree(runtime, root, false);
    std::erase_if(runtime.destroy_queue, [&](const DestroyRequest& request) {
        return runtime.entities.slots[request.target.slot].generation == 0;
    });
}

void DestroyServices(Runtime& runtime) {
    for (const Address address : runtime.entities.ComponentsOf(kWorldRow)) Kill(runtime, address);
    SayFarewell(runtime, kWorldRow);
    const Scoped frozen(runtime.freeze, Freeze::Constructor);
    ReleaseComponents(runtime, kWorldRow, true);
    runtime.entities.records.Edit(kWorldRow).link_count = 0;
    DiscardWorldServices(runtime);
}

}  // namespace tickwork::detail
