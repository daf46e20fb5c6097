#pragma once

// The part of the store that is compiled into each component type. Nothing here is for users.
//
// A pass is threaded code: each type has a *relay* with its callback inlined, which ends by jumping to the relay of the
// next component. That saves a call and a return, and gives each type a jump of its own for the processor to predict.

#include <array>
#include <cstdlib>
#include <functional>
#include <memory>
#include <vector>

#include "tickwork/base/platform/compiler.h"
#include "tickwork/world/component.h"

namespace tickwork::detail {

/// Where a component is: a page and an index in it. It holds until the frame ends.
using Address = std::uint32_t;
inline constexpr std::uint32_t kPageBits = 10;
inline constexpr std::uint32_t kPageSize = 1U << kPageBits;
inline constexpr std::size_t kFrameCallbackCount = static_cast<std::size_t>(Callback::PreFrameLate) + 1;

/// What the world keeps beside each component. Whether a call is due is one masked comparison of `bits`.
struct Header {
    // Bits 0 to 31 say which events are muted, and those from 32 which call lists hold it. These follow.
    static constexpr std::uint64_t kAwaitsTick = 1ULL << 51U;  ///< A task of its own goes on in this OnTick pass.
    static constexpr std::uint64_t kPresent = 1ULL << 52U;     ///< It is not released yet.
    static constexpr std::uint64_t kBuilt = 1ULL << 53U;       ///< Its constructor has run.
    static constexpr std::uint64_t kAlive = 1ULL << 54U;
    static constexpr std::uint64_t kEnabled = 1ULL << 55U;
    static constexpr std::uint64_t kActive = 1ULL << 56U;   ///< It is alive and enabled, on an active entity.
    static constexpr std::uint64_t kCreated = 1ULL << 57U;  ///< It has had OnCreate and no OnDestroy.
    static constexpr std::uint64_t kReady = 1ULL << 58U;    ///< Its creation has reached the OnActivate pass.
    static constexpr std::uint64_t kOpen = 1ULL << 59U;     ///< It has had OnActivate and no OnDeactivate since.
    static constexpr std::uint64_t kStarted = 1ULL << 60U;
    static constexpr std::uint64_t kHasHooks = 1ULL << 61U;  ///< It may own timers, subscriptions or tasks.
    static constexpr std::uint64_t kFollowed = 1ULL << 62U;  ///< See System::Follow.
    static constexpr std::uint64_t kWaiting = 1ULL << 63U;   ///< It is kept inactive until streaming reaches it.
    static constexpr std::uint64_t kRunning = kActive | kStarted;
    /// With either, the tick pass has more to do than to call it.
    static constexpr std::uint64_t kHasFollowers = kFollowed | kAwaitsTick;
    static constexpr std::uint64_t kMuted = 0xFFFF'FFFFULL;

    std::uint64_t bits = 0;
    std::uint32_t row = 0;
    std::uint32_t key = 0;

    [[nodiscard]] bool Is(std::uint64_t all) const { return (bits & all) == all; }
    void Set(std::uint64_t some, bool on) { bits = on ? bits | some : bits & ~some; }
};

struct Page;

/// The entries of a call list that a pass may go through without looking up.
struct Stretch {
    /// It is null once a callback has added to the list, which may also have moved it.
    const Address* end = nullptr;
    /// This is the same, but null in a list that is mixed, so that others need no second comparison.
    const Address* regular_end = nullptr;
    /// It is set if the list's types follow one another in no simple cycle.
    bool is_mixed = false;
    /// A plain call is due if, of these bits of a header, just kRunning are set.
    std::uint64_t tested = 0;
    const std::vector<Page>* pages = nullptr;
    Runtime* runtime = nullptr;

    void SetEnd(const Address* entry) {
        end = entry;
        regular_end = is_mixed ? nullptr : entry;
    }
    [[nodiscard]] bool EndsAt(const Address* entry) const { return std::greater_equal<>()(entry, end); }
};

/// Calls `*entry`, which is `address` on `page`, and perhaps some after it. Returns the first that it did not call.
using Relay = const Address* (*)(const Address* entry, const Stretch& stretch, const Page& page, Address address,
                                 float dt) noexcept;

/// Cells of one type. They never move, so a callback can spawn while others are on the stack.
struct alignas(128) Page {  // A power of two in size, so that finding one takes a shift.
    /// What a look at all the headers found, until one changes.
    enum class Running : std::uint8_t { Unknown, All, Some, None };

    struct Free {
        void operator()(void* memory) const { std::free(memory); }
    };

    std::unique_ptr<Header[], Free> headers;  ///< They begin a block that also holds the cells.
    std::byte* cells = nullptr;
    const ComponentType* type = nullptr;
    std::uint32_t stride = 0;
    std::uint32_t nth = 0;   ///< It is this page of its pool.
    std::uint32_t pool = 0;  ///< This is the type's id.
    Running running = Running::Unknown;
    bool ends_quietly = false;  ///< The type has no OnDeactivate, OnDestroy or destructor.
    std::array<Relay, kFrameCallbackCount> relays{};
};

/// Jumps to the relay of `page`. A processor predicts a jump with several targets badly, and conditions well. So three
/// conditions on the type choose among eight copies of the jump, each of which then has one target or few.
template <Callback kCallback, std::uint32_t kBit = 4, std::uint32_t kCopy = 0>
TICKWORK_ALWAYS_INLINE const Address* JumpByType(const Address* entry, const Stretch& stretch, const Page& page,
                                                 float dt) noexcept {
    if constexpr (kBit == 0) {
        platform::KeepDistinct<kCopy>();
        return page.relays[static_cast<std::size_t>(kCallback)](entry, stretch, page, *entry, dt);
    } else {
        if ((page.pool & kBit) != 0) return JumpByType < kCallback, kBit / 2, kCopy | kBit > (entry, stretch, page, dt);
        return JumpByType<kCallback, kBit / 2, kCopy>(entry, stretch, page, dt);
    }
}

/// `Caller::CallCell(page, index, self, dt)` makes one call.
template <Callback kCallback, class Caller>
const Address* RelayFor(const Address* entry, const Stretch& stretch, const Page& page, Address address,
                        float dt) noexcept {
    const std::uint32_t index = address & (kPageSize - 1);
    if (page.running != Page::Running::All) [[unlikely]] {
        if ((page.headers[index].bits & stretch.tested) != Header::kRunning) return entry;
    }
    Caller::CallCell(page, index, Self(stretch.runtime, address), dt);
    ++entry;
    if constexpr (!platform::kMakesTailCalls) return entry;  // The jump would be a call, and clutter every backtrace.
    if (std::less<>()(entry, stretch.regular_end)) [[likely]] {
        const Page& next = (*stretch.pages)[*entry >> kPageBits];
        return next.relays[static_cast<std::size_t>(kCallback)](entry, stretch, next, *entry, dt);
    }
    if (!stretch.EndsAt(entry)) return JumpByType<kCallback>(entry, stretch, (*stretch.pages)[*entry >> kPageBits], dt);
    return entry;
}

}  // namespace tickwork::detail
