#include "world/document/instances.h"

#include <algorithm>
#include <map>

#include "world/entities/hierarchy.h"

namespace tickwork::detail {
namespace {

using Indices = std::vector<std::uint32_t>;
/// Siblings of one name share an origin.
using ByOrigin = std::map<std::string_view, Indices>;

/// A project's prefabs, by their entities' origins.
class PrefabIndex {
public:
    struct Entry {
        const Plan* plan = nullptr;
        Indices namesakes;
    };

    explicit PrefabIndex(const ProjectData& project) {
        for (const auto& [id, plan] : project.prefabs) {
            for (std::uint32_t i = 0; i < plan.entities.size(); ++i) {
                const EntityPlan& entity = plan.entities[i];
                Entry& entry = entries_[entity.label->origin];
                entry.plan = &plan;
                entry.namesakes.push_back(i);
                if (entity.parent != EntityPlan::kRoot)
                    children_[&plan.entities[entity.parent]][entity.label->origin].push_back(i);
            }
        }
    }

    /// Null unless exactly one entity has the origin.
    [[nodiscard]] const Entry* Only(std::string_view origin) const {
        const auto found = entries_.find(origin);
        return found != entries_.end() && found->second.namesakes.size() == 1 ? &found->second : nullptr;
    }

    [[nodiscard]] const ByOrigin& ChildrenOf(const EntityPlan& parent) const { return Get(children_, &parent); }

    template <class Map>
    static const Map::mapped_type& Get(const Map& map, const Map::key_type& key) {
        static const typename Map::mapped_type none;
        const auto found = map.find(key);
        return found == map.end() ? none : found->second;
    }

private:
    std::map<std::string_view, Entry> entries_;
    std::map<const EntityPlan*, ByOrigin> children_;
};

bool HaveSameValues(const Plan& plan, const Indices& namesakes) {
    const auto same = [](const ComponentPlan& a, const ComponentPlan& b) {
        return a.type == b.type && a.key == b.key &&
               std::ranges::equal(a.fields, b.fields, [](const auto& x, const auto& y) {
                   return x.index == y.index && x.value == y.value;
               });
    };
    return std::ranges::all_of(namesakes, [&](std::uint32_t index) {
        return std::ranges::equal(plan.entities[index].components, plan.entities[namesakes.front()].components, same);
    });
}

class InstanceFinder {
public:
    InstanceFinder(const Runtime& runtime, const ProjectData& before, const ProjectData& after)
        : runtime_(runtime), table_(runtime.entities), before_(before), after_(after), seen_(table_.records.size()) {}

    std::vector<Instance> Find() {
        std::vector<Instance> instances;
        for (Row row = 1; row < table_.records.size(); ++row) {
            if (seen_[row] || !table_.records[row].Is(EntityRecord::kAlive)) continue;
            const PrefabIndex::Entry* before = before_.Only(runtime_.LabelOf(row).origin);
            const PrefabIndex::Entry* after = after_.Only(runtime_.LabelOf(row).origin);
            if (before == nullptr || after == nullptr) continue;
            Instance& instance = instances.emplace_back();
            instance.before = {before->plan, std::vector<Row>(before->plan->entities.size())};
            instance.after = {after->plan, std::vector<Row>(after->plan->entities.size())};
            Match(instance, row, before->namesakes.front(), after->namesakes.front(), false);
            std::ranges::sort(instance.added);
        }
        return instances;
    }

private:
    void Match(Instance& instance, Row row, std::uint32_t before, std::uint32_t after, bool attached) {
        if (seen_[row]) return;
        seen_[row] = true;
        instance.before.rows[before] = instance.after.rows[after] = row;
        const Instance::Part part{row, &instance.before.plan->entities[before], &instance.after.plan->entities[after],
                                  attached};
        instance.parts.push_back(part);

        const ByOrigin& old_children = before_.ChildrenOf(*part.before);
        const ByOrigin& new_children = after_.ChildrenOf(*part.after);
        if (old_children.empty() && new_children.empty()) return;
        std::map<std::string_view, std::vector<Row>> living;
        std::set<std::string_view> names;
        for (Row child = table_.records[row].first_child; child != kNoRow; child = table_.records[child].next_sibling) {
            if (!table_.records[child].Is(EntityRecord::kAlive)) continue;
            living[runtime_.LabelOf(child).origin].push_back(child);
            names.insert(runtime_.LabelOf(child).name);
        }
        for (const auto& [origin, olds] : old_children)
            MatchNamesakes(instance, PrefabIndex::Get(living, origin), olds, PrefabIndex::Get(new_children, origin));
        for (const auto& [origin, news] : new_children) {
            const std::size_t known = PrefabIndex::Get(old_children, origin).size();
            // A child of that name which a scene gave it now reads as an override of the prefab's.
            if (known == 0 && names.contains(instance.after.plan->entities[news.front()].label->name)) continue;
            for (std::size_t nth = known; nth < news.size(); ++nth) AddWithDescendants(instance, news[nth]);
        }
    }

    /// They are told apart by their order, unless the game has taken some away.
    void MatchNamesakes(Instance& instance, const std::vector<Row>& rows, const Indices& olds, const Indices& news) {
        const bool in_order = rows.size() == olds.size();
        const bool alike =
            !in_order && HaveSameValues(*instance.before.plan, olds) && HaveSameValues(*instance.after.plan, news);
        for (std::size_t i = 0; i < rows.size(); ++i) {
            const std::size_t nth = in_order ? i : 0;
            if (nth >= news.size()) {
                instance.before.rows[olds[nth]] = rows[i];
                instance.removed.push_back(rows[i]);
            } else if (in_order || alike) {
                Match(instance, rows[i], olds[nth], news[nth], in_order);
            }
        }
    }

    void AddWithDescendants(Instance& instance, std::uint32_t index) const {
        instance.added.push_back(index);
        for (const auto& [origin, namesakes] : after_.ChildrenOf(instance.after.plan->entities[index])) {
            for (const std::uint32_t child : namesakes) AddWithDescendants(instance, child);
        }
    }

    const Runtime& runtime_;
    const EntityTable& table_;
    PrefabIndex before_;
    PrefabIndex after_;
    std::vector<bool> seen_;
};

}  // namespace

Entity PlannedRows::Follow(Runtime& runtime, std::size_t link) const {
    const auto& [target, path] = plan->links[link];
    if (target != LinkPlan::kOutside) return runtime.EntityAt(rows[target]);
    if (rows.front() == kNoRow) return {};
    try {
        return runtime.EntityAt(FollowOutside(runtime, runtime.entities.records[rows.front()].parent, path));
    } catch (const Error&) {
        return {};  // The path has become ambiguous since the entity was created.
    }
}

std::vector<Instance> FindInstances(const Runtime& runtime, const ProjectData& before, const ProjectData& after) {
    return InstanceFinder(runtime, before, after).Find();
}

}  // namespace tickwork::detail
