#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "store/journal.h"
#include "tickwork/world/registry.h"
#include "world/backend.h"
#include "world/entities/entity_table.h"
#include "world/project/keys.h"
#include "world/schedule/callbacks.h"

namespace tickwork::detail {

/// What a snapshot copies of a pool besides its headers and cells.
struct PoolCounters {
    std::uint32_t size = 0;  ///< Released cells included.
    Row last_row = kNoRow;
    bool sorted = true;  ///< Whether it is in running order.
};

/// The components of one type, by index.
struct Pool : PoolCounters {
    std::vector<std::uint32_t> pages;  ///< Only a restore from another world changes a page's number.
    store::Journal headers;
    store::Journal cells;

    [[nodiscard]] Address At(std::uint32_t index) const {
        return (pages[index >> kPageBits] << kPageBits) | (index & (kPageSize - 1));
    }
    /// How many cells of its `nth` page are in use.
    [[nodiscard]] std::uint32_t CountOn(std::uint32_t nth) const {
        return std::min(kPageSize, size - (nth * kPageSize));
    }
    [[nodiscard]] std::uint32_t pages_in_use() const { return (size + kPageSize - 1) >> kPageBits; }
};

/// Whether the cell holds a pointer to the object, as a C++ service's does so that injected pointers stay valid.
inline bool IsBoxed(const ComponentType& type) { return type.role != Role::Component && !type.backend; }

/// Moves the contents of a cell of the page's type to raw memory.
inline void Relocate(const Page& page, void* to, void* from) {
    if (IsBoxed(*page.type) || page.type->native.relocate == nullptr) {
        std::memcpy(to, from, page.stride);
    } else {
        page.type->native.relocate(to, from);
    }
}

/// Raw memory for so many cells of a page's type.
class SpareCells {
public:
    SpareCells(const Page& page, std::size_t count);

    void* operator[](std::size_t index) const { return static_cast<std::byte*>(memory_.get()) + (index * stride_); }

private:
    std::unique_ptr<void, Page::Free> memory_;
    std::size_t stride_;
};

/// The memory of every component, a pool per type. It constructs nothing.
struct Pools {
    [[nodiscard]] const Page& PageOf(Address address) const { return pages[address >> kPageBits]; }
    [[nodiscard]] const ComponentType& TypeOf(Address address) const { return *PageOf(address).type; }
    [[nodiscard]] const Header& operator[](Address address) const {
        return PageOf(address).headers[address & (kPageSize - 1)];
    }
    /// In its pool.
    [[nodiscard]] std::uint32_t IndexOf(Address address) const {
        return (PageOf(address).nth << kPageBits) | (address & (kPageSize - 1));
    }
    [[nodiscard]] Header& Edit(Address address) {
        Page& page = pages[address >> kPageBits];
        page.running = Page::Running::Unknown;
        if (journaled) by_type[page.pool].headers.Mark(IndexOf(address));
        return page.headers[address & (kPageSize - 1)];
    }

    // Whoever writes through these two must call MarkCell.
    [[nodiscard]] void* CellOf(Address address) const {
        const Page& page = PageOf(address);
        return page.cells + (std::size_t{address & (kPageSize - 1)} * page.stride);
    }
    [[nodiscard]] void* ObjectOf(Address address) const {
        return IsBoxed(TypeOf(address)) ? *static_cast<void**>(CellOf(address)) : CellOf(address);
    }
    /// Several threads may mark at once.
    void MarkCell(Address address) {
        if (journaled) by_type[PageOf(address).pool].cells.Mark(IndexOf(address));
    }
    [[nodiscard]] void* EditObject(Address address) {
        MarkCell(address);
        return ObjectOf(address);
    }

    /// Calls `visit(Page&, first, count)` for each part of a run of a pool that lies on one page.
    template <class Visit>
    void ForEachSpan(const Pool& pool, store::Run run, Visit visit) {
        while (run.first < run.end) {
            const std::uint32_t first = run.first & (kPageSize - 1);
            const std::uint32_t count = std::min(run.size(), kPageSize - first);
            visit(pages[pool.pages[run.first >> kPageBits]], first, count);
            run.first += count;
        }
    }

    Address Add(const ComponentType& type, Header header) {
        Pool& pool = by_type[type.id];
        if (pool.size % kPageSize == 0) Provide(type, pool.size >> kPageBits);
        pool.sorted = pool.sorted && header.row >= pool.last_row;
        pool.last_row = header.row;
        const Address address = pool.At(pool.size++);
        Page& page = pages[address >> kPageBits];
        page.running = Page::Running::Unknown;
        page.headers[address & (kPageSize - 1)] = header;
        ++total;
        return address;
    }

    /// Finds out the page's `running`, if it is not known.
    void Survey(Page& page) const;
    /// Makes sure that the type's `nth` page has a number and memory.
    void Provide(const ComponentType& type, std::uint32_t nth);
    /// Frees the pages that no pool reaches.
    void Trim();
    /// Gives the pages the numbers that they have in `numbering`, another world's, and those that it lacks later ones.
    void Renumber(const std::shared_ptr<const std::vector<ClassId>>& other, const Registry& types);

    std::vector<Page> pages;
    std::vector<Pool> by_type;
    std::uint32_t total = 0;  ///< Cells, released ones included.
    std::uint32_t released = 0;
    bool journaled = false;  ///< Whether a snapshot or a checksum has been taken, so that writes need marks.
    /// The pool of each page, as snapshots share it. Null when pages have been added since it was made.
    std::shared_ptr<const std::vector<ClassId>> numbering;
};

}  // namespace tickwork::detail
