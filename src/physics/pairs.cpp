#include "physics/pairs.h"

#include <algorithm>

#include "tickwork/world/system.h"

namespace tickwork::physics {
namespace {

Entity OwnerOf(const Component& component) { return Entity(component.owner_handle()); }

std::uint64_t KeyOfSlots(std::uint32_t slot, std::uint32_t other) { return (std::uint64_t{slot} << 32U) | other; }
std::uint64_t KeyOfSide(Entity entity, Entity other) { return KeyOfSlots(entity.handle().slot, other.handle().slot); }

}  // namespace

void Pairs::Begin(const Component& first, const Component& second, const Contact& contact) {
    beginnings_.push_back({first, second, contact});
}

void Pairs::Announce() {
    AnnounceBeginnings();
    AnnounceEnds();
}

void Pairs::AddTurns(std::vector<Turn>& turns, std::size_t event, Entity first, Entity second) {
    if (!IsReadable(first) || !IsReadable(second)) return;
    const std::uint64_t a = OrderOf(first);
    const std::uint64_t b = OrderOf(second);
    turns.push_back({(a << 32U) | b, static_cast<std::uint32_t>(event), a < b, first, second});
    turns.push_back({(b << 32U) | a, static_cast<std::uint32_t>(event), b < a, second, first});
}

void Pairs::Sort(std::vector<Turn>& turns) {
    std::ranges::sort(turns, {}, [](const Turn& turn) { return std::pair(turn.order, turn.event); });
}

void Pairs::AnnounceBeginnings() {
    std::vector<Turn> turns;
    for (std::size_t i = 0; i < beginnings_.size(); ++i)
        AddTurns(turns, i, OwnerOf(beginnings_[i].first), OwnerOf(beginnings_[i].second));
    Sort(turns);
    for (const Turn& turn : turns) {
        const Beginning& event = beginnings_[turn.event];
        if (turn.leads && Find(turn.entity, turn.other) == nullptr && IsOn(event.first) && IsOn(event.second)) {
            Open(turn.entity, turn.other, turn.event);
            Open(turn.other, turn.entity, turn.event);
            if (!meet_(turn.entity, turn.other)) End(turn.entity, turn.other, TouchEnd::Left);
        }
        CatchUp(turn.entity, turn.other);
    }
    beginnings_.clear();
}

void Pairs::AnnounceEnds() {
    const std::vector<Ending> endings = std::exchange(endings_, {});
    std::vector<Turn> turns;
    for (std::size_t i = 0; i < endings.size(); ++i)
        AddTurns(turns, i, EntityIn(world_, endings[i].first), EntityIn(world_, endings[i].second));
    Sort(turns);
    for (const Turn& turn : turns) {
        // The pairs of a destroyed entity end at the destruction step, unless one side has heard already.
        const bool other_has_heard = Find(turn.other, turn.entity) == nullptr;
        const bool parted = turn.leads && turn.other.alive() && !meet_(turn.entity, turn.other);
        if (turn.entity.alive() && (other_has_heard || parted))
            Finish(turn.entity, turn.other, endings[turn.event].reason);
    }
}

void Pairs::Close(Entity entity) {
    const std::uint32_t slot = entity.handle().slot;
    std::vector<Entity> others;
    for (const auto* entry = sides_.LowerBound(KeyOfSlots(slot, 0));
         entry != nullptr && entry->value.entity.slot == slot; entry = sides_.LowerBound(entry->key + 1))
        others.push_back(EntityIn(world_, entry->value.other));
    std::ranges::sort(others, {}, OrderOf);
    for (const Entity other : others) {
        if (meet_(entity, other)) continue;
        const auto [first, second] = entity.Precedes(other) ? std::pair(entity, other) : std::pair(other, entity);
        CatchUp(second, first);  // So a coin that switches itself off in OnTouch is still picked up.
        const bool neither_alive = !entity.alive() && !other.alive();
        const TouchEnd reason = entity.alive() && other.alive() ? TouchEnd::Disabled : TouchEnd::Destroyed;
        Finish(first, second, reason, neither_alive);
        Finish(second, first, reason, neither_alive);
    }
}

const Pairs::Side* Pairs::Find(Entity entity, Entity other) const {
    const Side* side = sides_.Find(KeyOfSide(entity, other));
    const bool is_theirs = side != nullptr && side->entity.generation == entity.handle().generation &&
                           side->other.generation == other.handle().generation;
    return is_theirs ? side : nullptr;
}

void Pairs::Open(Entity entity, Entity other, std::uint32_t news) {
    if (const Side* former = sides_.Find(KeyOfSide(entity, other))) checksum_ -= former->digest;
    const Side side{Store(entity), Store(other), DigestOf(entity.id(), other.id()), news};
    sides_.Set(KeyOfSide(entity, other), side);
    checksum_ += side.digest;
}

void Pairs::CatchUp(Entity entity, Entity other) {
    const Side* side = Find(entity, other);
    if (side == nullptr || side->news == kTold || side->news == kMissed) return;
    const bool listens = entity.alive() && entity.active();
    const Beginning& event = beginnings_[side->news];
    Open(entity, other, listens ? kTold : kMissed);
    if (!listens) return;
    if (kind_ == Kind::Touches) return Notify<Callback::Touch>(entity, Audience::Active, other);
    Contact contact = event.contact;
    contact.other = other;
    if (entity != OwnerOf(event.first)) contact.normal = -contact.normal;
    Notify<Callback::Contact>(entity, Audience::Active, contact);
}

void Pairs::Finish(Entity entity, Entity other, TouchEnd reason, bool silently) {
    const Side* side = Find(entity, other);
    if (side == nullptr) return;
    const bool was_told = side->news == kTold;
    checksum_ -= side->digest;
    sides_.Erase(KeyOfSide(entity, other));
    if (!was_told || silently) return;
    if (kind_ == Kind::Touches) {
        Notify<Callback::TouchEnd>(entity, Audience::Closing, other, reason);
    } else {
        Notify<Callback::ContactEnd>(entity, Audience::Closing, other);
    }
}

Value::List Pairs::Save() const {
    std::vector<Turn> turns;
    sides_.ForEach([&](const auto& entry) {
        const Entity entity = EntityIn(world_, entry.value.entity);
        const Entity other = EntityIn(world_, entry.value.other);
        if (entity.Precedes(other)) AddTurns(turns, 0, entity, other);
    });
    std::erase_if(turns, [](const Turn& turn) { return !turn.leads; });
    Sort(turns);
    Value::List saved;
    saved.reserve(turns.size() * 2);
    for (const Turn& turn : turns) {
        saved.emplace_back(turn.entity.handle());
        saved.emplace_back(turn.other.handle());
    }
    return saved;
}

void Pairs::Load(const Value::List& saved) {
    for (std::size_t i = 0; i + 1 < saved.size(); i += 2) {
        const Entity first(saved[i].As<detail::EntityHandle>());
        const Entity second(saved[i + 1].As<detail::EntityHandle>());
        if (!IsReadable(first) || !IsReadable(second) || first == second || Find(first, second) != nullptr) continue;
        Open(first, second, kTold);
        Open(second, first, kTold);
        Watch(first);
        Watch(second);
        if (!meet_(first, second)) End(first, second, TouchEnd::Disabled);
    }
}

void Pairs::Commit(Version& into) {
    sides_.Commit(into.sides);
    into.endings = endings_;
    into.checksum = checksum_;
}

void Pairs::Restore(const Version& version) {
    sides_.Restore(version.sides);
    beginnings_.clear();
    endings_ = version.endings;
    checksum_ = version.checksum;
}

}  // namespace tickwork::physics
