#pragma once

// Putting values into an entity's description, and taking them out.

#include <array>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "editor/library.h"

namespace tickwork::editor {

/// Where a new key goes.
inline constexpr auto kEntityKeys =
    std::to_array<std::string_view>({"name", "prefab", "position", "rotation", "scale", "active", "id", "tags", "class",
                                     "remove", "components", "children"});

/// What the name of a field stands for.
struct FieldAddress {
    /// Throws Error, with the nearest match, if the entity has no such field.
    FieldAddress(const Resolved& entity, std::string_view field);

    const detail::ComponentPlan* component = nullptr;  ///< Null for what every entity has.
    std::string property;                              ///< Such as `position`, or a component's `enabled`;
    std::vector<const Field*> fields;                  ///< or else a component's field and its members.
};

/// The path for an EntityHandle or an EntityLink, or "" for none.
using Speller = std::function<std::string(const Value& entity)>;

/// `type` may be null. A value that does not fit is written all the same, for the loader to refuse.
Yaml ToYaml(const Type* type, const Value& value, const Speller& spell);

/// The description's own value, or null.
const Yaml* FindValue(const Yaml& description, const FieldAddress& address);
void SetValue(Yaml& description, const FieldAddress& address, const Value& value, const Speller& spell);
/// Also drops the component's entry if that is left empty and `base` has the component.
void EraseValue(Yaml& description, const FieldAddress& address, const content::EntityDraft* base);

void AddComponentTo(Yaml& description, std::string_view key, std::string_view type);
void RemoveComponentFrom(Yaml& description, const detail::ComponentPlan& component, const content::EntityDraft* base);

/// Writes again each field that has a link for which `respell` gives another path. Returns whether there was one.
bool Respell(Yaml& description, const Resolved& resolved, const std::function<std::string(const Link&)>& respell);

/// To the nearest `1 / steps`, and never -0.
vec3 Rounded(vec3 vector, double steps);
/// Degrees, as a file has them.
vec3 RoundedEuler(quat rotation);

}  // namespace tickwork::editor
