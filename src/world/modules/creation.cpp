#include <algorithm>

#include "base/fail.h"
#include "world/lifecycle/destruction.h"
#include "world/lifecycle/factory.h"
#include "world/lifecycle/scenes.h"
#include "world/modules.h"
#include "world/project/overrides.h"
#include "world/schedule/dispatch.h"

namespace tickwork::detail {

Entity CreationBatch::Add(const EntityPlan& planned, std::string_view chunk, Entity parent, bool is_replica,
                          bool is_spawned) {
    if (is_replica) RequireFreeId(runtime_, planned.id);
    const Row above = parent == Entity() ? kNoRow : runtime_.RowOf(parent);
    CountCreation(runtime_, 1, planned.label->name);
    if (first_row_ == kNoRow) first_row_ = runtime_.entities.records.size();
    const Row row = BuildEntity(runtime_, planned, {.chunk = chunk}, above, false);
    if (is_replica) runtime_.entities.records.Edit(row).Set(EntityRecord::kReplica, true);
    members_.push_back({row, is_spawned});
    return runtime_.EntityAt(row);
}

void CreationBatch::Finish() {
    const std::vector<Member> members = std::exchange(members_, {});
    const Row first = std::exchange(first_row_, kNoRow);
    std::vector<Address> components;
    for (const Member& member : members)
        std::ranges::copy(runtime_.entities.ComponentsOf(member.row), std::back_inserter(components));
    for (const Address address : components) RunCreate(runtime_, address);
    for (const Address address : components) RunInit(runtime_, address);
    for (const Address address : components) RunFirstActivate(runtime_, address);
    for (const Member& member : members) {
        const Row parent = runtime_.entities.records[member.row].parent;
        if (parent == kNoRow || (parent >= first && !member.is_spawned)) continue;
        TellOf(runtime_, member.row, Callback::AddedToParent, runtime_.EntityAt(parent));
        TellOf(runtime_, parent, Callback::ChildAdded, runtime_.EntityAt(member.row));
    }
    for (const Member& member : members) Announce(runtime_, member.row);
}

void CreationBatch::Discard() {
    members_.clear();
    for (Row row = std::exchange(first_row_, kNoRow); row != kNoRow && row < runtime_.entities.records.size(); ++row) {
        if (runtime_.entities.records[row].Is(EntityRecord::kPresent)) Evict(runtime_, row);
    }
}

void FillComponent(Self self, const ComponentPlan& planned, const LinkResolver& resolve) {
    FillComponent(self.runtime(), self.address(), planned, resolve);
}

void AddPlanned(Entity entity, ComponentPlan planned) {
    const Located located(entity.handle());
    if (located.record().link_count >= EntityTable::kMostLinks) Fail("an entity has too many components");
    AddPlanned(*located.runtime, located.row, std::move(planned));
}

void Override(const World& world, ComponentPlan& component, std::string_view path, const Value& value) {
    Override(world.runtime(), component, path, value);
}

void CreateFromPlan(World& world, const Plan& plan) { CreateBatch(world.runtime(), plan, {}); }

void StartWorld(World& world) {
    const BusyScope busy(world.runtime());
    CreateServices(world.runtime());
    EnterScene(world.runtime(), world.project().settings().scene);
}

void EnterFirstScene(World& world, const std::string& name) {
    const BusyScope busy(world.runtime());
    EnterScene(world.runtime(), name);
}

}  // namespace tickwork::detail
