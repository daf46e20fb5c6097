#include "net/replication/builder.h"

#include <set>

#include "base/fail.h"
#include "net/replication/calls.h"
#include "net/replication/sharing.h"
#include "world/modules.h"

namespace tickwork::net {
namespace {

using detail::ComponentPlan;
using detail::EntityPlan;

constexpr std::uint32_t kNoParent = EntityPlan::kRoot;

/// The entities of the plan that a link of the field leads to.
std::set<std::uint32_t> TargetsOf(const detail::Plan& plan, const detail::FieldPlan& field) {
    std::set<std::uint32_t> targets;
    ForEachLeaf(field.value, [&](const Value& leaf) {
        if (const auto* link = leaf.If<detail::EntityLink>())
            targets.insert(plan.links[static_cast<std::size_t>(link->number)].target);
    });
    targets.erase(detail::LinkPlan::kOutside);
    return targets;
}

}  // namespace

void Builder::Vet(const Description& description) const {
    if (description.id == 0) Fail("an entity has no id");
    detail::CheckName(description.name);
    if (description.source != 0 && description.index >= sources_[description.source].plan->entities.size())
        Fail("{} has no entity {}", sources_[description.source].name, description.index);
    std::set<std::uint32_t> keys;
    std::set<std::uint32_t> batched;
    for (const Description::Member& member : description.members) {
        const ComponentType& type = TypeOfMember(world_.project().data(), member);
        if (!keys.insert(member.key).second || (type.batched && !batched.insert(member.type).second))
            Fail("an entity has a {} twice", type.name);
    }
    for (const Description::Part& part : description.parts) {
        if (part.member >= description.members.size()) Fail("an entity has no component {}", part.member);
        VetPart(world_, TypeOfMember(world_.project().data(), description.members[part.member]), part);
    }
}

ComponentPlan Builder::PlanOf(const Description& description, const Description::Member& member) const {
    ComponentPlan planned{.type = &TypeOfMember(world_.project().data(), member),
                          .key = world_.project().data().keys.Text(member.key),
                          .enabled = member.enabled,
                          .key_symbol = member.key};
    if (description.source == 0) return planned;
    for (const ComponentPlan& filed : sources_[description.source].plan->entities[description.index].components) {
        if (filed.key_symbol == member.key && filed.type == planned.type) planned.fields = filed.fields;
    }
    return planned;
}

Entity Builder::Build(const Description& description, Entity parent) {
    const detail::Plan* plan = description.source != 0 ? sources_[description.source].plan : nullptr;
    detail::Label label = plan != nullptr ? *plan->entities[description.index].label : detail::Label();
    label.name = description.name;
    label.tags = description.tags;
    EntityPlan planned{.label = MakeLabel(std::move(label)),
                       .local = description.pose,
                       .active = description.active,
                       .id = description.id};
    for (const Description::Member& member : description.members)
        planned.components.push_back(PlanOf(description, member));
    PutInRunningOrder(world_.project().data(), planned.components);
    const Entity replica = Add(std::move(planned), description, description.index, parent);

    // In a plan an entity's descendants follow it directly.
    std::map<std::uint32_t, Entity> built{{description.index, replica}};
    for (std::uint32_t index = description.index + 1; plan != nullptr && index < plan->entities.size(); ++index) {
        const EntityPlan& below = plan->entities[index];
        if (below.parent == kNoParent || below.parent < description.index) break;
        if (!built.contains(below.parent) || HasReplicated(world_.project().data(), below)) continue;
        EntityPlan attendant = below;
        attendant.id = 0;
        built[index] = Add(std::move(attendant), description, index, built.at(below.parent));
    }
    return replica;
}

Entity Builder::Add(EntityPlan planned, const Description& description, std::uint32_t index, Entity parent) {
    // What a file gives a parent is born with it, on the server too.
    const bool is_prefab_root = description.source == 0 || (index == 0 && sources_[description.source].scene.empty());
    const Entity entity = creation_.Add(planned, description.chunk, parent, index == description.index, is_prefab_root);
    const Instance instance{description.source, description.batch};
    if (description.source != 0) made_[{instance, index}] = entity;
    batch_.push_back({entity, instance, index, std::move(planned.components)});
    return entity;
}

const Builder::Survey& Builder::SurveyOf(std::uint32_t source) {
    const auto [entry, is_new] = surveys_.try_emplace(source);
    Survey& survey = entry->second;
    if (!is_new) return survey;
    const detail::Plan& plan = *sources_[source].plan;
    survey.anchors = AnchorsIn(world_.project().data(), plan);
    std::map<std::pair<std::uint32_t, std::string_view>, std::uint32_t> namesakes;
    for (std::uint32_t index = 0; index < plan.entities.size(); ++index) {
        const EntityPlan& entity = plan.entities[index];
        survey.nths.push_back(survey.anchors[index] == index ? 0 : namesakes[{entity.parent, entity.label->name}]++);
        for (const ComponentPlan& component : entity.components) {
            for (const detail::FieldPlan& field : component.fields) {
                for (const std::uint32_t target : TargetsOf(plan, field)) {
                    if (survey.anchors[target] != survey.anchors[index])
                        survey.referrers.emplace(survey.anchors[target], Referrer{index, &component, &field});
                }
            }
        }
    }
    return survey;
}

Entity Builder::Locate(const Instance& instance, std::uint32_t index) {
    if (const auto found = made_.find({instance, index}); found != made_.end())
        return found->second.alive() ? found->second : Entity();
    const Source& source = sources_[instance.source];
    const Survey& survey = SurveyOf(instance.source);
    if (source.scene.empty() || survey.anchors[index] != kNoParent) return {};
    // Then the client made it when it loaded the scene.
    const EntityPlan& planned = source.plan->entities[index];
    const Entity parent = planned.parent == kNoParent ? Entity() : Locate(instance, planned.parent);
    if (planned.parent != kNoParent && parent == Entity()) return {};
    return StepDown(world_, parent, source.scene == world_.scene() ? "" : source.scene,
                    {planned.label->name, survey.nths[index]});
}

void Builder::FillFrom(const Instance& instance, Self self, const ComponentPlan& planned) {
    detail::FillComponent(self, planned, [&](std::size_t number) {
        const detail::LinkPlan& link = sources_[instance.source].plan->links[number];
        if (link.target != detail::LinkPlan::kOutside) return Locate(instance, link.target);
        const Entity root = Locate(instance, 0);
        try {
            if (!link.path.starts_with("..")) return detail::FindByPath(world_, link.path);
            return root.alive() ? root.Child(link.path) : Entity();
        } catch (const Error&) {
            return Entity();  // The path has become ambiguous since the server followed it.
        }
    });
}

void Builder::Fill() {
    for (const Built& built : batch_) {
        for (std::size_t i = 0; i < built.components.size(); ++i)
            FillFrom(built.instance, detail::ComponentAt(built.entity, i), built.components[i]);
    }
    for (const Built& built : batch_) {
        if (built.instance.source != 0) MendReferrers(built);
    }
}

void Builder::MendReferrers(const Built& built) {
    const auto [first, last] = SurveyOf(built.instance.source).referrers.equal_range(built.index);
    for (auto each = first; each != last; ++each) {
        const Referrer& referrer = each->second;
        const Entity holder = Locate(built.instance, referrer.entity);
        if (!holder.alive()) continue;
        const auto self = detail::Locate(detail::ComponentByProjectKey(holder, referrer.component->key_symbol));
        if (self && &detail::TypeOf(*self) == referrer.component->type)
            FillFrom(built.instance, *self, {.type = referrer.component->type, .fields = {*referrer.field}});
    }
}

void Builder::Awaken() {
    batch_.clear();
    creation_.Finish();
}

void Builder::Discard() {
    batch_.clear();
    creation_.Discard();
}

void Builder::Sweep() {
    std::erase_if(made_, [](const auto& entry) { return !entry.second.alive(); });
}

}  // namespace tickwork::net
