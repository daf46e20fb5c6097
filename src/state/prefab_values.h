#pragma once

#include <map>
#include <tuple>
#include <vector>

#include "state/instances.h"

namespace tickwork::state {

/// Whether a scene or a spawn set what `path` names, as detail::Label spells it.
bool IsOverridden(const Runtime& runtime, Row row, std::string_view path);

/// Passes a prefab's changed values on to what still holds the old ones and was not overridden.
class PrefabValues {
public:
    explicit PrefabValues(Runtime& runtime) : runtime_(runtime) {}

    /// The local transform and the tags.
    void UpdateEntity(const Instance::Part& part);
    /// Either plan is null if that version of the prefab lacks the component.
    void UpdateFields(const Instance& instance, Address address, const detail::ComponentPlan* before,
                      const detail::ComponentPlan* after);

private:
    /// Where a prefab gives no value, the type's default stands in.
    struct Change {
        std::uint32_t field = 0;
        Value initial;
        std::optional<Value> before;
        std::optional<Value> after;
    };

    std::vector<Change> ChangesBetween(const detail::ComponentPlan* before, const detail::ComponentPlan* after,
                                       Address example);
    [[nodiscard]] Value Followed(Row row, const std::string& owner, const Field& field, Value value,
                                 const Value& before, const Value& after) const;

    Runtime& runtime_;
    std::map<std::tuple<const detail::ComponentPlan*, const detail::ComponentPlan*, const Type*>, std::vector<Change>>
        changes_;
};

}  // namespace tickwork::state
