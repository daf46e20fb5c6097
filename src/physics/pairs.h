#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "tickwork/world/component.h"

namespace tickwork::physics {

/// What entities have been told of each other, for contacts or for touches. Whatever the handlers do, each side hears
/// exactly one end for each beginning that it heard.
class Pairs {
public:
    enum class Kind : std::uint8_t { Contacts, Touches };
    /// Whether any parts of the two entities still meet in the simulation.
    using Meeting = std::function<bool(Entity, Entity)>;

    Pairs(Kind kind, Meeting meet) : kind_(kind), meet_(std::move(meet)) {}

    /// Notes that two components have met. `contact` is as the first sees it.
    void Begin(const Component& first, const Component& second, const Contact& contact = {});
    /// Notes that the two may have parted.
    void End(Entity first, Entity second, TouchEnd reason) { endings_.push_back({first, second, reason}); }

    /// Tells of the beginnings that were noted, in entity order, and then of the ends.
    void Announce();
    /// Ends at once those of the entity's pairs that no longer meet.
    void Close(Entity entity);

    /// Between frames: the two entities of each open pair, in entity order.
    [[nodiscard]] Value::List Save() const;
    /// Pairs that no longer meet end with the next tick.
    void Load(const Value::List& saved);

private:
    static constexpr std::uint32_t kTold = ~0U;
    static constexpr std::uint32_t kMissed = ~1U;

    struct Beginning {
        Component first;
        Component second;
        Contact contact;
    };
    struct Ending {
        Entity first;
        Entity second;
        TouchEnd reason = TouchEnd::Left;
    };
    /// One side of a pair.
    struct Side {
        Entity other;
        std::uint32_t news = kTold;  ///< Or kMissed, or the index of the Beginning that it has yet to hear of.
    };
    struct Sides {
        Entity entity;
        std::vector<Side> open;  ///< By the other's handle: for searching, and never for the order of events.
    };
    /// One side's turn to hear of an event.
    struct Turn {
        std::uint64_t order = 0;
        std::uint32_t event = 0;
        bool leads = false;  ///< It is the first of the two to hear.
        Entity entity;
        Entity other;
    };

    static void AddTurns(std::vector<Turn>& turns, std::size_t event, Entity first, Entity second);
    static void Sort(std::vector<Turn>& turns);
    void AnnounceBeginnings();
    void AnnounceEnds();
    Side* Find(Entity entity, Entity other);
    void Open(Entity entity, Entity other, std::uint32_t news);
    /// Tells the entity of the beginning, if it has yet to hear of it and still can.
    void CatchUp(Entity entity, Entity other);
    /// Drops the entity's side, if it is open, and tells it.
    void Finish(Entity entity, Entity other, TouchEnd reason, bool silently = false);

    Kind kind_;
    Meeting meet_;
    std::vector<Sides> sides_;  ///< By the slot of the entity's handle.
    std::vector<Beginning> beginnings_;
    std::vector<Ending> endings_;
};

}  // namespace tickwork::physics
