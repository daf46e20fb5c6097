// The last steps of compiling a prefab or scene.

#include <algorithm>

#include <fmt/core.h>

#include "world/backend.h"
#include "world/components/objects.h"
#include "world/project/project_data.h"
#include "world/schedule/callbacks.h"

namespace tickwork::detail {
namespace {

/// Builds trial objects, as they are asked for, for the components' own checks.
class EntityChecker final : public Checker {
public:
    EntityChecker(const Project& project, const std::vector<ComponentPlan>& components, const Rejection& reject,
                  Entity live)
        : project_(&project), components_(&components), reject_(&reject), live_(live), trials_(components.size()) {}

    void Check(std::size_t index) {
        current_ = index;
        (*components_)[index].type->check(Trial(index), *this);
    }

    void Reject(std::string_view field, std::string message) override {
        (*reject_)(current_, field, std::move(message));
    }
    [[nodiscard]] const Project& project() const override { return *project_; }

private:
    const void* FindSibling(TypeKey key) override {
        const ComponentType* wanted = project_->data().types.FindComponentType(key);
        if (wanted == nullptr) return nullptr;
        if (const auto existing = live_.alive() ? First(live_, *wanted) : std::nullopt)
            return ObjectAs(*existing, *wanted);
        for (std::size_t i = 0; i < components_->size(); ++i) {
            const ComponentType& type = *(*components_)[i].type;
            if (!type.backend && IsA(type, *wanted))
                return static_cast<const char*>(Trial(i)) + OffsetOfBase(type, *wanted);
        }
        return nullptr;
    }

    const void* Trial(std::size_t index) {
        if (trials_[index]) return trials_[index].get();
        const ComponentPlan& planned = (*components_)[index];
        const ComponentType& type = *planned.type;
        trials_[index] = std::shared_ptr<void>(NewObject(type), [&type](void* object) { DeleteObject(type, object); });
        for (const FieldPlan& given : planned.fields) {
            const Field& field = type.fields[given.index];
            Value value = given.value;
            ForEachLeaf(value, [](Value& leaf) {
                if (leaf.If<EntityLink>() != nullptr) leaf = Entity();
            });
            Write(*field.type, static_cast<char*>(trials_[index].get()) + field.offset, value);
        }
        return trials_[index].get();
    }

    const Project* project_;
    const std::vector<ComponentPlan>* components_;
    const Rejection* reject_;
    Entity live_;
    std::vector<std::shared_ptr<void>> trials_;
    std::size_t current_ = 0;
};

}  // namespace

void ListOverrides(const std::string& path, const Type& type, const Value& value, std::vector<std::string>& overrides) {
    if (type.kind != Kind::Struct) {
        overrides.push_back(path);
        return;
    }
    for (const auto& [name, part] : value.As<Value::Map>())
        ListOverrides(fmt::format("{}.{}", path, name), *type.RequireField(name).type, part, overrides);
}

void PutInRunningOrder(const ProjectData& project, std::vector<ComponentPlan>& components) {
    const bool by_key = project.settings.component_order == ComponentOrder::Key;
    const auto rank = [&](const ComponentPlan& component) {
        return std::pair(component.key == "class", by_key ? std::string_view(component.key) : std::string_view());
    };
    if (!std::ranges::is_sorted(components, {}, rank)) std::ranges::stable_sort(components, {}, rank);

    std::map<std::uint32_t, const ComponentType*> services;
    for (const ComponentPlan& component : components) {
        for (const ComponentType* service : project.links[component.type->id].entity_services) {
            services.emplace(project.links[service->id].service_rank, service);
        }
    }
    auto next = components.begin();
    for (const auto& entry : services) next = components.insert(next, PlanService(project, *entry.second)) + 1;
}

ComponentPlan PlanService(const ProjectData& project, const ComponentType& service) {
    const Key key = project.links[service.id].service_key;
    return {.type = &service, .key = project.keys.Text(key), .key_symbol = key};
}

void CheckEntity(const Project& project, const std::vector<ComponentPlan>& components, const Rejection& reject,
                 Entity live) {
    std::optional<EntityChecker> checker;
    for (std::size_t i = 0; i < components.size(); ++i) {
        const ComponentType& type = *components[i].type;
        if (type.batched) {
            const auto first = std::ranges::find(components, &type, &ComponentPlan::type);
            if (&*first != &components[i] || (live.alive() && First(live, type))) {
                reject(i, "", fmt::format("an entity can have only one {}, because it is batched", type.name));
            }
        }
        if (!type.check || type.abstract) continue;
        if (!checker) checker.emplace(project, components, reject, live);
        checker->Check(i);
    }
}

void FinishPlan(ProjectData& project, Plan& plan) {
    std::vector<std::size_t> levels;
    for (EntityPlan& entity : plan.entities) {
        levels.push_back(entity.parent == EntityPlan::kRoot ? 1 : levels[entity.parent] + 1);
        plan.height = std::max(plan.height, levels.back());
        PutInRunningOrder(project, entity.components);
        for (ComponentPlan& component : entity.components) {
            component.key_symbol = project.keys.Intern(component.key);
            plan.callbacks |= project.links[component.type->id].callbacks;
        }
        if (entity.id != 0) plan.ids.push_back(entity.id);
    }
    std::ranges::sort(plan.ids);
}

}  // namespace tickwork::detail
