#include "world/entities/compaction.h"

#include "world/schedule/dispatch.h"

namespace tickwork::detail {
namespace {

constexpr Address kGone = ~0U;
constexpr int kQuietFrames = 120;

bool IsWorthCompacting(const Runtime& runtime) {
    constexpr std::size_t kHarmless = 64;
    const EntityTable& table = runtime.entities;
    const std::size_t waste = runtime.pools.released + table.stale_links + runtime.catalog.garbage();
    const std::size_t size = std::size_t{runtime.pools.total} + table.links.size() + table.records.size();
    return waste > kHarmless + (size / 3);
}

class Compactor {
public:
    explicit Compactor(Runtime& runtime) : runtime_(runtime), table_(runtime.entities), pools_(runtime.pools) {
        // Both maps borrow the scratch memory, which nothing else uses between frames.
        runtime.scratch.Resize(table_.records.size() + static_cast<std::uint32_t>(pools_.pages.size() * kPageSize));
        new_row_ = runtime.scratch.begin();
        new_address_ = new_row_ + table_.records.size();
    }
    Compactor(const Compactor&) = delete;
    Compactor& operator=(const Compactor&) = delete;
    ~Compactor() { runtime_.scratch.Resize(0); }

    void Run() {
        assert(std::ranges::all_of(runtime_.lists, [](const CallList& list) { return list.walkers == 0; }));
        Row next = 0;
        for (Row row = 0; row < table_.records.size(); ++row) {
            new_row_[row] = next;
            next += table_.records[row].Is(EntityRecord::kPresent) ? 1 : 0;
        }
        for (Pool& pool : pools_.by_type) {
            if (pool.size == 0) continue;
            pool.headers.MarkFrom(0);
            pool.cells.MarkFrom(0);
            pool.size = pool.sorted ? CloseHoles(pool) : Sort(pool);
            pool.sorted = true;
            pool.last_row = pool.size == 0 ? kNoRow : pools_[pool.At(pool.size - 1)].row;
        }
        pools_.total -= std::exchange(pools_.released, 0);
        for (Page& page : pools_.pages) page.running = Page::Running::Unknown;
        MoveRows();
        for (CallList& list : runtime_.lists) {
            Readdress(list.entries, [](Address& entry) -> Address& { return entry; });
            Readdress(list.latecomers, [](CallList::Latecomer& entry) -> Address& { return entry.address; });
        }
        runtime_.catalog.Compact(table_);
    }

private:
    std::uint32_t CloseHoles(const Pool& pool) {
        std::uint32_t kept = 0;
        for (std::uint32_t nth = 0; nth < pool.pages_in_use(); ++nth) {
            const Page& page = pools_.pages[pool.pages[nth]];
            Address* forward = new_address_ + pool.At(nth * kPageSize);
            for (std::uint32_t i = 0, count = pool.CountOn(nth); i < count; ++i) {
                const Header header = page.headers[i];
                forward[i] = header.Is(Header::kPresent) ? pool.At(kept++) : kGone;
                if (forward[i] != kGone) Place(forward[i], header, page.cells + (std::size_t{i} * page.stride));
            }
        }
        return kept;
    }

    /// For a pool that AddTo put out of order. The objects go round by a second buffer.
    std::uint32_t Sort(const Pool& pool) {
        std::vector<Address> order;
        for (std::uint32_t i = 0; i < pool.size; ++i) {
            new_address_[pool.At(i)] = kGone;
            if (pools_[pool.At(i)].Is(Header::kPresent)) order.push_back(pool.At(i));
        }
        std::ranges::sort(order, [&](Address a, Address b) { return RunsBefore(runtime_, a, b); });

        const Page& page = pools_.PageOf(pool.At(0));
        const SpareCells spare(page, order.size());
        std::vector<Header> headers;
        for (const Address address : order) {
            Relocate(page, spare[headers.size()], pools_.CellOf(address));
            headers.push_back(pools_[address]);
        }
        for (std::uint32_t i = 0; i < order.size(); ++i)
            Place(new_address_[order[i]] = pool.At(i), headers[i], spare[i]);
        return static_cast<std::uint32_t>(order.size());
    }

    void Place(Address address, Header header, void* object) {
        const Page& page = pools_.PageOf(address);
        header.row = new_row_[header.row];
        page.headers[address & (kPageSize - 1)] = header;
        if (void* cell = pools_.CellOf(address); cell != object) Relocate(page, cell, object);
    }

    void MoveRows() {
        Column<Address>& links = runtime_.spare_links;
        links.Resize(table_.links.size());
        std::uint32_t link_count = 0;
        const std::span<EntityRecord> records = table_.records.EditFrom(0);
        const std::span<Transform> transforms = table_.transforms.EditFrom(0);
        const std::span<Slot> slots = table_.slots.EditFrom(0);
        Row kept = 0;
        for (Row row = 0; row < records.size(); ++row) {
            EntityRecord record = records[row];
            if (!record.Is(EntityRecord::kPresent)) continue;
            record.first_link = link_count;
            for (const Address address : table_.ComponentsOf(row)) links[link_count++] = new_address_[address];
            for (Row* related : {&record.parent, &record.first_child, &record.next_sibling, &record.previous_sibling}) {
                *related = new_row_[*related];
            }
            slots[record.slot].row = kept;
            transforms[kept] = transforms[row];
            records[kept++] = record;
        }
        table_.records.Resize(kept);
        table_.transforms.Resize(kept);
        links.Resize(link_count);
        table_.links.Exchange(links);
        table_.released_rows = table_.stale_links = 0;
    }

    template <class Entry, class AddressIn>
    void Readdress(Table<Entry>& table, AddressIn address_in) {
        const std::span<Entry> entries = table.EditFrom(0);
        std::uint32_t kept = 0;
        for (Entry entry : entries) {
            address_in(entry) = new_address_[address_in(entry)];
            entries[kept] = entry;
            kept += address_in(entry) == kGone ? 0 : 1;
        }
        table.Resize(kept);
    }

    Runtime& runtime_;
    EntityTable& table_;
    Pools& pools_;
    Row* new_row_;
    Address* new_address_;
};

void Trim(Runtime& runtime) {
    EntityTable& table = runtime.entities;
    table.records.Trim();
    table.transforms.Trim();
    table.slots.Trim();
    table.links.Trim();
    for (CallList& list : runtime.lists) {
        list.entries.Trim();
        list.latecomers.Trim();
    }
    runtime.catalog.Trim();
    runtime.pools.Trim();
    runtime.scratch.Trim();
    runtime.spare_links = {};
    runtime.destroy_queue.shrink_to_fit();
}

}  // namespace

void TidyUp(Runtime& runtime) {
    if (IsWorthCompacting(runtime)) {
        const ProfiledSpan span(runtime, "Compaction");
        const Scoped frozen(runtime.freeze, Freeze::Constructor);
        Compactor(runtime).Run();
        ++runtime.layout;
    }
    if (std::exchange(runtime.generation_last_frame, runtime.generation) != runtime.generation) {
        runtime.frames_until_trim = kQuietFrames;
    } else if (runtime.frames_until_trim > 0 && --runtime.frames_until_trim == 0) {
        Trim(runtime);
    }
}

}  // namespace tickwork::detail
