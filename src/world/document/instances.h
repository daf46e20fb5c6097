#pragma once

// Finds which entities of a world stand for which of a prefab's, before and after the prefab has changed.

#include <cstdint>
#include <vector>

#include "world/document/schema.h"

namespace tickwork::detail {

/// One version of a prefab, and the entity that stands for each of its own; none where that is gone or unknown.
struct PlannedRows {
    const Plan* plan = nullptr;
    std::vector<Row> rows;

    /// The entity that one of the plan's references leads to from this instance, or none.
    [[nodiscard]] Entity Follow(Runtime& runtime, std::size_t link) const;
};

/// An instance of a prefab, or a part of one that the game has moved elsewhere.
struct Instance {
    /// An entity that both versions describe.
    struct Part {
        Row row = kNoRow;
        const EntityPlan* before = nullptr;
        const EntityPlan* after = nullptr;
        bool attached = false;  ///< Whether it is a child, and still where the prefab put it.
    };

    PlannedRows before;
    PlannedRows after;
    std::vector<Part> parts;
    std::vector<Row> removed;          ///< Children that the prefab no longer has.
    std::vector<std::uint32_t> added;  ///< Indices into the new plan, with descendants, parents first.
};

/// In entity order. An instance of a prefab that either project lacks is left out.
std::vector<Instance> FindInstances(const Runtime& runtime, const ProjectData& before, const ProjectData& after);

}  // namespace tickwork::detail
