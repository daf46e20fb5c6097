// What the last tick moved is found by comparing all transforms before and after it, so moving costs nothing extra.

#include "tickwork/view/view.h"
#include "world/modules.h"

namespace tickwork {
namespace {

constexpr std::uint32_t kTeleported = ~0U;  // in place of a parent

std::uint32_t ParentSlotAt(const World& world, detail::Row row) {
    return detail::EntityAt(world, detail::ParentAt(world, row)).handle().slot;
}

}  // namespace

Transform Interpolation::PoseOf(Entity entity) { return PoseOf(entity, world_.tick_fraction()); }

Transform Interpolation::PoseOf(Entity entity, float fraction) {
    const float to_come = 1 - ClampedFraction(fraction);
    wanted_ = true;
    detail::Row row = detail::RowIn(world_, entity);
    std::vector<detail::Row> below;
    while (const detail::Row parent = detail::ParentAt(world_, row)) below.push_back(std::exchange(row, parent));
    Transform pose = LocalPoseOf(row, to_come);
    for (; !below.empty(); below.pop_back()) pose = pose.ToParent(LocalPoseOf(below.back(), to_come));
    return smoother_ != nullptr ? smoother_->Smoothed(entity, pose) : pose;
}

Viewpoint Interpolation::ViewpointOf(const Camera& camera) { return ViewpointOf(camera, world_.tick_fraction()); }

Viewpoint Interpolation::ViewpointOf(const Camera& camera, float fraction) {
    Viewpoint viewpoint = camera.viewpoint();
    const Transform pose = PoseOf(camera.entity(), fraction);
    const bool lags_already = pose.position != viewpoint.position;
    viewpoint.position = pose.position;
    viewpoint.rotation = pose.rotation;
    if (camera.follows.alive() && !lags_already)
        viewpoint.position += PoseOf(camera.follows, fraction).position - camera.follows.position();
    return viewpoint;
}

void Interpolation::Start() {
    role::ForEach<role::PoseSmoother>(detail::SystemsOf(world_), [&](const auto& smoother) { smoother_ = &smoother; });
}

void Interpolation::Run(Stage stage) {
    if (stage == Stage::TickStart) NoteStart();
    if (stage == Stage::Animation) NoteMoves();
}

void Interpolation::Teleported(Entity entity) {
    const detail::Row row = detail::RowIn(world_, entity);
    if (row < parents_.size()) parents_[row] = kTeleported;
    if (entity.handle().slot < moves_.size()) moves_[entity.handle().slot] = {};
}

void Interpolation::Load(const Value& /*state*/, const StateScope& scope) {
    if (scope.whole_world) moves_.clear();
}

void Interpolation::NoteStart() {
    if (!wanted_ || world_.tick() != StepsIn(detail::ExactTime(world_), world_.project().settings().tick_rate)) return;
    const std::span<const Transform> poses = detail::LocalPoses(world_);
    transforms_.assign(poses.begin(), poses.end());
    detail::ListParents(world_, parents_);
}

void Interpolation::NoteMoves() {
    const std::span<const Transform> poses = detail::LocalPoses(world_);
    for (detail::Row row = 0; row < parents_.size(); ++row) {
        if (poses[row] == transforms_[row] || detail::ParentAt(world_, row) != parents_[row]) continue;
        const Entity entity = detail::EntityAt(world_, row);
        const std::uint32_t slot = entity.handle().slot;
        if (slot >= moves_.size()) moves_.resize(slot + 1);
        moves_[slot] = {entity, ParentSlotAt(world_, row), world_.tick(), transforms_[row], poses[row]};
    }
    parents_.clear();
}

Transform Interpolation::LocalPoseOf(std::uint32_t row, float to_come) const {
    const Entity entity = detail::EntityAt(world_, row);
    const Transform& now = detail::LocalPoses(world_)[row];
    if (entity.handle().slot >= moves_.size()) return now;
    const Move& move = moves_[entity.handle().slot];
    if (move.tick != world_.tick() || move.entity != entity || move.parent_slot != ParentSlotAt(world_, row))
        return now;
    const quat turned_back = Slerp(move.after.rotation, move.before.rotation, to_come);
    return {now.position + ((move.before.position - move.after.position) * to_come),
            turned_back * glm::conjugate(move.after.rotation) * now.rotation,
            now.scale + ((move.before.scale - move.after.scale) * to_come)};
}

}  // namespace tickwork
