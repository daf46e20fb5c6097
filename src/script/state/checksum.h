#pragma once

// The scripts' part of the world's checksum, which costs what was written and has no address and no garbage in it.
//
// The heap is hashed in *units*: an object and all that it holds without a handle. Each component is one, and the world
// takes its hash with the rest of its entity. The globals are one too. Any other object that a handle points at is a
// *shared* unit, even if another holds it in place. Shared units are numbered as they are met from the roots, so that
// two handles to one object differ from two handles to equal objects.
//
// A write has its unit hashed again. Only a change to a link has the units numbered again, which reads no object.

#include <map>
#include <set>
#include <span>
#include <vector>

#include "script/state/unit_hasher.h"

namespace tickwork::script {

class HeapChecksum {
public:
    explicit HeapChecksum(Vm& vm);

    /// As Language::UpdateChecksums.
    void Update(std::span<const Self> written, bool entities_changed);

    // These are as of the last update.
    /// Of all but the components' own units.
    [[nodiscard]] std::uint64_t shared_sum() const { return contents_sum_ + links_sum_; }
    [[nodiscard]] detail::Language::FieldsChecksum Of(Offset component) const;
    [[nodiscard]] std::vector<Component> LinkingComponents() const;

private:
    using Id = std::uint32_t;
    enum class Kind : std::uint8_t { Free, Component, Root, Shared };

    struct Unit {
        Kind kind = Kind::Free;
        bool is_stale = false;
        Offset object = 0;
        /// What it is known by in any world: a shared unit's number, or a hash of a component's id and key.
        std::uint64_t label = 0;
        std::uint64_t share = 0;     ///< Of contents_sum_.
        std::uint64_t entities = 0;  ///< A hash of their ids, unless it is a component without tasks.
        // For Renumber.
        std::uint32_t round = 0;  ///< The last that reached it.
        Id holder = 0;            ///< The unit that holds it in place, if any does.
        bool has_handle = false;

        Component owner;
        UnitContents contents;
    };

    Id Add(Kind kind, Offset object, std::uint64_t label);
    void Remove(Id id);
    void MarkStale(Id id);
    void MarkWritten();
    /// Null unless the unit's object is still that component.
    [[nodiscard]] std::optional<Self> Locate(const Unit& unit) const;
    void AddComponent(Self self);
    [[nodiscard]] bool IsComponent(Offset object) const;

    void HashStale();
    /// Returns whether its links changed.
    bool Rehash(Id id);
    /// Keeps the indices below in step with a unit's contents.
    void Index(Id id, const UnitContents& before, const UnitContents& after);
    [[nodiscard]] static bool SharesEntities(Kind kind, const UnitContents& contents);
    void HashEntities(Unit& unit);
    void UpdateShare(Unit& unit);

    void Renumber();
    void FollowLinks(Id id);
    Id Reach(const UnitContents::Link& link, Id from);
    void RemoveUnshared(const std::vector<Id>& before);

    Vm& vm_;
    UnitMap map_;
    UnitHasher hasher_;
    std::vector<Unit> units_;  ///< By Id, from 1.
    std::vector<Id> free_;
    std::vector<Id> stale_;
    Id kept_ = 0;

    std::map<std::uint64_t, Id> linking_;         ///< By label, the components and roots that a save gives links.
    std::set<std::pair<Offset, Id>> handles_to_;  ///< A component, and a unit that has a handle to it.
    std::set<Id> with_entities_;                  ///< The units whose share depends on some.
    std::vector<Id> numbered_;                    ///< The shared units.
    std::uint32_t round_ = 0;
    bool needs_renumbering_ = false;

    std::uint64_t contents_sum_ = 0;
    std::uint64_t links_sum_ = 0;
    store::Runs written_;
};

}  // namespace tickwork::script
