#include "content/components.h"

#include <algorithm>

#include "base/text.h"
#include "content/bounds.h"
#include "reflect/typed_values.h"

namespace tickwork::content {
namespace {

template <class Entity>
auto FindComponent(Entity& entity, std::string_view key) {
    return std::ranges::find(entity.components, key, &ComponentDraft::key);
}

std::string SuggestInherited(std::string_view key, const EntityDraft& entity) {
    return Suggest(key, entity.components, [](const auto& component) { return component->key; });
}

bool HasLinks(const Value& value) {
    bool found = false;
    ForEachLeaf(value, [&](const Value& leaf) { found = found || leaf.If<detail::EntityLink>() != nullptr; });
    return found;
}

std::uint32_t IndexOf(const Field& field, const Type& owner) {
    return static_cast<std::uint32_t>(&field - owner.fields.data());
}

/// A derived type keeps the inherited values; any other starts afresh.
void ChangeType(ComponentDraft& component, const detail::ComponentType* type) {
    const detail::ComponentType* former = std::exchange(component.type, type);
    if (former == nullptr || type == nullptr || !IsA(*type, *former)) component.fields.clear();
    std::vector<FieldDraft> kept;
    for (FieldDraft& field : component.fields) {
        const Field& before = former->fields[field.plan.index];
        const Field* after = type->FindField(before.name);
        if (after == nullptr || after->type != before.type) continue;
        field.plan.index = IndexOf(*after, *type);
        kept.push_back(std::move(field));
    }
    component.fields = std::move(kept);
}

}  // namespace

void ComponentReader::Read(const Node& description, EntityDraft& entity) {
    if (const Node* removed = description.Find("remove")) {
        for (const Node* key : values_.ReadNames(*removed, "remove")) Remove(*key, entity);
    }
    const Node* components = description.Find("components");
    if (components != nullptr && problems_.Expect(*components, Shape::Map, "'components'")) {
        std::vector<std::string_view> keys;
        for (const auto& [key, body] : components->entries) {
            if (entity.components.size() >= kMostComponents) {
                problems_.Error(*key, "the entity has more components than the limit of {}", kMostComponents);
                break;
            }
            if (key->text == kClassKey) {
                problems_.Error(*key, "'class' goes beside 'components', not inside it");
            } else if (key->text.empty() || key->text.find_first_of("./") != std::string_view::npos) {
                problems_.Error(*key, "'{}' cannot be a component's key, which holds no '.' or '/'", key->text);
            } else if (const auto present = ReadComponent(*key, *body, entity); std::ranges::count(keys, present) > 0) {
                problems_.Error(*key, "duplicate key: '{}' is listed under its name and under a former one", present);
            } else {
                keys.push_back(present);
            }
        }
    }
    for (const auto& [key, body] : description.entries) {
        if (key->text == kClassKey) ReadComponent(*key, *body, entity);
    }
    const auto entity_class = FindComponent(entity, kClassKey);
    if (entity_class != entity.components.end()) std::rotate(entity_class, entity_class + 1, entity.components.end());
}

void ComponentReader::Remove(const Node& key, EntityDraft& entity) {
    const auto found = FindComponent(entity, PresentKey(key.text, entity));
    if (found != entity.components.end()) {
        if (entity.scene_instance) entity.overrides.push_back(fmt::format("{}.*", (*found)->key));
        entity.components.erase(found);
    } else if (!entity.incomplete) {
        problems_.Error(key, "there is no inherited component '{}' to remove{}", key.text,
                        SuggestInherited(key.text, entity));
    }
}

std::string_view ComponentReader::ReadComponent(const Node& key, const Node& body, EntityDraft& entity) {
    const std::size_t errors = problems_.errors();
    const bool is_class = key.text == kClassKey;
    const bool is_bare_type = is_class && body.shape == Shape::Scalar;
    const Node* type_name = is_bare_type ? &body : body.Find("type");
    const std::string_view present = type_name == nullptr ? PresentKey(key.text, entity) : key.text;

    const auto slot = FindComponent(entity, present);
    const bool inherited = slot != entity.components.end();
    ComponentDraft component = inherited ? **slot : ComponentDraft{.key = present};
    component.node = &key;
    const detail::ComponentType* inherited_type = component.type;
    std::vector<std::string>* overrides = entity.scene_instance ? &entity.overrides : nullptr;

    if (type_name != nullptr) {
        ReadType(*type_name, component);
    } else if (!inherited && (!entity.incomplete || project_.FindType(key.text) != nullptr)) {
        const std::string hint = project_.FindType(key.text) == nullptr ? SuggestInherited(key.text, entity) : "";
        if (is_class) {
            problems_.Error(key, "'class' needs a 'type'");
        } else if (!hint.empty()) {
            problems_.Error(key, "'{}' is neither a component type nor an inherited key{}", key.text, hint);
        } else {
            ReadType(key, component);
        }
    }
    if (overrides != nullptr) {
        const bool afresh =
            inherited_type != nullptr && component.type != nullptr && !IsA(*component.type, *inherited_type);
        overrides->push_back(fmt::format("{}{}", present, afresh ? ".*" : type_name != nullptr ? ".type" : ""));
    }
    if (!is_bare_type && problems_.Expect(body, Shape::Map, fmt::format("component '{}'", key.text)) &&
        component.type != nullptr) {
        ReadFields(body, component, overrides);
    }
    component.faulty = component.faulty || component.type == nullptr || problems_.errors() > errors;
    (inherited ? *slot : entity.components.emplace_back()) = std::make_shared<ComponentDraft>(std::move(component));
    return present;
}

void ComponentReader::ReadType(const Node& name, ComponentDraft& component) {
    const std::optional<std::string_view> text = values_.ReadText(name, "type");
    const detail::ComponentType* named = text ? project_.FindType(*text) : nullptr;
    const detail::ComponentType* type = named != nullptr ? project_.links[named->id].built_as : nullptr;
    if (type == nullptr) {
        if (text && !types_missing_) {
            problems_.Error(name, "unknown component type '{}'{}", *text, SuggestKey(*text, project_.types_by_name));
        }
    } else if (type->role != detail::Role::Component) {
        problems_.Error(name, "'{}' is a service, which is injected and not listed as a component", *text);
        type = nullptr;
    } else if (type->abstract) {
        problems_.Error(name, "'{}' is abstract; name a type derived from it, here or under 'bindings'", *text);
        type = nullptr;
    }
    if (type != component.type) ChangeType(component, type);
}

void ComponentReader::ReadFields(const Node& body, ComponentDraft& component, std::vector<std::string>* overrides) {
    std::vector<const Field*> seen;
    for (const auto& [key, node] : body.entries) {
        if (key->text == "type") continue;
        if (key->text == "enabled") {
            component.enabled = values_.ReadBool(*node, "enabled").value_or(component.enabled);
            if (overrides != nullptr) overrides->push_back(fmt::format("{}.enabled", component.key));
            continue;
        }
        const Field* field = values_.FindField(*key, *component.type, seen, {"type", "enabled"});
        std::optional<Value> value = field != nullptr ? values_.Read(*node, *field) : std::nullopt;
        if (!value) continue;
        if (overrides != nullptr)
            detail::ListOverrides(fmt::format("{}.{}", component.key, field->name), *field->type, *value, *overrides);

        const std::uint32_t index = IndexOf(*field, *component.type);
        const auto found = std::ranges::find(component.fields, index, [](const auto& set) { return set.plan.index; });
        FieldDraft& draft = found != component.fields.end() ? *found : component.fields.emplace_back();
        draft.plan.index = index;
        detail::Overlay(*field->type, draft.plan.value, std::move(*value));
        draft.plan.has_links = HasLinks(draft.plan.value);
        draft.node = node;
        draft.weight = node->weight + (node->shape == Shape::Map ? draft.weight : 0);
    }
}

std::string_view ComponentReader::PresentKey(std::string_view key, const EntityDraft& entity) const {
    if (FindComponent(entity, key) != entity.components.end()) return key;
    const detail::ComponentType* type = project_.FindType(key);
    return type != nullptr ? type->name : key;
}

}  // namespace tickwork::content
