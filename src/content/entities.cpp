#include "content/entities.h"

#include <algorithm>
#include <unordered_map>

#include <fmt/format.h>

#include "base/text.h"
#include "content/bounds.h"

namespace tickwork::content {
namespace {

std::string_view LastPart(std::string_view id) { return id.substr(id.rfind('/') + 1); }

/// An id is often written as the file's path, or without its folder.
std::string SuggestPrefab(std::string_view id, const Sources& prefabs) {
    for (const auto& [other, file] : prefabs) {
        if (LastPart(other) == id || file->name() == id || file->name().ends_with(fmt::format("/{}", id))) {
            return fmt::format("; did you mean '{}'?", other);
        }
    }
    return SuggestKey(id, prefabs);
}

void ListOverriddenProperties(const Node& node, EntityDraft& entity) {
    const auto list = [&](std::initializer_list<std::string_view> properties) {
        for (const std::string_view property : properties) {
            if (node.Find(property) != nullptr) entity.overrides.push_back(fmt::format(".{}", property));
        }
    };
    list({"scale", "active", "tags"});
    if (entity.prefab_part) list({"name", "position", "rotation"});  // An instance's root has its own in any case.
}

void CheckDepth(const Node& at, std::uint64_t depth, Problems& problems) {
    if (depth <= kMostNesting) return;
    problems.Error(at, "entities and prefabs nest deeper than the limit of {}", kMostNesting);
    throw Exhausted{};
}

}  // namespace

EntityReader::EntityReader(const detail::ProjectData& project, const Sources& prefabs, Problems& problems,
                           bool types_missing)
    : sources_(prefabs),
      problems_(problems),
      values_(problems, &references_, &project.tables),
      components_(project, problems, values_, types_missing) {}

std::shared_ptr<const EntityDraft> EntityReader::ReadPrefab(const Sources::value_type& prefab) {
    const auto& [id, file] = prefab;
    const auto [slot, fresh] = prefabs_.try_emplace(id);
    const Node* root = file->root();
    if (!fresh || root == nullptr || !problems_.Expect(*root, Shape::Map, "a prefab")) return slot->second;

    chain_.push_back(id);
    EntityDraft entity = ReadEntity(*root, nullptr);
    chain_.pop_back();
    entity.prefab = id;
    if (!entity.named) entity.name = LastPart(id);
    return slot->second = std::make_shared<EntityDraft>(std::move(entity));
}

Drafts EntityReader::ReadScene(const YamlFile& file) {
    Drafts roots;
    const Node* root = file.root();
    if (root == nullptr) return roots;
    if (root->shape == Shape::List) {
        problems_.Error(*root, "a scene's list goes under the key 'entities'");
    } else {
        problems_.Expect(*root, Shape::Map, "a scene");
    }
    for (const auto& [key, value] : root->entries) {
        if (key->text != "entities") {
            problems_.Unknown(*key, "key", "a scene", {"entities"});
        } else if (problems_.Expect(*value, Shape::List, "'entities'")) {
            for (const Node* item : value->items) {
                if (IsEntity(*item)) roots.push_back(std::make_shared<EntityDraft>(ReadEntity(*item, nullptr)));
            }
        }
    }
    return roots;
}

EntityDraft EntityReader::ReadAlone(const Node& node, const EntityDraft* inherited) {
    if (!prefab_references_) prefab_references_ = references_.size();
    references_.resize(*prefab_references_);
    depth_ = copied_ = 0;
    return ReadEntity(node, inherited);
}

bool EntityReader::IsEntity(const Node& node) {
    if (node.shape == Shape::Map) return true;
    problems_.Error(node, "an entity must be a map such as {{name: Door}}, not {}", node.Describe());
    return false;
}

EntityDraft EntityReader::ReadEntity(const Node& node, const EntityDraft* inherited) {
    CheckDepth(node, ++depth_, problems_);
    EntityDraft entity = inherited != nullptr ? *inherited : EntityDraft{};
    if (const Node* prefab = node.Find("prefab")) Instantiate(*prefab, entity, inherited != nullptr);
    if (inherited == nullptr) entity.prefab_part = !chain_.empty();
    entity.node = &node;
    entity.scene_instance = chain_.empty() && (entity.prefab_part || !entity.prefab.empty());
    if (entity.scene_instance) ListOverriddenProperties(node, entity);

    copied_ += entity.children.size() + entity.components.size() + entity.tags.size();
    CheckSize(node, 0, copied_, problems_);
    for (const auto& [key, value] : node.entries) ReadProperty(*key, *value, entity);
    components_.Read(node, entity);
    if (const Node* children = node.Find("children")) ReadChildren(*children, entity);
    Measure(entity);
    --depth_;
    return entity;
}

void EntityReader::Instantiate(const Node& id, EntityDraft& entity, bool overriding) {
    const std::optional<std::string_view> text = values_.ReadText(id, "prefab");
    if (overriding) {
        if (text && *text != entity.prefab) {
            problems_.Error(id,
                            "'{}' overrides an inherited child, whose prefab cannot change; give a new child "
                            "another name",
                            entity.name);
        }
        return;
    }
    entity.incomplete = true;
    if (!text) return;
    entity.name = LastPart(*text);
    const auto source = sources_.find(*text);
    if (source == sources_.end()) {
        problems_.Error(id, "unknown prefab '{}'{}", *text,
                        problems_.worth_suggesting() ? SuggestPrefab(*text, sources_) : "");
    } else if (const auto start = std::ranges::find(chain_, *text); start != chain_.end()) {
        problems_.Error(id, "prefab cycle: {} -> {}", fmt::join(start, chain_.end(), " -> "), *text);
    } else if (const std::shared_ptr<const EntityDraft> prefab = ReadPrefab(*source)) {
        entity = *prefab;
        built_on_.insert(source->first);
    }
}

void EntityReader::ReadProperty(const Node& key, const Node& value, EntityDraft& entity) {
    const std::string_view name = key.text;
    if (name == "name") {
        ReadName(value, entity);
    } else if (name == "position") {
        if (const auto position = values_.Read(value, position_)) entity.local.position = position->As<vec3>();
    } else if (name == "rotation") {
        if (const auto rotation = values_.Read(value, rotation_)) entity.local.rotation = rotation->As<quat>();
    } else if (name == "scale") {
        const bool uniform = value.shape == Shape::Scalar;
        if (const auto scale = values_.Read(value, uniform ? uniform_scale_ : scale_)) {
            entity.local.scale = uniform ? vec3(static_cast<float>(scale->AsNumber())) : scale->As<vec3>();
        }
    } else if (name == "active") {
        entity.active = values_.ReadBool(value, name).value_or(entity.active);
    } else if (name == "id") {
        entity.id = values_.Read(value, id_).value_or(0).AsInteger();
        entity.id_node = &value;
        if (entity.id < 0) problems_.Error(value, "'id' must be above 0, or 0 for an automatic one");
    } else if (name == "tags") {
        entity.tags = values_.ReadNames(value, name);
    } else if (components_.IsType(name)) {
        problems_.Error(key, "{} is a component, so it goes under 'components:'", name);
    } else if (name != "prefab" && name != "remove" && name != "components" && name != "class" && name != "children") {
        problems_.Unknown(key, "key", "an entity",
                          {"name", "prefab", "position", "rotation", "scale", "active", "id", "tags", "class",
                           "components", "remove", "children"});
    }
    if (!IsFinite(entity.local.position) || !IsFinite(entity.local.rotation) || !IsFinite(entity.local.scale)) {
        problems_.Error(value, "'{}' must be finite", name);
        entity.local = {};
    }
}

void EntityReader::ReadName(const Node& value, EntityDraft& entity) {
    const std::optional<std::string_view> name = values_.ReadText(value, "name");
    if (!name) return;
    if (name->find('/') != std::string_view::npos || name == "." || name == "..") {
        problems_.Error(value, "'{}' cannot be a name: '/', '.' and '..' belong to paths", *name);
    }
    entity.name = *name;
    entity.named = true;
}

void EntityReader::ReadChildren(const Node& list, EntityDraft& entity) {
    struct Inherited {
        std::size_t index = 0;
        std::size_t namesakes = 0;
        bool overridden = false;
    };
    problems_.Expect(list, Shape::List, "'children'");
    std::unordered_map<std::string_view, Inherited> inherited;
    for (std::size_t i = 0; i < entity.children.size(); ++i) {
        ++inherited.try_emplace(entity.children[i]->name, Inherited{.index = i}).first->second.namesakes;
    }
    for (const Node* item : list.items) {
        if (!IsEntity(*item)) continue;
        const Node* name = item->Find("name");
        const auto found = name == nullptr || name->text.empty() ? inherited.end() : inherited.find(name->text);
        if (found == inherited.end()) {
            const EntityDraft unknown{.prefab_part = true, .incomplete = true};
            const bool may_override = entity.incomplete && item->Find("prefab") == nullptr;
            entity.children.push_back(
                std::make_shared<EntityDraft>(ReadEntity(*item, may_override ? &unknown : nullptr)));
        } else if (found->second.namesakes > 1) {
            problems_.Error(*name, "'{}' is ambiguous: {} inherited children have that name", name->text,
                            found->second.namesakes);
        } else if (std::exchange(found->second.overridden, true)) {
            problems_.Error(*name, "the inherited child '{}' is overridden twice", name->text);
        } else {
            std::shared_ptr<const EntityDraft>& child = entity.children[found->second.index];
            child = std::make_shared<EntityDraft>(ReadEntity(*item, child.get()));
        }
    }
}

void EntityReader::Measure(EntityDraft& entity) {
    entity.entities = 1;
    entity.height = 1;
    entity.weight = 0;
    for (const Node* tag : entity.tags) entity.weight += tag->weight;
    for (const auto& component : entity.components) {
        entity.weight += 1 + (component->key.size() / kBytesPerWeight);
        for (const FieldDraft& field : component->fields) entity.weight += field.weight;
    }
    for (const auto& child : entity.children) {
        entity.entities += child->entities;
        entity.weight += child->weight;
        entity.height = std::max(entity.height, child->height + 1);
    }
    entity.weight += entity.entities * (entity.name.size() / kBytesPerWeight);  // Their origins repeat the name.
    CheckDepth(*entity.node, entity.height, problems_);
    CheckSize(*entity.node, entity.entities, entity.weight, problems_);
}

void CheckSize(const Node& at, std::uint64_t entities, std::uint64_t weight, Problems& problems) {
    if (entities <= kMostEntities && weight <= kMostWeight) return;
    problems.Error(at, "prefabs and scenes expand past the limit of {} entities or {} values", kMostEntities,
                   kMostWeight);
    throw Exhausted{};
}

}  // namespace tickwork::content
