#include "script/state/checksum.h"

#include <algorithm>

#include "base/hash.h"
#include "script/bind/handles.h"

namespace tickwork::script {
namespace {

// No shared unit has so high a number.
constexpr std::uint64_t kGlobalsLabel = ~std::uint64_t{0};
constexpr std::uint64_t kKeptLabel = kGlobalsLabel - 1;

/// 0 for one that is dead, and 1 for the world's own.
std::uint64_t LabelOfEntity(const detail::EntityHandle& handle) {
    if (!detail::IsReadable(Entity(handle))) return 0;
    return handle.slot == 0 ? 1 : static_cast<std::uint64_t>(Entity(handle).id()) + 1;
}

bool IsLinking(const UnitContents& contents) { return !contents.links.empty() || contents.has_function_field; }

}  // namespace

HeapChecksum::HeapChecksum(Vm& vm) : vm_(vm), hasher_(vm, map_), units_(1) {
    Add(Kind::Root, kGlobals, kGlobalsLabel);
    kept_ = Add(Kind::Root, 0, kKeptLabel);
}

void HeapChecksum::Update(std::span<const Self> written, bool entities_changed) {
    MarkWritten();
    // Removing one makes others stale, so the list grows.
    for (std::size_t i = 0; i < stale_.size(); ++i) {  // NOLINT(modernize-loop-convert)
        if (const Id id = stale_[i]; units_[id].kind == Kind::Component && !Locate(units_[id])) Remove(id);
    }
    for (const Self self : written) AddComponent(self);
    if (std::exchange(units_[kept_].object, vm_.kept) != vm_.kept) MarkStale(kept_);

    HashStale();
    while (needs_renumbering_) Renumber();
    stale_.clear();
    if (!entities_changed) return;
    for (const Id id : with_entities_) {
        HashEntities(units_[id]);
        UpdateShare(units_[id]);
    }
}

detail::Language::FieldsChecksum HeapChecksum::Of(Offset component) const {
    assert(IsComponent(component));
    const UnitContents& contents = units_[map_.At(component)].contents;
    return {contents.hash, contents.entities};
}

std::vector<Component> HeapChecksum::LinkingComponents() const {
    std::vector<Component> components;
    for (const auto& [label, id] : linking_) {
        if (units_[id].kind == Kind::Component) components.push_back(units_[id].owner);
    }
    return components;
}

HeapChecksum::Id HeapChecksum::Add(Kind kind, Offset object, std::uint64_t label) {
    if (free_.empty()) {
        free_.push_back(static_cast<Id>(units_.size()));
        units_.emplace_back();
    }
    const Id id = free_.back();
    free_.pop_back();
    units_[id] = {.kind = kind, .object = object, .label = label};
    MarkStale(id);
    return id;
}

void HeapChecksum::Remove(Id id) {
    Unit& unit = units_[id];
    const Offset object = unit.object;
    if (object / kBlockAlignment < map_.size() && map_.At(object) == id) map_.Claim(UnitMap::kNone, object, 1);
    // A handle to a component that has gone is one to a plain object.
    for (auto each = handles_to_.lower_bound({object, 0});
         unit.kind == Kind::Component && each != handles_to_.end() && each->first == object; ++each)
        MarkStale(each->second);
    needs_renumbering_ = needs_renumbering_ || (unit.kind == Kind::Component && !unit.contents.links.empty());
    Index(id, unit.contents, {});
    contents_sum_ -= unit.share;
    unit = {};
    free_.push_back(id);
}

void HeapChecksum::MarkStale(Id id) {
    if (units_[id].kind != Kind::Free && !std::exchange(units_[id].is_stale, true)) stale_.push_back(id);
}

void HeapChecksum::MarkWritten() {
    vm_.heap().TakeWritten(written_);
    const auto granules = static_cast<std::uint32_t>(vm_.heap().bytes_in_use() / kBlockAlignment);
    store::Append(written_, {granules, map_.size()});  // A restore may have cut these off.
    store::Clip(written_, map_.size());
    store::ForEachIndex(written_, [this](std::uint32_t granule) { MarkStale(map_.OfGranule(granule)); });
    map_.Resize(granules);
}

std::optional<Self> HeapChecksum::Locate(const Unit& unit) const {
    const std::optional<Self> self = detail::Locate(unit.owner);
    const bool is_there = self && detail::TypeOf(*self).backend && ObjectIn(detail::ReadObject(*self)) == unit.object;
    return is_there ? self : std::nullopt;
}

void HeapChecksum::AddComponent(Self self) {
    const Offset object = ObjectIn(detail::ReadObject(self));
    if (IsComponent(object)) return;
    // After a restore, what handles knew as a plain object may be a component again.
    needs_renumbering_ = needs_renumbering_ || map_.IsShared(object);
    MarkStale(map_.At(object));

    const Component owner = self.component();
    const Id id =
        Add(Kind::Component, object,
            MixWords(LabelOfEntity(owner.owner_handle()), detail::HashOfKey(vm_.runtime(), owner.key_symbol())));
    units_[id].owner = owner;
    map_.Claim(id, object, 1);
}

bool HeapChecksum::IsComponent(Offset object) const {
    const Unit& unit = units_[map_.At(object)];
    return unit.kind == Kind::Component && unit.object == object;
}

/// A shared unit may have become garbage, and be overwritten, so it is read only once all links to it are known.
void HeapChecksum::HashStale() {
    std::vector<Id> shared;
    for (const Id id : stale_) {
        if (!units_[id].is_stale) continue;
        if (units_[id].kind == Kind::Shared) {
            shared.push_back(id);
        } else if (Rehash(id)) {
            needs_renumbering_ = true;
        }
    }
    std::ranges::sort(shared, {}, [this](Id id) { return units_[id].label; });
    for (auto id = shared.begin(); id != shared.end() && !needs_renumbering_; ++id) needs_renumbering_ = Rehash(*id);
}

bool HeapChecksum::Rehash(Id id) {
    Unit& unit = units_[id];
    const UnitContents& fresh = hasher_.Hash(id, unit.object);
    if (unit.kind == Kind::Shared) map_.SetShared(unit.object, id);
    unit.is_stale = false;

    const UnitContents& known = unit.contents;
    const bool is_relinked = fresh.links != known.links || fresh.is_large != known.is_large;
    if (!is_relinked && fresh.hash == known.hash && fresh.entities == known.entities &&
        fresh.components == known.components)
        return false;
    Index(id, known, fresh);
    unit.contents = fresh;
    if (unit.kind == Kind::Component) detail::MarkChanged(*Locate(unit));
    HashEntities(unit);
    UpdateShare(unit);
    return is_relinked;
}

void HeapChecksum::Index(Id id, const UnitContents& before, const UnitContents& after) {
    const Unit& unit = units_[id];
    if (before.components != after.components) {
        for (const Offset component : before.components) handles_to_.erase({component, id});
        for (const Offset component : after.components) handles_to_.emplace(component, id);
    }
    if (unit.kind != Kind::Shared && IsLinking(before) != IsLinking(after))
        IsLinking(after) ? void(linking_.emplace(unit.label, id)) : void(linking_.erase(unit.label));
    if (SharesEntities(unit.kind, before) != SharesEntities(unit.kind, after))
        SharesEntities(unit.kind, after) ? void(with_entities_.insert(id)) : void(with_entities_.erase(id));
}

/// The world hashes those in a component's fields. A task's locals are saved with the scripts' shared state.
bool HeapChecksum::SharesEntities(Kind kind, const UnitContents& contents) {
    return (kind != Kind::Component || contents.has_tasks) && !contents.entities.empty();
}

void HeapChecksum::HashEntities(Unit& unit) {
    unit.entities = 0;
    if (!SharesEntities(unit.kind, unit.contents)) return;
    for (const detail::EntityHandle& entity : unit.contents.entities)
        unit.entities = MixWords(unit.entities, LabelOfEntity(entity));
}

void HeapChecksum::UpdateShare(Unit& unit) {
    const std::uint64_t hash = unit.kind == Kind::Component ? unit.contents.functions : unit.contents.hash;
    contents_sum_ -= unit.share;
    contents_sum_ += unit.share = hash == 0 ? 0 : MixWords(unit.label, hash, unit.entities);
}

/// It may find that units must be split or joined, and then asks for another round.
void HeapChecksum::Renumber() {
    needs_renumbering_ = false;
    ++round_;
    links_sum_ = 0;
    const std::vector<Id> before = std::exchange(numbered_, {});
    std::vector<Id> roots;
    for (const auto& [label, id] : linking_) roots.push_back(id);
    for (const Id id : roots) FollowLinks(id);
    for (std::size_t i = 0; i < numbered_.size(); ++i) FollowLinks(numbered_[i]);  // NOLINT(modernize-loop-convert)
    RemoveUnshared(before);
}

void HeapChecksum::FollowLinks(Id id) {
    const auto is_to_component = [this](const UnitContents::Link& link) { return IsComponent(link.target); };
    if (units_[id].is_stale || std::ranges::any_of(units_[id].contents.links, is_to_component)) Rehash(id);
    UpdateShare(units_[id]);
    // By index, since Reach may add units and hash this one again.
    for (std::size_t i = 0; i < units_[id].contents.links.size(); ++i) {
        const Id target = Reach(UnitContents::Link(units_[id].contents.links[i]), id);
        links_sum_ += MixWords(units_[id].label, i, units_[target].label);
    }
}

HeapChecksum::Id HeapChecksum::Reach(const UnitContents::Link& link, Id from) {
    Id id = map_.At(link.target);
    if (!map_.IsShared(link.target)) {
        const Id holder = std::exchange(id, Add(Kind::Shared, link.target, 0));
        map_.SetShared(link.target, id);
        // Whichever read it last may be holding it in place, and must now link to it.
        const Unit& reader = units_[holder];
        if (reader.kind == Kind::Shared && (reader.round != round_ || reader.is_stale)) {
            MarkStale(holder);
        } else if (reader.kind != Kind::Free && Rehash(holder)) {
            needs_renumbering_ = true;
        }
    }
    Unit& unit = units_[id];
    if (std::exchange(unit.round, round_) != round_) {
        unit.label = numbered_.size();
        unit.has_handle = false;
        numbered_.push_back(id);
    }
    unit.has_handle = unit.has_handle || link.is_handle;
    if (!link.is_handle) unit.holder = from;
    return id;
}

void HeapChecksum::RemoveUnshared(const std::vector<Id>& before) {
    for (const Id id : before) {
        if (units_[id].round != round_) Remove(id);
    }
    std::vector<Id> holders;
    std::erase_if(numbered_, [&](Id id) {
        if (units_[id].has_handle || units_[id].contents.is_large) return false;
        holders.push_back(units_[id].holder);
        Remove(id);
        return true;
    });
    for (const Id id : holders) {
        if (units_[id].kind != Kind::Free) Rehash(id);
        needs_renumbering_ = true;
    }
}

}  // namespace tickwork::script
