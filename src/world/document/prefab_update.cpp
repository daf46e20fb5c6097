#include "world/document/prefab_update.h"

#include <algorithm>

#include "world/components/objects.h"
#include "world/lifecycle/activation.h"
#include "world/lifecycle/destruction.h"
#include "world/lifecycle/factory.h"
#include "world/schedule/dispatch.h"

namespace tickwork::detail {
namespace {

/// The type that an older project's has become, or null.
const ComponentType* PresentType(const Runtime& runtime, const ComponentType& former) {
    const ComponentType* named = runtime.data().FindType(former.name);
    return named == nullptr ? nullptr : runtime.LinksOf(*named).built_as;
}

/// A key that was left to default to its type's name follows when the type is renamed.
bool IsSameComponent(const ComponentPlan& before, const ComponentPlan& after) {
    return before.key == after.key ||
           (after.key == after.type->name && std::ranges::count(after.type->attributes.renamed_from, before.key) > 0);
}

/// One instance's mistake, such as a constructor that throws, does not keep the others from their update.
template <class Action>
void Reporting(Runtime& runtime, Action action) {
    try {
        action();
    } catch (...) {
        ReportException(runtime);
    }
}

}  // namespace

void PrefabUpdate::Build(const ProjectData& before) {
    const Scoped frozen(runtime_.freeze, Freeze::Constructor);
    instances_ = FindInstances(runtime_, before, runtime_.data());
    for (Instance& instance : instances_) {
        for (const Instance::Part& part : instance.parts) {
            values_.UpdateEntity(part);
            Reporting(runtime_, [&] { CompareComponents(instance, part); });
        }
        Reporting(runtime_, [&] { BuildChildren(instance); });
    }
    FillNew();
    for (const Kept& kept : kept_)
        Reporting(runtime_, [&] { values_.UpdateFields(*kept.instance, kept.address, kept.before, kept.after); });
}

void PrefabUpdate::Finish() {
    const BusyScope busy(runtime_);
    Destroy();
    Create();
    Switch();
}

std::optional<Address> PrefabUpdate::Find(Row row, const ComponentPlan& plan) const {
    for (const Address address : runtime_.entities.ComponentsOf(row)) {
        const Header& header = runtime_.pools[address];
        if (header.Is(Header::kAlive) && IsSameComponent({.key = runtime_.keys.Text(header.key)}, plan)) return address;
    }
    return std::nullopt;
}

bool PrefabUpdate::IsOverridden(Address address, std::string_view suffix) const {
    const Header& header = runtime_.pools[address];
    return detail::IsOverridden(runtime_, header.row, runtime_.keys.Text(header.key).append(suffix));
}

void PrefabUpdate::CompareComponents(const Instance& instance, const Instance::Part& part) {
    const std::vector<ComponentPlan>& olds = part.before->components;
    for (const ComponentPlan& after : part.after->components) {
        if (after.type->role != Role::Component) continue;
        const auto before =
            std::ranges::find_if(olds, [&](const ComponentPlan& old) { return IsSameComponent(old, after); });
        CompareComponent({&instance, part.after, &after, part.row}, before == olds.end() ? nullptr : &*before);
    }
    for (const ComponentPlan& before : olds) {
        const auto is_kept = [&](const ComponentPlan& after) { return IsSameComponent(before, after); };
        if (before.type->role != Role::Component || std::ranges::any_of(part.after->components, is_kept)) continue;
        const std::optional<Address> address = Find(part.row, before);
        if (!address || IsOverridden(*address, ".*")) continue;
        if (IsOverridden(*address, "") || IsOverridden(*address, ".type")) {
            kept_.push_back({&instance, *address, &before, nullptr});  // The scene lists it, so now it is the scene's.
        } else {
            removed_.push_back(*address);
        }
    }
}

void PrefabUpdate::CompareComponent(const Planned& now, const ComponentPlan* before) {
    const std::optional<Address> address = Find(now.row, *now.plan);
    if (!address) {
        // One that the prefab had before was removed by the scene or the game.
        if (before == nullptr) BuildComponent(now);
    } else if (IsOverridden(*address, ".*")) {
        return;
    } else if (before != nullptr && PresentType(runtime_, *before->type) != now.plan->type &&
               &runtime_.pools.TypeOf(*address) != now.plan->type && !IsOverridden(*address, ".type")) {
        removed_.push_back(*address);
        replacements_.push_back(now);
    } else if (IsA(runtime_.pools.TypeOf(*address), *now.plan->type)) {
        kept_.push_back({now.instance, *address, before, now.plan});
    }
}

void PrefabUpdate::BuildComponent(const Planned& planned) {
    const ComponentPlan& plan = *planned.plan;
    if (!runtime_.entities.records[planned.row].findable() ||
        runtime_.Find(planned.row, runtime_.KeyFromPlan(plan.key_symbol)) ||
        (plan.type->batched && First(runtime_.EntityAt(planned.row), *plan.type)))
        return;
    // It runs where it is declared: after the nearest one before it, and so ahead of those added at run time.
    const std::span<const Address> all = runtime_.entities.ComponentsOf(planned.row);
    auto next = std::ranges::find(all, Role::Component, [&](Address each) { return runtime_.pools.TypeOf(each).role; });
    for (const ComponentPlan* earlier = planned.entity->components.data(); earlier != &plan; ++earlier) {
        if (const std::optional<Address> address = Find(planned.row, *earlier))
            next = std::max(next, std::ranges::find(all, *address) + 1);
    }
    const bool as_declared = runtime_.project.settings().component_order == ComponentOrder::Declared &&
                             plan.key_symbol != kClassKey && next != all.end();
    const std::vector<Address> built =
        detail::BuildComponent(runtime_, planned.row, plan, as_declared ? std::optional(*next) : std::nullopt);
    for (const Address service : std::span(built).first(built.size() - 1)) InjectServices(runtime_, service);
    unfilled_.emplace_back(built.back(), planned);
    new_components_.insert(new_components_.end(), built.begin(), built.end());
}

void PrefabUpdate::BuildChildren(Instance& instance) {
    for (const std::uint32_t index : instance.added) {
        const EntityPlan& plan = instance.after.plan->entities[index];
        const Row parent = instance.after.rows[plan.parent];
        if (parent == kNoRow || !runtime_.entities.records[parent].findable()) continue;
        CountCreation(runtime_, 1, plan.label->origin);
        if (plan.id != 0) RequireFreeId(runtime_, plan.id);
        const Row row = runtime_.entities.records.size();
        try {
            BuildEntity(runtime_, plan, {.chunk = runtime_.LabelOf(parent).chunk}, parent, false);
        } catch (...) {
            Evict(runtime_, row);
            throw;
        }
        new_entities_.push_back(instance.after.rows[index] = row);
        const ComponentPlan* component = plan.components.data();
        for (const Address address : runtime_.entities.ComponentsOf(row)) {
            unfilled_.emplace_back(address, Planned{&instance, &plan, component++, row});
            new_components_.push_back(address);
        }
    }
}

void PrefabUpdate::FillNew() {
    for (const auto& [address, planned] : std::exchange(unfilled_, {})) {
        const PlannedRows& instance = planned.instance->after;
        FillComponent(runtime_, address, *planned.plan,
                      [&](std::size_t link) { return instance.Follow(runtime_, link); });
    }
}

void PrefabUpdate::Destroy() {
    const std::size_t waiting = runtime_.destroy_queue.size();
    for (const Address address : removed_) RemoveComponent(runtime_, address);
    for (const Instance& instance : instances_) {
        for (const Row row : instance.removed) {
            if (!detail::IsOverridden(runtime_, row, ".name"))
                DestroyEntity(runtime_, row);  // Else the scene lists it.
        }
    }
    if (runtime_.destroy_queue.size() > waiting) RunDestruction(runtime_);
}

void PrefabUpdate::Create() {
    {
        const Scoped frozen(runtime_.freeze, Freeze::Constructor);
        for (const Planned& planned : replacements_) Reporting(runtime_, [&] { BuildComponent(planned); });
        FillNew();
    }
    for (const auto step : {RunCreate, RunInit, RunFirstActivate}) {
        for (const Address address : new_components_) {
            if (runtime_.pools[address].Is(Header::kAlive)) step(runtime_, address);
        }
    }
    for (const Row row : new_entities_) {
        const Row parent = runtime_.entities.records[row].parent;
        if (parent == kNoRow || parent >= new_entities_.front()) continue;
        TellOf(runtime_, row, Callback::AddedToParent, runtime_.EntityAt(parent));
        TellOf(runtime_, parent, Callback::ChildAdded, runtime_.EntityAt(row));
    }
    for (const Row row : new_entities_) Announce(runtime_, row);
}

void PrefabUpdate::Switch() const {
    for (const auto& [instance, address, before, after] : kept_) {
        const bool was = before == nullptr || before->enabled;
        const bool is = after == nullptr || after->enabled;
        if (was != is && runtime_.pools[address].Is(Header::kAlive) && !IsOverridden(address, ".enabled"))
            SetEnabled(runtime_, address, is);
    }
    for (const Instance& instance : instances_) {
        for (const Instance::Part& part : instance.parts) {
            if (part.before->active != part.after->active &&
                runtime_.entities.records[part.row].Is(EntityRecord::kAlive) &&
                !detail::IsOverridden(runtime_, part.row, ".active"))
                runtime_.EntityAt(part.row).SetActive(part.after->active);
        }
    }
}

void ReloadAs(World& world, const Project& project) {
    const Project before = world.project();  // NOLINT(performance-unnecessary-copy-initialization): it is replaced
    PrefabUpdate update(world.runtime());
    ApplyWorld(world, CaptureWorld(world, Annotations::Kept),
               {.project = project, .thawed = [&] { update.Build(before.data()); }});
    update.Finish();
}

}  // namespace tickwork::detail
