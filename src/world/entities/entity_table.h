#pragma once

#include <cstdint>
#include <span>

#include "store/map.h"
#include "tickwork/base/math.h"
#include "tickwork/world/relay.h"
#include "world/entities/row.h"

namespace tickwork::detail {

using store::Column;
using store::Table;

using LabelId = std::uint32_t;

struct EntityRecord {
    static constexpr std::uint16_t kPresent = 1U << 0U;    ///< Not released yet.
    static constexpr std::uint16_t kAlive = 1U << 1U;      ///< Not destroyed yet.
    static constexpr std::uint16_t kOn = 1U << 2U;         ///< What SetActive was given.
    static constexpr std::uint16_t kActive = 1U << 3U;     ///< On, as is every ancestor.
    static constexpr std::uint16_t kAnnounced = 1U << 4U;  ///< Has had its OnEntityCreated pass.
    static constexpr std::uint16_t kFinished = 1U << 5U;   ///< Has had its last callbacks.
    static constexpr std::uint16_t kPersistent = 1U << 6U;
    static constexpr std::uint16_t kExplicitId = 1U << 7U;
    static constexpr std::uint16_t kWatched = 1U << 8U;
    static constexpr std::uint16_t kWatchedBelow = 1U << 9U;  ///< A descendant is watched, or once was.
    static constexpr std::uint16_t kDormant = 1U << 10U;      ///< Part of a chunk that is still arriving.
    static constexpr std::uint16_t kQuiet = 1U << 11U;        ///< Destroyed, and no code runs for its components' end.
    static constexpr std::uint16_t kReplica = 1U << 12U;      ///< A client's copy of an entity of the server.

    /// An automatic id, or else the next one at the time. It never falls from row to row, so it can be bisected.
    std::int64_t stamp = 0;
    std::uint32_t slot = 0;
    LabelId label = 0;
    std::uint32_t first_link = 0;
    std::uint16_t link_count = 0;
    std::uint16_t flags = 0;
    Row parent = kNoRow;
    Row first_child = kNoRow;
    Row next_sibling = kNoRow;
    Row previous_sibling = kNoRow;  ///< The first child's is the last child.

    [[nodiscard]] bool Is(std::uint16_t all) const { return (flags & all) == all; }
    [[nodiscard]] bool findable() const { return (flags & (kAlive | kDormant)) == kAlive; }
    void Set(std::uint16_t bits, bool on) { flags = static_cast<std::uint16_t>(on ? flags | bits : flags & ~bits); }
};

/// What a handle points at. A free slot has generation 0, and the next free slot in place of a row.
struct Slot {
    std::uint32_t generation = 0;
    Row row = kNoRow;
};

struct EntityCounters {
    std::uint32_t free_slot = 0;
    std::uint32_t released_rows = 0;
    std::uint32_t stale_links = 0;
    std::int64_t next_id = 1;
};

/// Entities: their ids, their tree and which components are theirs. It runs no callback.
struct EntityTable : EntityCounters {
    static constexpr std::uint32_t kMostLinks = 10'000;  ///< Components and services of one entity.
    static constexpr std::uint32_t kMostLevels = 1000;   ///< Of the hierarchy; a root is one.

    EntityTable();

    /// `id` must be free, or 0 for an automatic one. `slot` is 0 for any.
    Row Add(std::int64_t id, std::uint32_t generation, std::uint32_t slot = 0);
    void Release(Row row);

    [[nodiscard]] std::int64_t IdOf(Row row) const;
    /// Destroyed entities keep their ids until they are released.
    [[nodiscard]] Row FindId(std::int64_t id) const;

    /// Keeps the children in entity order.
    void Attach(Row child, Row parent);
    void Detach(Row child);

    /// The next of `root`'s subtree with parents first, or none. Start at `root`.
    [[nodiscard]] Row NextDown(Row row, Row root) const;
    /// The same with children first. Start at FirstLeaf(root).
    [[nodiscard]] Row NextUp(Row row, Row root) const;
    [[nodiscard]] Row FirstLeaf(Row root) const;

    /// In running order, services first. Not valid past a callback.
    [[nodiscard]] std::span<const Address> ComponentsOf(Row row) const {
        return {links.begin() + records[row].first_link, records[row].link_count};
    }
    void Link(Row row, std::size_t position, Address component);
    void Unlink(Row row, Address component);
    [[nodiscard]] std::size_t PositionOf(Row row, Address component) const;

    /// Keeps automatic ids away from one that an entity is about to get, or lets go of it if none did.
    void Reserve(std::int64_t id);
    void Unreserve(std::int64_t id);
    /// Whether the id is an explicit one or is reserved.
    [[nodiscard]] bool IsSetAside(std::int64_t id) const { return slot_by_id.Find(id) != nullptr; }

    Table<EntityRecord> records;
    Table<Transform> transforms;  ///< Relative to the parent.
    Table<Slot> slots;
    Table<Address> links;
    store::Map<std::int64_t, std::uint32_t> slot_by_id;  ///< Explicit ids only. Slot 0 stands for a reservation.
    store::Map<std::uint32_t, std::int64_t> id_by_slot;

private:
    /// The child of `parent` that comes last before `child`. There must be one.
    [[nodiscard]] Row SiblingBefore(Row child, Row parent) const;
};

}  // namespace tickwork::detail
