#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "physics/access.h"
#include "physics/digest.h"
#include "store/map.h"

namespace tickwork::physics {

/// What entities have been told of each other, for contacts or for touches. Whatever the handlers do, each side hears
/// exactly one end for each beginning that it heard.
class Pairs {
public:
    enum class Kind : std::uint8_t { Contacts, Touches };
    /// Whether any parts of the two entities still meet in the simulation.
    using Meeting = std::function<bool(Entity, Entity)>;

    struct Ending {
        StoredEntity first;
        StoredEntity second;
        TouchEnd reason = TouchEnd::Left;
    };
    /// The pairs as they were between two frames.
    struct Version {
        store::MapVersion sides;
        std::vector<Ending> endings;
        Digest checksum = 0;
    };

    Pairs(const World& world, Kind kind, Meeting meet) : world_(world), kind_(kind), meet_(std::move(meet)) {}

    /// Notes that two components have met. `contact` is as the first sees it.
    void Begin(const Component& first, const Component& second, const Contact& contact = {});
    /// Notes that the two may have parted.
    void End(Entity first, Entity second, TouchEnd reason) {
        endings_.push_back({Store(first), Store(second), reason});
    }

    /// Tells of the beginnings that were noted, in entity order, and then of the ends.
    void Announce();
    /// Ends at once those of the entity's pairs that no longer meet.
    void Close(Entity entity);

    /// Between frames: the two entities of each open pair, in entity order.
    [[nodiscard]] Value::List Save() const;
    /// Pairs that no longer meet end with the next tick.
    void Load(const Value::List& saved);

    void Commit(Version& into);
    void Restore(const Version& version);
    /// Of what Save gives.
    [[nodiscard]] Digest checksum() const { return checksum_; }

private:
    static constexpr std::uint32_t kTold = ~0U;
    static constexpr std::uint32_t kMissed = ~1U;

    struct Beginning {
        Component first;
        Component second;
        Contact contact;
    };
    /// One side of a pair.
    struct Side {
        StoredEntity entity;
        StoredEntity other;
        Digest digest = 0;           ///< Of the two ids.
        std::uint32_t news = kTold;  ///< Or kMissed, or the index of the Beginning that it has yet to hear of.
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
    [[nodiscard]] const Side* Find(Entity entity, Entity other) const;
    /// Adds a side, or replaces it.
    void Open(Entity entity, Entity other, std::uint32_t news);
    /// Tells the entity of the beginning, if it has yet to hear of it and still can.
    void CatchUp(Entity entity, Entity other);
    /// Drops the entity's side, if it is open, and tells it.
    void Finish(Entity entity, Entity other, TouchEnd reason, bool silently = false);

    const World& world_;
    Kind kind_;
    Meeting meet_;
    /// By the slots of the two handles: for searching, and never for the order of events.
    store::Map<std::uint64_t, Side> sides_;
    Digest checksum_ = 0;  ///< The sum of the sides' digests.
    std::vector<Beginning> beginnings_;
    std::vector<Ending> endings_;
};

}  // namespace tickwork::physics
