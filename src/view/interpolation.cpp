// What the last tick moved is found by comparing all transforms before and after it, so moving costs nothing extra.

#include "tickwork/view/view.h"
#include "world/runtime.h"

namespace tickwork {
namespace {

constexpr std::uint32_t kTeleported = ~0U;  // in place of a parent

}  // namespace

Transform Interpolation::PoseOf(Entity entity) {
    wanted_ = true;
    const detail::Runtime& runtime = world_.runtime();
    detail::Row row = runtime.RowOf(entity);
    std::vector<detail::Row> below;
    for (; runtime.entities.records[row].parent != detail::kNoRow; row = runtime.entities.records[row].parent)
        below.push_back(row);
    Transform pose = LocalPoseOf(row);
    for (; !below.empty(); below.pop_back()) pose = pose.ToParent(LocalPoseOf(below.back()));
    return pose;
}

Viewpoint Interpolation::ViewpointOf(const Camera& camera) {
    Viewpoint viewpoint = camera.viewpoint();
    const Transform pose = PoseOf(camera.entity());
    const bool lags_already = pose.position != viewpoint.position;
    viewpoint.position = pose.position;
    viewpoint.rotation = pose.rotation;
    if (camera.follows.alive() && !lags_already)
        viewpoint.position += PoseOf(camera.follows).position - camera.follows.position();
    return viewpoint;
}

void Interpolation::Run(Stage stage) {
    if (stage == Stage::TickStart) NoteStart();
    if (stage == Stage::Animation) NoteMoves();
}

void Interpolation::Teleported(Entity entity) {
    const detail::Row row = world_.runtime().RowOf(entity);
    if (row < parents_.size()) parents_[row] = kTeleported;
    if (entity.handle().slot < moves_.size()) moves_[entity.handle().slot] = {};
}

void Interpolation::Load(const Value& /*state*/, const StateScope& scope) {
    if (scope.whole_world) moves_.clear();
}

void Interpolation::NoteStart() {
    const detail::Runtime& runtime = world_.runtime();
    const bool last_of_frame = world_.tick() == StepsIn(runtime.clock.time, world_.project().settings().tick_rate);
    if (!wanted_ || !last_of_frame) return;
    transforms_.assign(runtime.entities.transforms.begin(), runtime.entities.transforms.end());
    for (const detail::EntityRecord& record : runtime.entities.records) parents_.push_back(record.parent);
}

void Interpolation::NoteMoves() {
    detail::Runtime& runtime = world_.runtime();
    const detail::EntityTable& table = runtime.entities;
    for (detail::Row row = 0; row < parents_.size(); ++row) {
        const detail::EntityRecord& record = table.records[row];
        if (table.transforms[row] == transforms_[row] || record.parent != parents_[row]) continue;
        if (record.slot >= moves_.size()) moves_.resize(table.slots.size());
        moves_[record.slot] = {runtime.EntityAt(row), table.records[record.parent].slot, world_.tick(),
                               transforms_[row], table.transforms[row]};
    }
    parents_.clear();
}

Transform Interpolation::LocalPoseOf(std::uint32_t row) const {
    detail::Runtime& runtime = world_.runtime();
    const detail::EntityRecord& record = runtime.entities.records[row];
    const Transform& now = runtime.entities.transforms[row];
    if (record.slot >= moves_.size()) return now;
    const Move& move = moves_[record.slot];
    if (move.tick != world_.tick() || move.entity != runtime.EntityAt(row) ||
        move.parent_slot != runtime.entities.records[record.parent].slot) {
        return now;
    }
    const float to_come = 1 - world_.tick_fraction();
    const quat turned_back = Slerp(move.after.rotation, move.before.rotation, to_come);
    return {now.position + ((move.before.position - move.after.position) * to_come),
            turned_back * glm::conjugate(move.after.rotation) * now.rotation,
            now.scale + ((move.before.scale - move.after.scale) * to_come)};
}

}  // namespace tickwork
