#pragma once

#include "world/rewind/change_finder.h"
#include "world/rewind/pool_versions.h"

namespace tickwork::detail {

/// Memory that one restore leaves for the next.
struct RestoreScratch {
    PoolRestorer pools;
    ChangeFinder changes;
    store::Runs rows;
    store::Runs spare_runs;
    std::vector<Address> restored;
};

/// World::Restore without the host's listeners and the OnRestored pass. The result holds until the next.
const EntityChanges& RestoreQuietly(Runtime& runtime, const WorldSnapshot& snapshot);

/// OnRestored for the living components of some rows, or of the whole world: services first, active or not.
void RunRestoredPass(Runtime& runtime, Row first = kWorldRow);

/// OnRestored for C++ components alone, unheard and with their fields put back after, so that they have their
/// resources and the state is as it was.
void RebuildResources(Runtime& runtime);

}  // namespace tickwork::detail
