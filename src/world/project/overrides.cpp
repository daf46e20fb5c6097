#include "world/project/overrides.h"

#include "base/fail.h"
#include "base/text.h"
#include "reflect/typed_values.h"
#include "world/backend.h"

namespace tickwork::detail {
namespace {

EntityPlan& PlannedAt(Plan& plan, std::string_view path) {
    std::uint32_t current = 0;
    for (const std::string_view name : Split(path, '/')) {
        if (name.empty() || name == ".") continue;
        std::vector<std::uint32_t> matches;
        std::vector<std::string_view> names;
        for (std::uint32_t i = current + 1; i < plan.entities.size(); ++i) {
            if (plan.entities[i].parent != current) continue;
            if (names.emplace_back(plan.entities[i].label->name) == name) matches.push_back(i);
        }
        if (matches.empty())
            Fail("{} has no child '{}'{}", plan.entities[current].label->name, name, Suggest(name, names));
        if (matches.size() > 1) Fail("the path '{}' is ambiguous", path);
        current = matches.front();
    }
    return plan.entities[current];
}

void OverrideInPlan(const Runtime& runtime, Plan& plan, std::string_view target, const Value& value) {
    const std::size_t slash = target.rfind('/');
    const std::size_t key_begin = slash == std::string_view::npos ? 0 : slash + 1;
    const std::size_t dot = target.find('.', key_begin);
    if (dot == std::string_view::npos) Fail("expected key.field");
    EntityPlan& entity = PlannedAt(plan, target.substr(0, key_begin));
    const std::string_view key = target.substr(key_begin, dot - key_begin);
    const auto component = std::ranges::find(entity.components, key, &ComponentPlan::key);
    if (component == entity.components.end()) {
        Fail("{} has no component '{}'{}", entity.label->name, key,
             Suggest(key, entity.components, [](const ComponentPlan& each) -> std::string_view { return each.key; }));
    }
    Label label = *entity.label;
    Override(runtime, *component, target.substr(dot + 1), value, &label.overrides);
    entity.label = MakeLabel(std::move(label));
}

}  // namespace

FieldPlan CheckedField(const Runtime& runtime, const ComponentType& type, std::string_view path, const Value& value) {
    const std::vector<std::string_view> names = Split(path, '.');
    Value nested = value;
    for (std::size_t i = names.size() - 1; i > 0; --i) nested = Fields{{std::string(names[i]), std::move(nested)}};
    const Field& field = type.RequireField(names.front());
    nested = Convert(field, nested);
    if (!runtime.data().tables.empty()) RequireRows(runtime.data().tables, *field.type, nested);
    ForEachLeaf(nested, [&](const Value& leaf) {
        const auto* entity = leaf.If<EntityHandle>();
        if (leaf.If<EntityLink>() != nullptr ||
            (entity != nullptr && entity->runtime != nullptr && entity->runtime != &runtime)) {
            Fail("field '{}': the entity is of another world", path);
        }
    });
    CompleteReferences(*field.type, nested, true);
    return {static_cast<std::uint32_t>(&field - type.fields.data()), std::move(nested)};
}

void Override(const Runtime& runtime, ComponentPlan& component, std::string_view path, const Value& value,
              std::vector<std::string>* overrides) {
    if (path == "enabled") {
        component.enabled = value.As<bool>();
        if (overrides != nullptr) overrides->push_back(component.key + ".enabled");
        return;
    }
    FieldPlan given = CheckedField(runtime, *component.type, path, value);
    const Field& field = component.type->fields[given.index];
    if (overrides != nullptr) ListOverrides(component.key + '.' + field.name, *field.type, given.value, *overrides);
    const auto planned = std::ranges::find(component.fields, given.index, &FieldPlan::index);
    if (planned == component.fields.end()) {
        component.fields.push_back(std::move(given));
        return;
    }
    Overlay(*field.type, planned->value, std::move(given.value));
    planned->has_links = false;
    ForEachLeaf(planned->value, [&](const Value& leaf) { planned->has_links |= leaf.If<EntityLink>() != nullptr; });
}

void CheckOverrides(const Runtime& runtime, const std::vector<ComponentPlan>& components, Entity live) {
    const auto reject = [&](std::size_t index, std::string_view field, const std::string& message) {
        Fail("{}{}{}: {}", components[index].type->name, field.empty() ? "" : ".", field, message);
    };
    CheckEntity(runtime.project, components, reject, live);
}

Plan WithOverrides(const Runtime& runtime, const Plan& plan, const Fields& overrides) {
    Plan changed = plan;
    for (const auto& [target, value] : overrides) {
        try {
            OverrideInPlan(runtime, changed, target, value);
        } catch (const Error& error) {
            Fail("cannot set '{}': {}", target, error.what());
        }
    }
    for (const EntityPlan& entity : changed.entities) CheckOverrides(runtime, entity.components);
    return changed;
}

void CompleteReferences(const Type& type, Value& value, bool strict) {
    ForEachTypedLeaf(type, value, [strict](const Type& leaf_type, Value& leaf) {
        if (leaf_type.kind != Kind::Reference) return;
        const Entity entity(leaf["entity"].As<EntityHandle>());
        const auto& key = leaf["key"].As<std::string>();
        const Type& wanted = *leaf_type.element;
        if (entity == Entity() || (!key.empty() && !entity.alive()) || !wanted.is_component) return;
        const std::optional<Self> found = First(entity, static_cast<const ComponentType&>(wanted), key);
        if (!found && strict) Fail("{} has no {}", entity.path(), wanted.name);
        leaf = (found ? found->component() : Component()).ToValue();
    });
}

}  // namespace tickwork::detail
