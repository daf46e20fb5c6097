#pragma once

// Field values that a caller gives at run time, checked as a file's would be.

#include "world/runtime.h"

namespace tickwork::detail {

/// Checks a value for the field at `path` (`hp` or `stats.hp`). Returns it as a change to a field of the type.
FieldPlan CheckedField(const Runtime& runtime, const ComponentType& type, std::string_view path, const Value& value);

/// Lays such a value, or one for `enabled`, over what a plan has, and adds it to a Label's `overrides` if given.
void Override(const Runtime& runtime, ComponentPlan& component, std::string_view path, const Value& value,
              std::vector<std::string>* overrides = nullptr);

/// Runs the components' own checks, and throws the first complaint.
void CheckOverrides(const Runtime& runtime, const std::vector<ComponentPlan>& components, Entity live = {});

/// A copy of a prefab's plan with SpawnOptions::overrides in it.
Plan WithOverrides(const Runtime& runtime, const Plan& plan, const Fields& overrides);

}  // namespace tickwork::detail
