#pragma once

#include <vector>

#include "world/document/prefab_values.h"

namespace tickwork::detail {

/// Brings the instances of changed prefabs up to date, around the OnRestored pass of a hot reload. That pass can find
/// what is new, and what is new or is leaving has its callbacks once every other object has its resources back.
class PrefabUpdate {
public:
    explicit PrefabUpdate(Runtime& runtime) : runtime_(runtime), values_(runtime) {}

    /// Passes on values and builds new components and children. It runs no callback.
    void Build(const ProjectData& before);
    /// Destroys what the prefabs have lost, and takes what they have gained through the rest of its creation.
    void Finish();

private:
    /// A component of the new prefab, on the entity that has or is to have it.
    struct Planned {
        const Instance* instance = nullptr;
        const EntityPlan* entity = nullptr;
        const ComponentPlan* plan = nullptr;
        Row row = kNoRow;
    };
    struct Kept {
        const Instance* instance = nullptr;
        Address address = 0;
        const ComponentPlan* before = nullptr;
        const ComponentPlan* after = nullptr;
    };

    void CompareComponents(const Instance& instance, const Instance::Part& part);
    void CompareComponent(const Planned& now, const ComponentPlan* before);
    void BuildChildren(Instance& instance);
    void BuildComponent(const Planned& planned);
    void FillNew();
    void Destroy();
    void Create();
    void Switch() const;
    /// The entity's living component that came from the plan.
    [[nodiscard]] std::optional<Address> Find(Row row, const ComponentPlan& plan) const;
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

}  // namespace tickwork::detail
