#include "content/planner.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "content/paths.h"

namespace tickwork::content {
namespace {

using detail::EntityPlan;

class Planner {
public:
    Planner(const Project& project, PlanKind kind, bool lints, std::span<const PathReference> references,
            Problems& problems)
        : project_(project), kind_(kind), lints_(lints), references_(references), problems_(problems) {}

    detail::Plan Make(const Drafts& roots) {
        std::size_t count = 0;
        for (const auto& root : roots) count += root->entities;
        plan_.entities.reserve(count);
        for (const auto& root : roots) Add(*root, EntityPlan::kRoot);
        for (std::uint32_t i = 0; i < count; ++i) {
            CheckId(i);
            Link(i);
            Check(i);
        }
        return std::move(plan_);
    }

private:
    void Add(const EntityDraft& draft, std::uint32_t parent) {
        const auto index = static_cast<std::uint32_t>(plan_.entities.size());
        EntityPlan entity{LabelOf(draft, parent), parent, draft.local, draft.active, draft.id};
        entity.components.reserve(draft.components.size());
        for (const auto& component : draft.components) {
            detail::ComponentPlan plan{component->type, std::string(component->key), component->enabled};
            plan.fields.reserve(component->fields.size());
            for (const FieldDraft& field : component->fields) plan.fields.push_back(field.plan);
            entity.components.push_back(std::move(plan));
        }
        plan_.entities.push_back(std::move(entity));
        drafts_.push_back(&draft);
        for (const auto& child : draft.children) Add(*child, index);
    }

    std::shared_ptr<const detail::Label> LabelOf(const EntityDraft& draft, std::uint32_t parent) {
        detail::Label label{.name = std::string(draft.name), .prefab = std::string(draft.prefab)};
        if (draft.prefab_part && parent != EntityPlan::kRoot) {
            const std::string& around = plan_.entities[parent].label->origin;
            label.origin = fmt::format("{}{}{}", around, around.ends_with(':') ? "" : "/", draft.name);
        } else if (!draft.prefab.empty()) {
            label.origin = label.prefab + ':';
        }
        for (const Node* tag : draft.tags) label.tags.emplace_back(tag->text);
        label.overrides = draft.overrides;

        std::shared_ptr<const detail::Label> made = detail::MakeLabel(std::move(label));
        const std::shared_ptr<const detail::Label>& known = labels_.try_emplace(made->hash, made).first->second;
        return *known == *made ? known : made;
    }

    /// A mistake that a prefab's line causes in another file says where that file uses the prefab.
    void Report(const Node& at, std::uint32_t entity, std::string message) {
        std::uint32_t user = entity;
        const YamlFile* file = drafts_.front()->node->file;
        while (drafts_[user]->node->file != file) user = plan_.entities[user].parent;
        std::vector<std::string> notes;
        if (at.file != file) {
            const Place place = drafts_[user]->node->place();
            notes.push_back(fmt::format("for '{}', from {}:{}:{}", PathOf(plan_.entities, entity), place.file,
                                        place.line, place.column));
        }
        problems_.Report(at, std::move(message), std::move(notes));
    }

    void CheckId(std::uint32_t index) {
        const EntityDraft& draft = *drafts_[index];
        if (draft.id <= 0) return;
        const auto [first, fresh] = ids_.emplace(draft.id, index);
        if (fresh) return;
        Report(*draft.id_node, index,
               fmt::format("the id {} is already taken by '{}'", draft.id, PathOf(plan_.entities, first->second)));
    }

    void Link(std::uint32_t index) {
        for (detail::ComponentPlan& component : plan_.entities[index].components) {
            for (detail::FieldPlan& field : component.fields) {
                if (!field.has_links) continue;
                ForEachLeaf(field.value, [&](Value& leaf) {
                    auto* link = leaf.If<detail::EntityLink>();
                    if (link == nullptr) return;
                    plan_.links.push_back(Follow(references_[static_cast<std::size_t>(link->number)], index));
                    link->number = static_cast<std::int64_t>(plan_.links.size() - 1);
                });
            }
        }
    }

    detail::LinkPlan Follow(const PathReference& reference, std::uint32_t from) {
        if (!paths_) paths_.emplace(plan_.entities, kind_);
        const Node& path = *reference.node;
        Destination destination = paths_->Follow(path.text, from);
        if (destination.problem.empty()) {
            if (reference.component != nullptr && destination.link.target != detail::LinkPlan::kOutside) {
                CheckComponent(reference, destination.link.target, from);
            }
        } else if (!MayBeInherited(destination) && failed_.insert(&path).second) {
            Report(path, from,
                   fmt::format("cannot follow the path '{}': {}{}", path.text, destination.problem,
                               problems_.worth_suggesting() ? paths_->SuggestFor(destination) : ""));
        }
        return std::move(destination.link);
    }

    /// Whether the missing entity may be in a prefab that did not load.
    [[nodiscard]] bool MayBeInherited(const Destination& failed) const {
        return failed.last != EntityPlan::kRoot && drafts_[failed.last]->incomplete;
    }

    void CheckComponent(const PathReference& reference, std::uint32_t target, std::uint32_t from) {
        const auto& wanted = static_cast<const detail::ComponentType&>(*reference.component);
        const auto fits = [&](const detail::ComponentPlan& component) {
            return (reference.key.empty() || component.key == reference.key) &&
                   (component.type == nullptr || IsA(*component.type, wanted));
        };
        if (drafts_[target]->incomplete || std::ranges::any_of(plan_.entities[target].components, fits)) return;
        Report(*reference.node, from,
               fmt::format("'{}' has no {}{}", reference.node->text, wanted.name,
                           reference.key.empty() ? "" : fmt::format(" with the key '{}'", reference.key)));
    }

    void Check(std::uint32_t index) {
        const EntityDraft& draft = *drafts_[index];
        if (draft.incomplete || std::ranges::any_of(draft.components, &ComponentDraft::faulty)) return;
        detail::CheckEntity(project_, plan_.entities[index].components,
                            [&](std::size_t which, std::string_view field, std::string message) {
                                Report(NodeOf(*draft.components[which], field), index, std::move(message));
                            });
        if (!lints_) return;
        for (const auto lint : project_.data().entity_lints) {
            lint(project_.data(), plan_.entities[index].components,
                 [&](std::size_t which, std::string_view field, std::string message) {
                     problems_.Report(NodeOf(*draft.components[which], field), std::move(message), {},
                                      Severity::Warning);
                 });
        }
    }

    /// Where the field was set, or else the component.
    static const Node& NodeOf(const ComponentDraft& component, std::string_view name) {
        for (const FieldDraft& field : component.fields) {
            if (component.type->fields[field.plan.index].name == name) return *field.node;
        }
        return *component.node;
    }

    const Project& project_;
    PlanKind kind_;
    bool lints_;
    std::span<const PathReference> references_;
    Problems& problems_;

    detail::Plan plan_;
    std::vector<const EntityDraft*> drafts_;  ///< One for each entity of the plan.
    std::unordered_map<std::uint64_t, std::shared_ptr<const detail::Label>> labels_;  ///< By hash.
    std::unordered_map<std::int64_t, std::uint32_t> ids_;
    std::optional<PathIndex> paths_;
    std::unordered_set<const Node*> failed_;  ///< Paths that were reported for one instance already.
};

}  // namespace

detail::Plan MakePlan(const Project& project, const Drafts& roots, PlanKind kind, bool lints,
                      std::span<const PathReference> references, Problems& problems) {
    return Planner(project, kind, lints, references, problems).Make(roots);
}

}  // namespace tickwork::content
