
#include "world/entities/hierarchy.h"
#include "world/modules.h"
#include "world/schedule/dispatch.h"

namespace tickwork::detail {

bool IsReadable(Entity entity) {
    const EntityHandle& handle = entity.handle();
    return handle.runtime != nullptr && handle.runtime->Holds(handle);
}

bool IsFindable(Entity entity) { return IsReadable(entity) && Located(entity.handle()).record().findable(); }
bool IsSwitchedOn(Entity entity) { return Located(entity.handle()).record().Is(EntityRecord::kOn); }
bool HasChildren(Entity entity) { return Located(entity.handle()).record().first_child != kNoRow; }

const Label& LabelOf(Entity entity) {
    const Located located(entity.handle());
    return located.runtime->LabelOf(located.row);
}

const Transform& LocalPoseOf(Entity entity) {
    const Located located(entity.handle());
    return located.runtime->entities.transforms[located.row];
}

Entity NextInSubtree(Entity entity, Entity root) {
    const Located located(entity.handle());
    return located.runtime->EntityAt(located.runtime->entities.NextDown(located.row, RowOf(root)));
}

Entity FindByPath(const World& world, std::string_view path) {
    return world.runtime().EntityAt(FollowPath(world.runtime(), kNoRow, path));
}

std::vector<Entity> PendingDestruction(const World& world) {
    Runtime& runtime = world.runtime();
    std::vector<Entity> entities;
    for (const DestroyRequest& request : runtime.destroy_queue) {
        const Row root = runtime.entities.slots[request.target.slot].row;
        for (Row row = root; row != kNoRow; row = runtime.entities.NextDown(row, root)) {
            entities.push_back(runtime.EntityAt(row));
            if (!request.whole_entity) break;
        }
    }
    return entities;
}

Row RowOf(Entity entity) { return Located(entity.handle()).row; }
Row RowIn(const World& world, Entity entity) { return world.runtime().RowOf(entity); }
Row NextRow(const World& world) { return world.runtime().entities.records.size(); }
Entity EntityAt(const World& world, Row row) { return world.runtime().EntityAt(row); }
std::int64_t IdAt(const World& world, Row row) { return world.runtime().entities.IdOf(row); }
Row ParentAt(const World& world, Row row) { return world.runtime().entities.records[row].parent; }

std::span<const Transform> LocalPoses(const World& world) {
    const Table<Transform>& transforms = world.runtime().entities.transforms;
    return {transforms.begin(), transforms.size()};
}

void ListParents(const World& world, std::vector<Row>& parents) {
    parents.clear();
    for (const EntityRecord& record : world.runtime().entities.records) parents.push_back(record.parent);
}

void SetLocalPose(Entity entity, const Transform& pose) {
    const Located located(entity.handle());
    if (located.runtime->entities.transforms[located.row] == pose) return;
    ReportMove(*located.runtime, located.row);
    located.runtime->entities.transforms.Edit(located.row) = pose;
}

void SetNameAndTags(Entity entity, const std::string& name, const std::vector<std::string>& tags) {
    const Located located(entity.handle());
    Relabel(*located.runtime, located.row, [&](Label& label) {
        label.name = name;
        label.tags = tags;
    });
}

void TellRunning(Entity entity, Callback callback) {
    const Located located(entity.handle());
    Tell(*located.runtime, located.row, callback, nullptr, Header::kRunning);
}

}  // namespace tickwork::detail
