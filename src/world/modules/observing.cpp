#include "world/modules.h"
#include "world/runtime.h"

namespace tickwork::detail {

void AddObserver(World& world, FrameObserver& observer) { world.runtime().observers.push_back(&observer); }
void RemoveObserver(World& world, FrameObserver& observer) { std::erase(world.runtime().observers, &observer); }
std::uint64_t LayoutRevision(const World& world) { return world.runtime().layout; }

ScopedChecking::ScopedChecking(World& world, std::vector<std::string>& printed)
    : checking_(world.runtime().options.check_writes, true), listening_(world.runtime().printed, &printed) {}

}  // namespace tickwork::detail
