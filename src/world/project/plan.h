#pragma once

// A prefab or scene with inheritance, overrides and paths worked out, ready to be built any number of times.

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "tickwork/world/component_type.h"

namespace tickwork::detail {

/// What an entity is called and filed under. Entities that agree in all of it share one.
struct Label {
    std::string name;
    std::string prefab;  ///< The prefab that this very entity instantiates, or "".
    /// Where hot reload finds its prefab values: the outermost prefab around it, then `:` and its path inside
    /// (`cart:Rack/Left`, or `cart:` for the root). "" for an entity that only a scene describes.
    std::string origin;
    std::string chunk;
    std::vector<std::string> tags;  ///< Sorted and distinct.
    /// What a scene or a spawn set itself, and hot reload therefore leaves alone; sorted and distinct. Each is `KEY`
    /// for a component that the scene lists, `KEY.type` if it names the type too, `KEY.*` for one that it removes or
    /// starts afresh, `KEY.field.part` for a value, or `.name`, `.scale` and so on for the entity's own properties.
    std::vector<std::string> overrides;
    std::uint64_t hash = 0;  ///< Of all but the overrides. Set by MakeLabel.

    bool operator==(const Label&) const = default;
};

std::shared_ptr<const Label> MakeLabel(Label label);

/// Adds to a Label's overrides each part of `value`, which was given for `path`.
void ListOverrides(const std::string& path, const Type& type, const Value& value, std::vector<std::string>& overrides);

struct FieldPlan {
    std::uint32_t index = 0;  ///< Into the type's fields.
    Value value;              ///< In the form Write takes, with an EntityLink for each reference.
    bool has_links = false;
};

struct ComponentPlan {
    const ComponentType* type = nullptr;  ///< After `bindings`.
    std::string key;                      ///< "class" for the entity class.
    bool enabled = true;
    std::vector<FieldPlan> fields;
    std::uint32_t key_symbol = 0;  ///< Set by FinishPlan.
};

struct EntityPlan {
    static constexpr std::uint32_t kRoot = ~0U;

    std::shared_ptr<const Label> label;
    std::uint32_t parent = kRoot;  ///< An earlier index in the plan.
    Transform local;
    bool active = true;
    std::int64_t id = 0;  ///< 0 for an automatic one.
    /// As declared. FinishPlan puts them in running order, after the entity's services.
    std::vector<ComponentPlan> components;
};

/// A reference from a field to an entity.
struct LinkPlan {
    static constexpr std::uint32_t kOutside = ~0U;

    std::uint32_t target = kOutside;  ///< An index in the plan.
    /// For a prefab's reference to something outside itself, found when it is spawned: a path from the scene's
    /// root, or one from the prefab's root that starts with `..`.
    std::string path;
};

struct Plan {
    std::vector<EntityPlan> entities;  ///< In entity order, so parents come first. A prefab has one root.
    std::vector<LinkPlan> links;

    // Set by FinishPlan, so that building skips what a plan does not need.
    std::uint64_t callbacks = 0;    ///< A bit for each Callback that any component has.
    std::vector<std::int64_t> ids;  ///< The explicit ones, sorted.
    std::size_t height = 0;         ///< Levels of the hierarchy.
};

}  // namespace tickwork::detail
