#include "editor/description.h"

#include <algorithm>
#include <cmath>

#include "base/fail.h"
#include "base/text.h"
#include "reflect/typed_values.h"

namespace tickwork::editor {
namespace {

/// The key that a map has for something, which may be a former name.
std::string KeyIn(const Yaml* map, const std::string& name, const Attributes& attributes) {
    if (map == nullptr || map->Find(name) != nullptr) return name;
    const auto former = std::ranges::find_if(attributes.renamed_from, [&](const auto& old) { return map->Find(old); });
    return former == attributes.renamed_from.end() ? name : *former;
}

/// The keys from the description down to a component's entry.
std::vector<std::string> KeysTo(const Yaml& description, const detail::ComponentPlan& component) {
    if (component.key == content::kClassKey) return {component.key};
    const bool keyed_by_type = component.key == component.type->name;
    return {"components",
            KeyIn(keyed_by_type ? description.Find("components") : nullptr, component.key, component.type->attributes)};
}

template <class Map>
Map* Descend(Map* map, std::span<const std::string> keys) {
    for (const std::string& key : keys) map = map != nullptr ? map->Find(key) : nullptr;
    return map;
}

std::vector<std::string> KeysTo(const Yaml& description, const FieldAddress& address) {
    std::vector<std::string> keys;
    if (address.component != nullptr) keys = KeysTo(description, *address.component);
    if (address.fields.empty()) keys.push_back(address.property);
    for (const Field* field : address.fields)
        keys.push_back(KeyIn(Descend(&description, keys), field->name, field->attributes));
    return keys;
}

/// Erases the last key, and then each map that is left empty, but not the first `kept` of them.
void EraseUpwards(Yaml& description, std::span<const std::string> keys, std::size_t kept) {
    for (std::size_t depth = keys.size(); depth > kept; --depth) {
        Yaml* holder = Descend(&description, keys.first(depth - 1));
        if (holder == nullptr) return;
        holder->Erase(keys[depth - 1]);
        if (!holder->parts.empty()) return;
    }
}

bool Inherits(const Yaml& description, const content::EntityDraft* base, std::string_view key) {
    const Yaml* removed = description.Find("remove");
    if (removed != nullptr && (removed->text == key || std::ranges::count(removed->parts, key, &Yaml::text) > 0))
        return false;
    return base != nullptr && std::ranges::count(base->components, key, &content::ComponentDraft::key) > 0;
}

Yaml VectorYaml(vec3 vector) {
    Yaml list{.shape = Shape::List};
    for (const float part : {vector.x, vector.y, vector.z}) list.parts.push_back(Yaml::Word(Value(part).ToString()));
    return list;
}

Yaml MapYaml(const Type* type, const Value::Map& entries, const Speller& spell) {
    Yaml map{.shape = Shape::Map};
    for (const auto& [name, part] : entries) {
        const Field* field = type != nullptr ? type->FindField(name) : nullptr;
        const bool is_state =
            field != nullptr &&
            (field->access != Access::Public || field->type->kind == Kind::Timer || field->type->kind == Kind::Opaque);
        const Type* element = type != nullptr && type->kind == Kind::Map ? type->element : nullptr;
        if (!is_state) map.Set(name, ToYaml(field != nullptr ? field->type : element, part, spell));
    }
    const Yaml* key = type != nullptr && type->kind == Kind::Reference ? map.Find("key") : nullptr;
    const Yaml* entity = map.Find("entity");
    const bool path_will_do = key != nullptr && entity != nullptr &&
                              (key->text.empty() || key->text == type->element->name || entity->shape == Shape::Null);
    return path_will_do ? *entity : map;
}

}  // namespace

FieldAddress::FieldAddress(const Resolved& entity, std::string_view field) {
    const std::vector<std::string_view> names = Split(field, '.');
    if (names.size() == 1) {
        const std::vector<std::string_view> known{"position", "rotation", "scale", "active", "tags", "id", "remove"};
        if (std::ranges::count(known, field) == 0)
            Fail("an entity has no '{}', and a component's field is key.field{}", field, Suggest(field, known));
        property = field;
        return;
    }
    component = entity.Find(names.front());
    if (component == nullptr) {
        Fail("{} has no component '{}'{}", entity.name, names.front(),
             Suggest(names.front(), entity.components, [](const auto& each) -> std::string_view { return each.key; }));
    }
    if (names.size() == 2 && names.back() == "enabled") {
        property = names.back();
        return;
    }
    for (const std::string_view name : std::span(names).subspan(1)) {
        const Type* owner = fields.empty() ? component->type : fields.back()->type;
        fields.push_back(&owner->RequireField(name));
    }
}

Yaml ToYaml(const Type* type, const Value& value, const Speller& spell) {
    if (type != nullptr) type = &detail::Unwrapped(*type);
    if (const auto* text = value.If<std::string>()) return Yaml::Text(*text);
    if (const auto* vector = value.If<vec3>()) return VectorYaml(*vector);
    if (const auto* rotation = value.If<quat>()) return VectorYaml(RoundedEuler(*rotation));
    if (const auto* entries = value.If<Value::Map>()) return MapYaml(type, *entries, spell);
    if (const auto* items = value.If<Value::List>()) {
        Yaml list{.shape = Shape::List};
        for (const Value& item : *items) {
            list.parts.push_back(ToYaml(type != nullptr ? type->element : nullptr, item, spell));
            list.parts.back().key.clear();
        }
        return list;
    }
    const bool is_entity = value.If<detail::EntityHandle>() != nullptr || value.If<detail::EntityLink>() != nullptr;
    if (!is_entity && !value.is_null()) return Yaml::Word(value.ToString());
    const std::string path = is_entity ? spell(value) : "";
    return path.empty() ? Yaml{.text = "null"} : Yaml::Text(path);
}

const Yaml* FindValue(const Yaml& description, const FieldAddress& address) {
    return Descend(&description, KeysTo(description, address));
}

void SetValue(Yaml& description, const FieldAddress& address, const Value& value, const Speller& spell) {
    if (const Yaml* bare = description.Find(content::kClassKey); bare != nullptr && bare->shape == Shape::Scalar &&
                                                                 address.component != nullptr &&
                                                                 address.component->key == content::kClassKey) {
        AddComponentTo(description, content::kClassKey, std::string(bare->text));
    }
    Yaml* at = &description;
    for (const std::string& key : KeysTo(description, address))
        at = at == &description ? &at->At(key, kEntityKeys) : &at->At(key);
    Yaml written = ToYaml(address.fields.empty() ? nullptr : address.fields.back()->type, value, spell);
    written.key = std::move(at->key);
    *at = std::move(written);
}

void EraseValue(Yaml& description, const FieldAddress& address, const content::EntityDraft* base) {
    const bool is_own = address.component != nullptr && !Inherits(description, base, address.component->key);
    EraseUpwards(description, KeysTo(description, address),
                 is_own ? KeysTo(description, *address.component).size() : 0);
}

void AddComponentTo(Yaml& description, std::string_view key, std::string_view type) {
    Yaml body{.shape = Shape::Map};
    if (key != type) body.Set("type", Yaml::Text(type));
    if (key == content::kClassKey) {
        description.Set(key, std::move(body), kEntityKeys);
    } else {
        description.At("components", kEntityKeys).Set(key, std::move(body));
    }
}

void RemoveComponentFrom(Yaml& description, const detail::ComponentPlan& component, const content::EntityDraft* base) {
    EraseUpwards(description, KeysTo(description, component), 0);
    if (!Inherits(description, base, component.key)) return;
    Yaml& removed = description.At("remove", kEntityKeys);
    if (removed.shape == Shape::Scalar) removed.parts.push_back(Yaml::Text(removed.text));
    removed.shape = Shape::List;
    removed.text.clear();
    removed.parts.push_back(Yaml::Text(component.key));
}

bool Respell(Yaml& description, const Resolved& resolved, const std::function<std::string(const Link&)>& respell) {
    std::vector<std::string> paths;
    std::ranges::transform(resolved.links, std::back_inserter(paths), respell);
    const auto index_of = [](const Value& link) {
        return static_cast<std::size_t>(link.As<detail::EntityLink>().number);
    };
    const Speller spell = [&](const Value& leaf) { return leaf.If<detail::EntityLink>() ? paths[index_of(leaf)] : ""; };
    bool any = false;
    for (const detail::ComponentPlan& component : resolved.components) {
        for (const detail::FieldPlan& field : component.fields) {
            bool differs = false;
            ForEachLeaf(field.value, [&](const Value& leaf) {
                differs =
                    differs || (leaf.If<detail::EntityLink>() && spell(leaf) != resolved.links[index_of(leaf)].path);
            });
            if (!differs) continue;
            const FieldAddress address(resolved, component.key + '.' + component.type->fields[field.index].name);
            SetValue(description, address, field.value, spell);
            any = true;
        }
    }
    return any;
}

vec3 Rounded(vec3 vector, double steps) {
    for (int i = 0; i < 3; ++i) vector[i] = static_cast<float>(std::round(vector[i] * steps) / steps) + 0.0F;
    return vector;
}

vec3 RoundedEuler(quat rotation) { return Rounded(ToEuler(rotation), 1000); }

}  // namespace tickwork::editor
