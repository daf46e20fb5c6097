#pragma once

#include <vector>

#include "state/prefab_values.h"

namespace tickwork::state {

/// Brings the instances of changed prefabs up to date, around the OnRestored pass of a hot reload. That pass can find
/// what is new, and what is new or is leaving has its callbacks once every other object has its resources back.
class PrefabUpdate {
public:
    explicit PrefabUpdate(Runtime& runtime) : runtime_(runtime), values_(runtime) {}

    /// Passes on values and builds new components and children. It runs no callback.
    void Build(const detail::ProjectData& before);
    /// Destroys what the prefabs have lost, and takes what they have gained through the rest of its creation.
    void Finish();

private:
    /// A component of the new prefab, on the entity that has or is to have it.
    struct Planned {
        const Instance* instance = nullptr;
        const detail::EntityPlan* entity = nullptr;
        const detail::ComponentPlan* plan = nullptr;
        Row row = detail::kNoRow;
    };
    struct Kept {
        const Instance* instance = nullptr;
        Address address = 0;
        const detail::ComponentPlan* before = nullptr;
        const detail::ComponentPlan* after = nullptr;
    };

    void CompareComponents(const Instance& instance, const Instance::Part& part);
    void CompareComponent(const Planned& now, const detail::ComponentPlan* before);
    void BuildChildren(Instance& instance);
    void BuildComponent(const Planned& planned);
    void FillNew();
    void Destroy();
    void Create();
    void Switch() const;
    /// The entity's living component that came from the plan.
    [[nodiscard]] std::optional<Address> Find(Row row, const detail::ComponentPlan& plan) const;
    [[nodiscard]] bool IsOverridden(Address address, std::string_view suffix) const;

    Runtime& runtime_;
    PrefabValues values_;
    std::vector<Instance> instances_;
    std::vector<Kept> kept_;
    std::vector<Address> removed_;
    std::vector<Planned> replacements_;  ///< Under the key of one that is removed, so built once that has gone.
    std::vector<std::pair<Address, Planned>> unfilled_;
    std::vector<Address> new_components_;
    std::vector<Row> new_entities_;
};

}  // namespace tickwork::state
