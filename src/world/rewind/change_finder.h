#pragma once

#include <vector>

#include "world/runtime.h"

namespace tickwork::detail {

/// Works out the EntityChanges of a restore or a load. It keeps its memory from one to the next.
class ChangeFinder {
public:
    /// Before the change, with the rows that it may alter.
    void Begin(Runtime& runtime, const store::Runs& rows);
    /// After it, with the same rows and any that it added.
    const EntityChanges& End(Runtime& runtime, const store::Runs& rows);

private:
    struct Former {
        Entity entity;
        std::uint32_t parent = 0;  ///< Its generation.
        Transform local;
    };

    void AddDescendants(Runtime& runtime);

    std::vector<Former> formers_;
    std::vector<std::uint32_t> former_by_slot_;  ///< An index, valid only if that Former has the slot.
    std::vector<Row> moved_;
    EntityChanges changes_;
};

}  // namespace tickwork::detail
