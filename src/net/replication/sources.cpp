#include "net/replication/sources.h"

#include "base/fail.h"
#include "net/replication/hub.h"

namespace tickwork::net {
namespace {

using detail::ComponentPlan;
using detail::EntityPlan;
using detail::Plan;

void WriteProvenanceIn(const ComponentType& replicated, const std::string& source, Plan& plan) {
    for (std::size_t index = 0; index < plan.entities.size(); ++index) {
        for (ComponentPlan& component : plan.entities[index].components) {
            if (!IsA(*component.type, replicated)) continue;
            const auto field = [&](std::string_view name) {
                return static_cast<std::uint32_t>(component.type->FindField(name) - component.type->fields.data());
            };
            component.fields.push_back({field("source"), source});
            component.fields.push_back({field("index"), static_cast<std::int64_t>(index)});
        }
    }
}

/// Links to what goes lead nowhere, until the client has spawned it.
void DropReplicated(const detail::ProjectData& project, Plan& plan) {
    const std::vector<std::uint32_t> anchors = AnchorsIn(project, plan);
    std::vector<std::uint32_t> new_index(anchors.size(), detail::LinkPlan::kOutside);
    std::vector<EntityPlan> kept;
    for (std::size_t i = 0; i < anchors.size(); ++i) {
        if (anchors[i] != EntityPlan::kRoot) continue;
        new_index[i] = static_cast<std::uint32_t>(kept.size());
        EntityPlan& entity = kept.emplace_back(std::move(plan.entities[i]));
        if (entity.parent != EntityPlan::kRoot) entity.parent = new_index[entity.parent];
    }
    plan.entities = std::move(kept);
    for (detail::LinkPlan& link : plan.links) {
        if (link.target != detail::LinkPlan::kOutside) link.target = new_index[link.target];
    }
}

}  // namespace

void WriteProvenance(detail::ProjectData& project) {
    const ComponentType& replicated = TypeFor<Replicated>(project);
    for (auto& [id, plan] : project.prefabs) WriteProvenanceIn(replicated, "prefabs/" + id, plan);
    for (auto& [id, plan] : project.scenes) WriteProvenanceIn(replicated, "scenes/" + id, plan);
}

Project ForClient(const Project& project) {
    const auto data = std::make_shared<detail::ProjectData>(project.data());
    for (auto& scene : data->scenes) DropReplicated(*data, scene.second);
    data->attachments[detail::KeyOf<ClientMark>()] = std::make_shared<ClientMark>();
    data->load_again = []() -> Project { Fail("a client cannot reload: it must have the files that its server has"); };
    return Project(data);
}

bool HasReplicated(const detail::ProjectData& project, const EntityPlan& entity) {
    const ComponentType& replicated = TypeFor<Replicated>(project);
    return std::ranges::any_of(entity.components,
                               [&](const ComponentPlan& each) { return IsA(*each.type, replicated); });
}

std::vector<std::uint32_t> AnchorsIn(const detail::ProjectData& project, const Plan& plan) {
    std::vector<std::uint32_t> anchors;
    for (const EntityPlan& entity : plan.entities) {
        const std::uint32_t inherited = entity.parent == EntityPlan::kRoot ? EntityPlan::kRoot : anchors[entity.parent];
        anchors.push_back(HasReplicated(project, entity) ? static_cast<std::uint32_t>(anchors.size()) : inherited);
    }
    return anchors;
}

Sources::Sources(Project project) : project_(std::move(project)) {
    for (const auto& [id, plan] : project_.data().prefabs) sources_.push_back({"prefabs/" + id, &plan});
    for (const auto& [id, plan] : project_.data().scenes) sources_.push_back({"scenes/" + id, &plan, id});
}

std::uint32_t Sources::NumberOf(std::string_view name) const {
    const auto found = std::ranges::lower_bound(sources_, name, {}, &Source::name);
    return found != sources_.end() && found->name == name ? static_cast<std::uint32_t>(found - sources_.begin()) + 1
                                                          : 0;
}

const Source& Sources::operator[](std::uint32_t number) const {
    if (number == 0 || number > sources_.size()) Fail("there is no prefab or scene {}", number);
    return sources_[number - 1];
}

}  // namespace tickwork::net
