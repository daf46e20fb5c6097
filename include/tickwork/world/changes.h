#pragma once

#include <vector>

#include "tickwork/world/entity.h"

namespace tickwork {

/// Says how a restore or a load changed a world's entities, so that a host can update its own copy of them. See
/// World::OnRestored. Each list is in entity order. An entity of a chunk that is still being built counts as absent.
struct EntityChanges {
    std::vector<Entity> added;
    std::vector<Entity> removed;  ///< These handles are dead, but still equal the ones that the host has kept.
    std::vector<Entity> moved;    ///< Those that stayed with another parent or transform, and their descendants.
};

}  // namespace tickwork
