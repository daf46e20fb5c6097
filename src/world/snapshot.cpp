// Snapshots in memory. Tables and plain pools are copied as bytes; other objects go through their field descriptions.

#include "world/snapshot.h"

#include "base/fail.h"
#include "world/dispatch.h"
#include "world/objects.h"

namespace tickwork {
namespace detail {

struct SnapshotData {
    struct PoolCopy {
        Pool pool;
        /// By page. They seldom change, so snapshots share those that have not.
        std::vector<std::shared_ptr<const std::vector<Header>>> headers;
        std::vector<std::byte> cells;  ///< Of a plain type.
    };

    const Runtime* runtime = nullptr;
    std::optional<Project> project;
    std::uint64_t page_epoch = 0;
    State state;
    std::shared_ptr<Catalog::Directory> directory;
    std::vector<const ComponentType*> page_types;
    std::vector<PoolCopy> pools;
    std::uint32_t total = 0;
    std::uint32_t released = 0;
    std::vector<std::pair<Address, Value>> objects;  ///< Those that are not plain, in running order.
    std::vector<Value> systems;
};

namespace {

void CopyPool(Runtime& runtime, ClassId id, SnapshotData::PoolCopy& copy) {
    const Pool& pool = runtime.pools.by_type[id];
    const std::size_t stride =
        runtime.type_links[id].plain && pool.size > 0 ? runtime.pools.PageOf(pool.At(0)).stride : 0;
    copy.pool = pool;
    copy.headers.resize(pool.pages_in_use());
    copy.cells.resize(pool.size * stride);
    for (std::uint32_t nth = 0; nth < pool.pages_in_use(); ++nth) {
        Page& page = runtime.pools.pages[pool.pages[nth]];
        const std::size_t first = std::size_t{nth} * kPageSize;
        auto& headers = copy.headers[nth];
        headers = std::exchange(page.edited, false) ? nullptr : page.copy.lock();
        if (!headers) {
            page.copy = headers =
                std::make_shared<const std::vector<Header>>(page.headers.get(), page.headers.get() + pool.CountOn(nth));
        }
        std::copy_n(page.cells, pool.CountOn(nth) * stride, copy.cells.data() + (first * stride));
    }
}

void RestorePool(Runtime& runtime, const ComponentType& type, const SnapshotData::PoolCopy& copy) {
    Pool& pool = runtime.pools.by_type[type.id];
    pool.size = copy.pool.size;
    pool.last_row = copy.pool.last_row;
    pool.sorted = copy.pool.sorted;
    const std::size_t stride = runtime.LinksOf(type).plain ? type.size : 0;
    for (std::uint32_t nth = 0; nth < pool.pages_in_use(); ++nth) {
        runtime.pools.Provide(type, nth);
        Page& page = runtime.pools.pages[pool.pages[nth]];
        const std::size_t first = std::size_t{nth} * kPageSize;
        if (std::exchange(page.edited, false) || page.copy.lock() != copy.headers[nth]) {
            std::ranges::copy(*copy.headers[nth], page.headers.get());
            page.copy = copy.headers[nth];
            page.running = Page::Running::Unknown;
        }
        std::copy_n(copy.cells.data() + (first * stride), pool.CountOn(nth) * stride, page.cells);
    }
}

/// For a snapshot from before a reload: back to its project, with the pages numbered as they were.
void ReturnToProject(Runtime& runtime, const SnapshotData& data) {
    runtime.Reset(*data.project);
    runtime.StartSystems();
    for (const ComponentType* type : data.page_types) {
        runtime.pools.Provide(*type, static_cast<std::uint32_t>(runtime.pools.by_type[type->id].pages.size()));
    }
}

/// Every component from a row on whose type is `wanted`.
std::vector<Address> InRunningOrder(const Runtime& runtime, Row first,
                                    const std::function<bool(const ComponentType&)>& wanted) {
    std::vector<bool> by_type;
    bool any_components = false;
    std::vector<Address> found;
    for (const auto& type : runtime.data().types.component_types()) {
        const Pool& pool = runtime.pools.by_type[type->id];
        by_type.push_back(pool.size > 0 && wanted(*type));
        if (!by_type.back()) continue;
        if (type->role == Role::Component) {
            any_components = true;
            continue;
        }
        by_type.back() = false;
        for (std::uint32_t i = 0; i < pool.size; ++i) {
            const Header& header = runtime.pools[pool.At(i)];
            if (header.Is(Header::kPresent) && header.row >= first) found.push_back(pool.At(i));
        }
    }
    std::ranges::sort(found, [&](Address a, Address b) { return RunsBefore(runtime, a, b); });
    for (Row row = first; any_components && row < runtime.entities.records.size(); ++row) {
        for (const Address address : runtime.entities.ComponentsOf(row)) {
            if (by_type[runtime.pools.TypeOf(address).id]) found.push_back(address);
        }
    }
    return found;
}

}  // namespace

void RunRestoredPass(Runtime& runtime, Row first) {
    const auto has_it = [](const ComponentType& type) { return type.thunks[Index(Callback::Restored)] != nullptr; };
    for (const Address address : InRunningOrder(runtime, first, has_it)) {
        if (runtime.pools[address].Is(Header::kCreated)) Call(runtime, address, Callback::Restored);
    }
}

void RebuildResources(Runtime& runtime) {
    const Scoped muted(runtime.muted, true);
    const Scoped random(runtime.random, runtime.random);
    const auto has_any = [](const ComponentType& type) {
        return !type.backend && type.thunks[Index(Callback::Restored)] != nullptr;
    };
    for (const Address address : InRunningOrder(runtime, kWorldRow, has_any)) {
        if (!runtime.pools[address].Is(Header::kCreated)) continue;
        const Value fields = SaveFields(runtime, address);
        Call(runtime, address, Callback::Restored);
        LoadFields(runtime, address, fields);
    }
}

void RestoreQuietly(Runtime& runtime, const WorldSnapshot& snapshot) {
    const SnapshotData* data = snapshot.data();
    if (data == nullptr || data->runtime != &runtime)
        Fail("this is no snapshot of this world; to move between worlds, save and load");
    const Scoped muted(runtime.muted, true);
    if (data->page_epoch != runtime.page_epoch) ReturnToProject(runtime, *data);
    const Scoped frozen(runtime.freeze, Freeze::Constructor);
    DiscardObjects(runtime);

    static_cast<State&>(runtime) = data->state;
    runtime.catalog.Rebuild(runtime.entities, data->directory);
    for (const auto& type : runtime.data().types.component_types()) RestorePool(runtime, *type, data->pools[type->id]);
    runtime.pools.total = data->total;
    runtime.pools.released = data->released;
    ++runtime.layout;

    for (const auto& object : data->objects) runtime.pools.Edit(object.first).Set(Header::kBuilt, false);
    for (const auto& object : data->objects) Reconstruct(runtime, object.first);
    for (const auto& [address, fields] : data->objects) {
        LoadFields(runtime, address, fields);
        InjectServices(runtime, address);
    }
    const StateScope scope{.dropped = [](const std::string& /*path*/, const std::string& /*reason*/) {}};
    for (std::size_t i = 0; i < runtime.systems.size(); ++i) runtime.systems[i]->Load(data->systems[i], scope);
    runtime.random = data->state.random;
}

}  // namespace detail

WorldSnapshot World::Snapshot() const {
    WorldSnapshot snapshot;
    Snapshot(snapshot);
    return snapshot;
}

void World::Snapshot(WorldSnapshot& into) const {
    detail::Runtime& runtime = *runtime_;
    runtime.RequireBetweenFrames("Snapshot");
    if (into.data_.use_count() != 1) into.data_ = std::make_shared<detail::SnapshotData>();
    detail::SnapshotData& data = *into.data_;
    data.runtime = &runtime;
    data.project = runtime.project;
    data.page_epoch = runtime.page_epoch;
    data.state = runtime;  // NOLINT(cppcoreguidelines-slicing): the State is the part to copy
    data.directory = runtime.catalog.directory();

    data.page_types.clear();
    for (const detail::Page& page : runtime.pools.pages) data.page_types.push_back(page.type);
    data.pools.resize(runtime.pools.by_type.size());
    for (detail::ClassId id = 0; id < data.pools.size(); ++id) detail::CopyPool(runtime, id, data.pools[id]);
    data.total = runtime.pools.total;
    data.released = runtime.pools.released;

    data.objects.clear();
    const auto not_plain = [&](const detail::ComponentType& type) { return !runtime.LinksOf(type).plain; };
    for (const detail::Address address : detail::InRunningOrder(runtime, detail::kWorldRow, not_plain)) {
        data.objects.emplace_back(address, SaveFields(runtime, address));
    }
    data.systems.clear();
    for (const auto& system : runtime.systems) data.systems.push_back(system->Save({}));
}

void World::Restore(const WorldSnapshot& snapshot) {
    runtime_->RequireBetweenFrames("Restore");
    const detail::Scoped busy(runtime_->busy, true);
    RestoreQuietly(*runtime_, snapshot);
    RunRestoredPass(*runtime_);
}

}  // namespace tickwork
