#include "world/rewind/pool_versions.h"

#include <algorithm>

#include "world/components/objects.h"
#include "world/rewind/field_codec.h"

namespace tickwork::detail {
namespace {

using store::Layer;
using store::Run;

/// What a snapshot holds of an object's header.
struct ObjectHeader {
    Header header;
    std::uint64_t generation = 0;  ///< Of its entity, or 0 if the cell holds no object.
};

void CopyCounters(PoolCounters& to, const PoolCounters& from) { to = from; }

bool HoldsObjects(const TypeLinks& links) { return !links.codec->is_plain(); }

std::uint32_t GenerationOf(const Runtime& runtime, const Header& header) {
    const EntityTable& table = runtime.entities;
    return header.Is(Header::kBuilt) ? table.slots[table.records[header.row].slot].generation : 0;
}

template <class T>
T RecordAt(const Layer& layer, std::uint32_t position) {
    T record;
    std::memcpy(&record, layer.Record(position), sizeof(T));
    return record;
}

std::byte* CellOn(const Page& page, std::uint32_t index) { return page.cells + (std::size_t{index} * page.stride); }

void* ObjectOn(const Page& page, std::uint32_t index) {
    return IsBoxed(*page.type) ? *reinterpret_cast<void**>(CellOn(page, index)) : CellOn(page, index);
}

void WriteHeaders(Runtime& runtime, ClassId id, Run run, Layer& layer) {
    runtime.pools.ForEachSpan(runtime.pools.by_type[id], run,
                              [&](const Page& page, std::uint32_t first, std::uint32_t count) {
                                  if (!HoldsObjects(runtime.type_links[id]))
                                      return layer.Add(&page.headers[first], count * sizeof(Header));
                                  for (const Header& header : std::span(&page.headers[first], count)) {
                                      const ObjectHeader record{header, GenerationOf(runtime, header)};
                                      layer.Add(&record, sizeof(record));
                                  }
                              });
}

void WriteCells(Pools& pools, const Pool& pool, const FieldCodec& codec, Run run, Layer& layer) {
    pools.ForEachSpan(pool, run, [&](const Page& page, std::uint32_t first, std::uint32_t count) {
        if (codec.is_plain()) return layer.Add(CellOn(page, first), std::size_t{count} * page.stride);
        for (std::uint32_t i = first; i < first + count; ++i) {
            layer.BeginRecord();
            if (page.headers[i].Is(Header::kBuilt)) codec.Encode(ObjectOn(page, i), layer);
        }
    });
}

void RestoreHeaders(Pools& pools, Pool& pool, const PoolVersion& version) {
    CopyCounters(pool, version);
    pool.headers.ReadStale(version.headers, [&](Run run, const Layer& layer, std::uint32_t position) {
        pools.ForEachSpan(pool, run, [&](Page& page, std::uint32_t first, std::uint32_t count) {
            page.running = Page::Running::Unknown;
            for (Header& header : std::span(&page.headers[first], count)) header = RecordAt<Header>(layer, position++);
        });
    });
    pool.headers.Adopt(version.headers);
    // What a look at the last page found may have been owed to cells that have gone.
    if (pool.size > 0) pools.pages[pool.pages[pool.pages_in_use() - 1]].running = Page::Running::Unknown;
}

/// Returns whether any differed.
bool RestoreCells(Runtime& runtime, Pool& pool, const FieldCodec& codec, const store::Version& version) {
    bool differed = false;
    pool.cells.ReadStale(version, [&](Run run, const Layer& layer, std::uint32_t position) {
        runtime.pools.ForEachSpan(pool, run, [&](const Page& page, std::uint32_t first, std::uint32_t count) {
            if (codec.is_plain()) {
                const std::size_t size = std::size_t{count} * page.stride;
                differed = differed || std::memcmp(CellOn(page, first), layer.Record(position), size) != 0;
                std::memcpy(CellOn(page, first), layer.Record(position), size);
            }
            for (std::uint32_t i = 0; i < count && !codec.is_plain(); ++i) {
                if (page.headers[first + i].Is(Header::kBuilt))
                    differed |= codec.Decode(ObjectOn(page, first + i), layer, layer.Record(position + i), runtime);
            }
            position += count;
        });
    });
    pool.cells.Adopt(version);
    return differed;
}

/// For Journal::FindUnmarked: tries `differs(address, layer, position)` on each cell of a run.
template <class Differs>
auto OneAtATime(const Pool& pool, Differs differs) {
    return [&pool, differs](Run run, const Layer& layer, std::uint32_t position) -> std::optional<std::uint32_t> {
        for (std::uint32_t index = run.first; index < run.end; ++index) {
            if (differs(pool.At(index), layer, position++)) return index;
        }
        return std::nullopt;
    };
}

}  // namespace

store::Journal MakeHeaderJournal(const TypeLinks& links) {
    return store::Journal(HoldsObjects(links) ? sizeof(ObjectHeader) : sizeof(Header));
}

store::Journal MakeCellJournal(const ComponentType& type, const TypeLinks& links) {
    return store::Journal(HoldsObjects(links) ? 0 : static_cast<std::uint32_t>(type.size));
}

void CommitPools(Runtime& runtime, PoolsVersion& into) {
    Pools& pools = runtime.pools;
    into.by_type.resize(pools.by_type.size());
    for (ClassId id = 0; id < pools.by_type.size(); ++id) {
        Pool& pool = pools.by_type[id];
        PoolVersion& version = into.by_type[id];
        if (pool.pages.empty() && version.size == 0) continue;
        CopyCounters(version, pool);
        version.headers =
            pool.headers.Commit(pool.size, [&](Run run, Layer& layer) { WriteHeaders(runtime, id, run, layer); });
        const FieldCodec& codec = *runtime.type_links[id].codec;
        version.cells =
            pool.cells.Commit(pool.size, [&](Run run, Layer& layer) { WriteCells(pools, pool, codec, run, layer); });
    }
    if (!pools.numbering) {
        auto numbering = std::make_shared<std::vector<ClassId>>();
        for (const Page& page : pools.pages) numbering->push_back(page.pool);
        pools.numbering = std::move(numbering);
    }
    into.numbering = pools.numbering;
    into.total = pools.total;
    into.released = pools.released;
}

std::optional<Address> FindUnmarkedComponent(Runtime& runtime) {
    Pools& pools = runtime.pools;
    for (ClassId id = 0; id < pools.by_type.size(); ++id) {
        Pool& pool = pools.by_type[id];
        const FieldCodec* codec = runtime.type_links[id].codec.get();
        const auto header_differs = [&](Address address, const Layer& layer, std::uint32_t position) {
            return std::memcmp(&pools[address], layer.Record(position), sizeof(Header)) != 0;
        };
        const auto cell_differs = [&](Address address, const Layer& layer, std::uint32_t position) {
            return pools[address].Is(Header::kBuilt) &&
                   codec->Differs(pools.ObjectOf(address), layer, layer.Record(position));
        };
        std::optional<std::uint32_t> index = pool.headers.FindUnmarked(pool.size, OneAtATime(pool, header_differs));
        if (!index) index = pool.cells.FindUnmarked(pool.size, OneAtATime(pool, cell_differs));
        if (index) return pool.At(*index);
    }
    return std::nullopt;
}

void PoolRestorer::Begin(Runtime& runtime, const PoolsVersion& version) {
    Pools& pools = runtime.pools;
    const auto& types = runtime.data().types.component_types();
    const auto is_in_use = [&](ClassId id) { return !pools.by_type[id].pages.empty() || version.by_type[id].size > 0; };
    leaving_.clear();
    arriving_.clear();
    for (ClassId id = 0; id < types.size(); ++id) {
        if (is_in_use(id) && HoldsObjects(runtime.type_links[id])) CompareTenants(runtime, id, version.by_type[id]);
    }
    PairTenants();
    std::ranges::sort(leaving_, {}, [&](const Tenant& each) {
        return std::tuple(ReleaseRank(runtime, *types[each.type]), each.type, each.index);
    });
    for (const Tenant& tenant : leaving_) Release(runtime, pools.by_type[tenant.type].At(tenant.index));

    pools.Renumber(version.numbering, runtime.data().types);
    touched_.assign(types.size(), false);
    for (ClassId id = 0; id < types.size(); ++id) {
        if (!is_in_use(id)) continue;
        Pool& pool = pools.by_type[id];
        const PoolVersion& target = version.by_type[id];
        for (std::uint32_t nth = pool.pages_in_use(); nth * kPageSize < target.size; ++nth)
            pools.Provide(*types[id], nth);
        pool.cells.Compare(target.cells, pool.size);
        touched_[id] = !pool.headers.Compare(target.headers, pool.size).empty();
        if (touched_[id]) {
            RestoreHeaders(pools, pool, target);
        } else {
            CopyCounters(pool, target);
            pool.headers.Adopt(target.headers);
        }
    }
    MoveTenants(runtime);
    pools.total = version.total;
    pools.released = version.released;
}

void PoolRestorer::End(Runtime& runtime, const PoolsVersion& version) {
    Pools& pools = runtime.pools;
    const auto& types = runtime.data().types.component_types();
    const auto address_of = [&](const Tenant& tenant) { return pools.by_type[tenant.type].At(tenant.index); };
    std::ranges::sort(arriving_, {}, [&](const Tenant& each) {
        return std::tuple(~ReleaseRank(runtime, *types[each.type]), each.type, each.index);
    });
    for (const Tenant& tenant : arriving_) pools.Edit(address_of(tenant)).Set(Header::kBuilt, false);
    for (const Tenant& tenant : arriving_) Reconstruct(runtime, address_of(tenant));
    for (const Tenant& tenant : arriving_) InjectServices(runtime, address_of(tenant));
    for (ClassId id = 0; id < types.size(); ++id) {
        Pool& pool = pools.by_type[id];
        if (!pool.pages.empty() &&
            RestoreCells(runtime, pool, *runtime.type_links[id].codec, version.by_type[id].cells))
            touched_[id] = true;
    }
}

/// Lists the cells whose object is not the version's.
void PoolRestorer::CompareTenants(Runtime& runtime, ClassId id, const PoolVersion& version) {
    Pool& pool = runtime.pools.by_type[id];
    const auto compare = [&](std::uint32_t index, const ObjectHeader& wanted) {
        const Header header = index < pool.size ? runtime.pools[pool.At(index)] : Header();
        const Tenant own{id, GenerationOf(runtime, header), header.key, index};
        const Tenant other{id, static_cast<std::uint32_t>(wanted.generation), wanted.header.key, index};
        if (own.identity() == other.identity()) return;
        if (own.generation != 0) leaving_.push_back(own);
        if (other.generation != 0) arriving_.push_back(other);
    };
    pool.headers.Compare(version.headers, pool.size);
    pool.headers.ReadStale(version.headers, [&](Run run, const Layer& layer, std::uint32_t position) {
        for (std::uint32_t index = run.first; index < run.end; ++index)
            compare(index, RecordAt<ObjectHeader>(layer, position++));
    });
    for (std::uint32_t index = version.size; index < pool.size; ++index) compare(index, {});
}

/// One that is both leaving and arriving was moved by a compaction.
void PoolRestorer::PairTenants() {
    moves_.clear();
    if (leaving_.empty() || arriving_.empty()) return;
    std::ranges::sort(leaving_, {}, &Tenant::identity);
    std::ranges::sort(arriving_, {}, &Tenant::identity);
    auto from = leaving_.begin();
    for (Tenant& to : arriving_) {
        while (from != leaving_.end() && from->identity() < to.identity()) ++from;
        if (from == leaving_.end() || from->identity() != to.identity()) continue;
        moves_.push_back({to.type, from->index, to.index});
        to.generation = (from++)->generation = 0;
    }
    for (std::vector<Tenant>* tenants : {&leaving_, &arriving_})
        std::erase_if(*tenants, [](const Tenant& tenant) { return tenant.generation == 0; });
}

/// By way of a second buffer, since one may be bound for another's cell.
void PoolRestorer::MoveTenants(Runtime& runtime) {
    Pools& pools = runtime.pools;
    for (auto first = moves_.begin(); first != moves_.end();) {
        const Pool& pool = pools.by_type[first->type];
        const std::span<const Move> moves(first, std::ranges::upper_bound(moves_, first->type, {}, &Move::type));
        const Page& page = pools.PageOf(pool.At(0));
        const SpareCells spare(page, moves.size());
        for (std::size_t i = 0; i < moves.size(); ++i) Relocate(page, spare[i], pools.CellOf(pool.At(moves[i].from)));
        for (std::size_t i = 0; i < moves.size(); ++i) Relocate(page, pools.CellOf(pool.At(moves[i].to)), spare[i]);
        first += std::ssize(moves);
    }
}

}  // namespace tickwork::detail
