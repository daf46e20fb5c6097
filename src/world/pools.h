#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "world/backend.h"
#include "world/callbacks.h"
#include "world/entity_table.h"
#include "world/keys.h"

namespace tickwork::detail {

struct Pool {
    std::vector<std::uint32_t> pages;  ///< Once given to a pool, a page number stays with it.
    std::uint32_t size = 0;            ///< Released cells included.
    Row last_row = kNoRow;
    bool sorted = true;  ///< Whether it is in running order.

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

/// The memory of every component, a pool per type. It constructs nothing.
struct Pools {
    [[nodiscard]] const Page& PageOf(Address address) const { return pages[address >> kPageBits]; }
    [[nodiscard]] const ComponentType& TypeOf(Address address) const { return *PageOf(address).type; }
    [[nodiscard]] const Header& operator[](Address address) const {
        return PageOf(address).headers[address & (kPageSize - 1)];
    }
    [[nodiscard]] Header& Edit(Address address) {
        Page& page = pages[address >> kPageBits];
        page.NoteEdit();
        return page.headers[address & (kPageSize - 1)];
    }
    [[nodiscard]] void* CellOf(Address address) const {
        const Page& page = PageOf(address);
        return page.cells + (std::size_t{address & (kPageSize - 1)} * page.stride);
    }
    [[nodiscard]] void* ObjectOf(Address address) const {
        return IsBoxed(TypeOf(address)) ? *static_cast<void**>(CellOf(address)) : CellOf(address);
    }

    Address Add(const ComponentType& type, Header header) {
        Pool& pool = by_type[type.id];
        if (pool.size % kPageSize == 0) Provide(type, pool.size >> kPageBits);
        pool.sorted = pool.sorted && header.row >= pool.last_row;
        pool.last_row = header.row;
        const Address address = pool.At(pool.size++);
        Edit(address) = header;
        ++total;
        return address;
    }

    /// Finds out the page's `running`, if it is not known.
    void Survey(Page& page) const;
    /// Makes sure that the type's `nth` page has a number and memory.
    void Provide(const ComponentType& type, std::uint32_t nth);
    /// Frees the pages that no pool reaches.
    void Trim();

    std::vector<Page> pages;
    std::vector<Pool> by_type;
    std::uint32_t total = 0;  ///< Cells, released ones included.
    std::uint32_t released = 0;
};

}  // namespace tickwork::detail
