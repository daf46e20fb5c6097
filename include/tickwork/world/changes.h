#pragma once

#include <vector>

#include "tickwork/world/entity.h"

namespace tickwork {

/// How a restore or a load changed a world's entities, for whoever keeps a mirror of them. Each list is in entity
/// order. An entity of a chunk that is still being built counts as absent.
struct EntityChanges {
    std::vector<Entity> added;
    std::vector<Entity> removed;  ///< These handles are dead, but still equal the ones that were kept.
    std::vector<Entity> moved;    ///< Those that stayed, but with another parent or transform, and their descendants.
};

}  // namespace tickwork
