#include "base/fail.h"
#include "world/entities/hierarchy.h"
#include "world/lifecycle/factory.h"
#include "world/project/lookup.h"
#include "world/project/overrides.h"

namespace tickwork {
namespace detail {
namespace {

Transform LocalPose(const Runtime& runtime, Transform local, Row parent, const SpawnOptions& options) {
    const Transform above = parent == kNoRow ? Transform() : WorldTransform(runtime, parent);
    if (options.local_position) local.position = *options.local_position;
    if (options.local_rotation) local.rotation = *options.local_rotation;
    if (options.position) local.position = parent == kNoRow ? *options.position : above.ToLocal(*options.position);
    if (options.rotation)
        local.rotation = parent == kNoRow ? *options.rotation : glm::conjugate(above.rotation) * *options.rotation;
    return {CheckedVector(local.position, "a position"), CheckedRotation(local.rotation), local.scale};
}

/// The links that a plan's fields still use; an override may have replaced some.
std::vector<bool> LinksInUse(const Plan& plan) {
    std::vector<bool> used(plan.links.size());
    for (const EntityPlan& entity : plan.entities) {
        for (const ComponentPlan& component : entity.components) {
            for (const FieldPlan& field : component.fields) {
                ForEachLeaf(field.value, [&](const Value& leaf) {
                    if (const auto* link = leaf.If<EntityLink>()) used[static_cast<std::size_t>(link->number)] = true;
                });
            }
        }
    }
    return used;
}

std::vector<Entity> FindOutside(Runtime& runtime, std::string_view prefab, const Plan& plan, Row parent) {
    if (std::ranges::count(plan.links, LinkPlan::kOutside, &LinkPlan::target) == 0) return {};
    const std::vector<bool> used = LinksInUse(plan);
    std::vector<Entity> outside(plan.links.size());
    for (std::size_t i = 0; i < plan.links.size(); ++i) {
        const std::string_view path = plan.links[i].path;
        if (plan.links[i].target != LinkPlan::kOutside || !used[i]) continue;
        const Row row = FollowOutside(runtime, parent, path);
        if (row == kNoRow) Fail("cannot spawn '{}': it refers to '{}', and there is no such entity", prefab, path);
        outside[i] = runtime.EntityAt(row);
    }
    return outside;
}

Entity SpawnPlan(Runtime& runtime, std::string_view prefab, const Plan& plan, Placement& placement) {
    const ChainStep step(runtime, "Spawn", placement.parent);
    if (!plan.links.empty()) placement.outside = FindOutside(runtime, prefab, plan, placement.parent);
    CountCreation(runtime, plan.entities.size(), prefab);
    return runtime.EntityAt(CreateBatch(runtime, plan, placement));
}

}  // namespace
}  // namespace detail

using detail::kNoRow;
using detail::Row;

Entity World::Spawn(std::string_view prefab) {
    detail::Placement placement;
    return detail::SpawnPlan(*runtime_, prefab, PrefabNamed(*runtime_, prefab), placement);
}

Entity World::Spawn(std::string_view prefab, const SpawnOptions& options) {
    const detail::FloatModeUnlessBusy float_mode(*runtime_);
    detail::Runtime& runtime = *runtime_;
    const detail::Plan& plan = PrefabNamed(runtime, prefab);
    detail::CheckName(options.name);
    detail::Placement placement{
        .chunk = options.chunk, .name = options.name, .id = options.id, .silent = options.silent};
    if (options.parent != Entity()) {
        placement.parent = runtime.RowOf(options.parent);
        if (!options.parent.alive())
            Fail("cannot spawn '{}' under {}, which has been destroyed", prefab, options.parent.path());
        RequireLevels(runtime, placement.parent, plan.height);
        if (placement.chunk.empty()) placement.chunk = runtime.LabelOf(placement.parent).chunk;
    }
    placement.local = detail::LocalPose(runtime, plan.entities.front().local, placement.parent, options);
    if (options.overrides.empty()) return detail::SpawnPlan(runtime, prefab, plan, placement);
    return detail::SpawnPlan(runtime, prefab, WithOverrides(runtime, plan, options.overrides), placement);
}

void World::BroadcastCreated(Entity entity) {
    const Row root = runtime_->RowOf(entity);
    const detail::ChainStep step(*runtime_, "BroadcastCreated", root);
    std::vector<Row> rows;
    for (Row row = root; row != kNoRow; row = runtime_->entities.NextDown(row, root)) rows.push_back(row);
    std::ranges::sort(rows);
    for (const Row row : rows) Announce(*runtime_, row);
}

}  // namespace tickwork
