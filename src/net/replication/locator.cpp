#include "net/replication/locator.h"

#include <algorithm>

#include "net/replication/access.h"

namespace tickwork::net {
namespace {

std::vector<Entity> Namesakes(World& world, Entity parent, const std::string& chunk, const std::string& name) {
    const bool is_root = parent == Entity();
    std::vector<Entity> found = is_root ? world.FindAll(name) : parent.Children();
    std::erase_if(found, [&](Entity each) {
        return each.parent() != parent || each.name() != name || (is_root && each.chunk() != chunk) || IsShared(each);
    });
    return found;
}

}  // namespace

bool IsShared(Entity entity) {
    return detail::IsClient(entity.world()) ? detail::IsReplica(entity) : Peek<Replicated>(entity) != nullptr;
}

Entity AnchorOf(Entity entity) {
    while (entity != Entity() && !IsShared(entity)) entity = entity.parent();
    return entity;
}

Locator LocatorOf(Entity entity) {
    if (!IsReadable(entity)) return {};
    Locator locator;
    for (; entity != Entity() && !IsShared(entity); entity = entity.parent()) {
        const std::vector<Entity> namesakes = Namesakes(entity.world(), entity.parent(), entity.chunk(), entity.name());
        const auto found = std::ranges::find(namesakes, entity);
        if (found == namesakes.end()) return {};
        locator.steps.push_back({entity.name(), static_cast<std::uint32_t>(found - namesakes.begin())});
        if (entity.parent() == Entity()) locator.chunk = entity.chunk();
    }
    std::ranges::reverse(locator.steps);
    if (entity != Entity()) locator.anchor = entity.id();
    return locator;
}

Entity Resolve(World& world, const Locator& locator) {
    Entity entity = world.FindById(locator.anchor);
    if (locator.anchor != 0 && !(entity.alive() && IsShared(entity))) return {};
    for (const Locator::Step& step : locator.steps) {
        entity = StepDown(world, entity, locator.chunk, step);
        if (entity == Entity()) break;
    }
    return entity;
}

Entity StepDown(World& world, Entity parent, const std::string& chunk, const Locator::Step& step) {
    const std::vector<Entity> namesakes = Namesakes(world, parent, chunk, step.name);
    return step.nth < namesakes.size() ? namesakes[step.nth] : Entity();
}

}  // namespace tickwork::net
