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

/// What the world keeps beside each component. Whether a call is due is one masked comparison of `bits`.
struct Header {
    // Bits 0 to 31: the events that are muted. From 32: the call lists that hold it. Then:
    static constexpr std::uint64_t kPresent = 1ULL << 52U;  ///< Not released yet.
    static constexpr std::uint64_t kBuilt = 1ULL << 53U;    ///< Its constructor has run.
    static constexpr std::uint64_t kAlive = 1ULL << 54U;
    static constexpr std::uint64_t kEnabled = 1ULL << 55U;
    static constexpr std::uint64_t kActive = 1ULL << 56U;   ///< Alive and enabled, on an active entity.
    static constexpr std::uint64_t kCreated = 1ULL << 57U;  ///< Has had OnCreate and no OnDestroy.
    static constexpr std::uint64_t kReady = 1ULL << 58U;    ///< Its creation has reached the OnActivate pass.
    static constexpr std::uint64_t kOpen = 1ULL << 59U;     ///< Has had OnActivate and no OnDeactivate since.
    static constexpr std::uint64_t kStarted = 1ULL << 60U;
    static constexpr std::uint64_t kHasHooks = 1ULL << 61U;  ///< It may own timers or subscriptions.
    static constexpr std::uint64_t kFollowed = 1ULL << 62U;  ///< See System::Follow.
    static constexpr std::uint64_t kWaiting = 1ULL << 63U;   ///< Kept inactive until streaming reaches it.
    static constexpr std::uint64_t kMuted = 0xFFFF'FFFFULL;

    std::uint64_t bits = 0;
    Row row = kNoRow;
    Key key = 0;

    [[nodiscard]] bool Is(std::uint64_t all) const { return (bits & all) == all; }
    void Set(std::uint64_t some, bool on) { bits = on ? bits | some : bits & ~some; }
};

/// Cells of one type. Pages never move, so a callback can spawn while others are on the stack.
struct Page {
    /// What a batched loop last found, until a header changes.
    enum class Running : std::uint8_t { Unknown, All, None };

    struct Free {
        void operator()(void* memory) const { std::free(memory); }
    };

    std::unique_ptr<Header[], Free> headers;  ///< One block, with the cells after the headers.
    std::byte* cells = nullptr;
    const ComponentType* type = nullptr;
    std::uint32_t stride = 0;
    Running running = Running::Unknown;
    bool ends_quietly = false;  ///< With no OnDeactivate, OnDestroy or destructor.
    std::uint8_t lane = 0;      ///< See CallInLane.
};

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
        page.running = Page::Running::Unknown;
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
