#pragma once

#include <map>
#include <tuple>
#include <vector>

#include "world/document/instances.h"

namespace tickwork::detail {

/// Whether a scene or a spawn set what `path` names, as Label spells it.
bool IsOverridden(const Runtime& runtime, Row row, std::string_view path);

/// Passes a prefab's changed values on to what still holds the old ones and was not overridden.
class PrefabValues {
public:
    explicit PrefabValues(Runtime& runtime) : runtime_(runtime) {}

    /// The local transform and the tags.
    void UpdateEntity(const Instance::Part& part);
    /// Either plan is null if that version of the prefab lacks the component.
    void UpdateFields(const Instance& instance, Address address, const ComponentPlan* before,
                      const ComponentPlan* after);

private:
    /// Where a prefab gives no value, the type's default stands in.
    struct Change {
        std::uint32_t field = 0;
        Value initial;
        std::optional<Value> before;
        std::optional<Value> after;
    };

    std::vector<Change> ChangesBetween(const ComponentPlan* before, const ComponentPlan* after, Address example);
    [[nodiscard]] Value Followed(Row row, const std::string& owner, const Field& field, Value value,
                                 const Value& before, const Value& after) const;

    Runtime& runtime_;
    std::map<std::tuple<const ComponentPlan*, const ComponentPlan*, const Type*>, std::vector<Change>> changes_;
};

}  // namespace tickwork::detail
