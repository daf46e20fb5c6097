#pragma once

// Entity descriptions with inheritance and overrides worked out. A draft shares with its prefab whatever it does
// not override, so that the size of a scene is known before any of it is written out.

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "content/yaml.h"
#include "world/modules.h"

namespace tickwork::content {

struct FieldDraft {
    detail::FieldPlan plan;  ///< Each EntityLink is an index into the project's PathReferences.
    const Node* node = nullptr;
    std::uint64_t weight = 0;
};

struct ComponentDraft {
    std::string_view key;
    const detail::ComponentType* type = nullptr;  ///< After `bindings`; null if it is unknown.
    const Node* node = nullptr;                   ///< Its key, where it was last written.
    bool enabled = true;
    bool faulty = false;  ///< Something in it was reported, so that further checks would only add noise.
    std::vector<FieldDraft> fields;
};

struct EntityDraft {
    const Node* node = nullptr;  ///< Where it was last described.
    std::string_view name;
    bool named = false;        ///< Whether the name was written, not taken from the prefab's id.
    std::string_view prefab;   ///< That it instantiates or, at the root of a prefab file, is.
    bool prefab_part = false;  ///< Whether a prefab put it under its parent.
    bool incomplete = false;   ///< Its prefab did not load, so what it inherits is unknown.
    Transform local;
    bool active = true;
    std::int64_t id = 0;
    const Node* id_node = nullptr;
    std::vector<const Node*> tags;
    bool scene_instance = false;         ///< Whether a scene describes it on top of a prefab.
    std::vector<std::string> overrides;  ///< What that scene then sets, as a Label lists it.
    std::vector<std::shared_ptr<const ComponentDraft>> components;  ///< As declared, with the class last.
    std::vector<std::shared_ptr<const EntityDraft>> children;

    // Of it and all below it.
    std::uint64_t entities = 1;
    std::uint64_t weight = 0;
    std::uint64_t height = 1;
};

using Drafts = std::vector<std::shared_ptr<const EntityDraft>>;

inline constexpr std::string_view kClassKey = "class";

}  // namespace tickwork::content
