#include "state/deltas.h"

#include <algorithm>
#include <set>

#include "base/fail.h"
#include "state/compare.h"

namespace tickwork::state {
namespace {

/// Removes the entry, and gives its value or an empty one.
template <class T>
T TakeEntry(Value::Map& map, std::string_view key) {
    const auto found = std::ranges::find(map, key, &Value::Map::value_type::first);
    if (found == map.end()) return {};
    T taken = std::move(found->second.template As<T>());
    map.erase(found);
    return taken;
}

}  // namespace

void RecordedState::Apply(detail::Delta delta) {
    ++deltas_;
    auto earlier_systems = TakeEntry<Value::Map>(rest_, "systems");
    rest_ = std::move(delta.document.As<Value::Map>());
    auto systems = TakeEntry<Value::Map>(rest_, "systems");
    for (const Value& name : TakeEntry<Value::List>(rest_, "unchanged")) {
        const auto kept = std::ranges::find(earlier_systems, name.As<std::string>(), &Value::Map::value_type::first);
        if (kept != earlier_systems.end()) systems.push_back(*kept);
    }
    std::ranges::sort(systems, {}, &Value::Map::value_type::first);
    if (!systems.empty()) rest_.emplace_back("systems", std::move(systems));
    TakeEntry<Value::List>(rest_, "suspended_tasks");  // A delta leaves these to the checksum, since they can be many.
    checksums_ = TakeEntry<Value::Map>(rest_, "checksums");
    for (const Value& id : TakeEntry<Value::List>(rest_, "removed")) {
        entities_.erase(id.AsInteger());
        removed_in_[id.AsInteger()] = deltas_;
    }
    for (Value& entity : TakeEntry<Value::List>(rest_, "entities")) {
        const std::int64_t id = entity["id"].AsInteger();
        // Script objects are numbered as a capture meets them, so the numbers of two deltas have nothing in common.
        ForEachLeaf(entity, [](Value& leaf) {
            if (auto* link = leaf.If<detail::ObjectLink>()) link->index = 0;
        });
        entities_[id] = {std::move(entity), {}, deltas_};
    }
    const auto find = [this](std::int64_t id) -> Value& {
        const auto found = entities_.find(id);
        if (found == entities_.end()) Fail("entity {} changes, but does not exist", id);
        return found->second.entity;
    };
    detail::ApplyMoves(delta.moves, find);
    detail::ApplyAdjustments(delta.adjustments, find);
    service_hooks_.clear();
    for (Value& hook : TakeEntry<Value::List>(rest_, "hooks")) {
        const auto owner = entities_.find(hook["id"].AsInteger());
        (owner == entities_.end() ? service_hooks_ : owner->second.hooks).push_back(std::move(hook));
    }
}

Value RecordedState::Current(Value value, std::int64_t recorded_in) const {
    ForEachLeaf(value, [&](Value& leaf) {
        const auto* link = leaf.If<detail::EntityLink>();
        if (link == nullptr) return;
        const auto removed = removed_in_.find(link->number);
        if (link->number < detail::kWorldItself || (removed != removed_in_.end() && removed->second > recorded_in))
            leaf = detail::EntityLink{detail::kWorldItself - 1};
    });
    return value;
}

Value RecordedState::Document(const Value& model) const {
    Value::List entities;
    Value::List hooks = service_hooks_;
    std::set<std::int64_t> added;
    const auto add = [&](std::int64_t id) {
        const auto found = entities_.find(id);
        if (found == entities_.end() || !added.insert(id).second) return;
        entities.push_back(Current(found->second.entity, found->second.delta));
        hooks.insert(hooks.end(), found->second.hooks.begin(), found->second.hooks.end());
    };
    for (const Value& entity : model["entities"].As<Value::List>()) add(entity["id"].AsInteger());
    for (const auto& entry : entities_) add(entry.first);
    std::ranges::sort(hooks, {}, [](const Value& hook) { return hook["serial"].As<std::uint64_t>(); });

    Value document = Current(rest_, deltas_);
    auto& entries = document.As<Value::Map>();
    entries.emplace_back("entities", std::move(entities));
    entries.emplace_back("hooks", std::move(hooks));
    return document;
}

std::vector<Difference> RecordedState::CompareWith(const Value& document, const Value::Map& checksums) const {
    // The document goes the same way, so that the two have the same form.
    RecordedState other(document);
    auto systems = TakeEntry<Value::Map>(other.rest_, "systems");
    for (const auto& checksum : checksums)
        std::erase_if(systems, [&](const auto& system) { return system.first == checksum.first; });
    if (!systems.empty()) other.rest_.emplace_back("systems", std::move(systems));

    std::vector<Difference> found = Compare(Document(document), other.Document(document), kMostDifferences);
    if (!found.empty()) return found;
    // A system without state has no checksum, so either side may lack one.
    const auto text_in = [](const Value::Map& sums, const std::string& name) {
        const auto sum = std::ranges::find(sums, name, &Value::Map::value_type::first);
        return sum != sums.end() ? sum->second.ToString() : "none";
    };
    for (const Value::Map* side : {&checksums_, &checksums}) {
        for (const auto& [name, checksum] : *side) {
            Difference sums{"the checksum of systems." + name, text_in(checksums_, name), text_in(checksums, name)};
            if (sums.first != sums.second) return {sums};
        }
    }
    return {{"the order of entities, or which script objects are shared", "one way", "another"}};
}

}  // namespace tickwork::state
