// Poses. Only local transforms are stored; world ones are worked out when asked for, so moving a parent costs nothing.

#include <memory_resource>

#include "base/fail.h"
#include "world/entities/hierarchy.h"
#include "world/schedule/batched.h"
#include "world/schedule/dispatch.h"

namespace tickwork {
namespace detail {
namespace {

constexpr std::uint16_t kOfInterest = EntityRecord::kWatched | EntityRecord::kWatchedBelow;

Transform& EditTransform(Runtime& runtime, Row row) {
    if ((runtime.entities.records[row].flags & kOfInterest) != 0) [[unlikely]]
        ReportMove(runtime, row);
    return runtime.entities.transforms.Edit(row);
}

Transform& EditTransform(const Located& entity) {
    if (entity.runtime->freeze != Freeze::Batched || entity.row != batched_row) entity.runtime->RequireThawed();
    return EditTransform(*entity.runtime, entity.row);
}

const Transform& LocalTransform(const Located& entity) { return entity.runtime->entities.transforms[entity.row]; }

vec3 PositionOf(const Located& entity) {
    if (entity.record().parent == kNoRow) return LocalTransform(entity).position;
    const FloatModeUnlessBusy float_mode(*entity.runtime);
    return WorldTransform(*entity.runtime, entity.row).position;
}

}  // namespace

vec3 CheckedVector(vec3 vector, std::string_view what) {
    if (!IsFinite(vector)) Fail("{} must be finite, not {}", what, Value(vector).ToString());
    return vector;
}

quat CheckedRotation(quat rotation) {
    const float length_squared = glm::dot(rotation, rotation);
    if (!std::isnormal(length_squared)) Fail("{} is not a rotation", Value(rotation).ToString());
    // One that is already of unit length keeps its bits, so that what was set reads back.
    return std::abs(length_squared - 1) < 1e-6F ? rotation : glm::normalize(rotation);
}

Transform WorldTransform(const Runtime& runtime, Row row) {
    const EntityTable& table = runtime.entities;
    const Row parent = table.records[row].parent;
    if (parent == kNoRow) return table.transforms[row];
    if (table.records[parent].parent == kNoRow) return table.transforms[parent].ToParent(table.transforms[row]);

    std::array<std::byte, 512> stack;
    std::pmr::monotonic_buffer_resource memory(stack.data(), stack.size());
    std::pmr::vector<Row> below(&memory);
    below.reserve(32);
    for (; table.records[row].parent != kNoRow; row = table.records[row].parent) below.push_back(row);
    Transform pose = table.transforms[row];
    for (std::size_t i = below.size(); i > 0; --i) pose = pose.ToParent(table.transforms[below[i - 1]]);
    return pose;
}

void ReportMove(Runtime& runtime, Row root) {
    const EntityTable& table = runtime.entities;
    if ((table.records[root].flags & kOfInterest) == 0) return;
    if (runtime.freeze == Freeze::Batched) {
        const std::scoped_lock lock(runtime.deferred_mutex);
        runtime.deferred_moves.push_back(root);
        return;
    }
    for (Row row = root; row != kNoRow; row = table.NextDown(row, root)) {
        if (!table.records[row].Is(EntityRecord::kWatched)) continue;
        const Entity entity = runtime.EntityAt(row);
        for (const auto& system : runtime.systems) system->Moved(entity);
    }
}

}  // namespace detail

using detail::CheckedRotation;
using detail::CheckedVector;
using detail::kNoRow;
using detail::Located;
using detail::Row;

Transform& Self::transform() const { return detail::EditTransform(*runtime_, runtime_->pools[address_].row); }

Transform Entity::world_transform() const {
    const Located self(handle_);
    const detail::FloatModeUnlessBusy float_mode(*self.runtime);
    return WorldTransform(*self.runtime, self.row);
}

vec3 Entity::position() const { return detail::PositionOf(Located(handle_)); }
quat Entity::rotation() const { return world_transform().rotation; }

vec3 Entity::forward() const {
    const Located self(handle_);
    const detail::FloatModeUnlessBusy float_mode(*self.runtime);
    return WorldTransform(*self.runtime, self.row).rotation * vec3(0, 0, 1);
}

void Entity::set_position(vec3 position) const {
    const Located self(handle_);
    const detail::FloatModeUnlessBusy float_mode(*self.runtime);
    const Row parent = self.record().parent;
    if (parent != kNoRow) position = WorldTransform(*self.runtime, parent).ToLocal(position);
    detail::EditTransform(self).position = CheckedVector(position, "a position");
}

void Entity::set_rotation(quat rotation) const {
    const Located self(handle_);
    const detail::FloatModeUnlessBusy float_mode(*self.runtime);
    const Row parent = self.record().parent;
    if (parent != kNoRow) rotation = glm::conjugate(WorldTransform(*self.runtime, parent).rotation) * rotation;
    detail::EditTransform(self).rotation = CheckedRotation(rotation);
}

void Entity::Translate(vec3 offset) const {
    const Located self(handle_);
    const detail::FloatModeUnlessBusy float_mode(*self.runtime);
    set_position(detail::PositionOf(self) + offset);
}

void Entity::Rotate(quat turn) const {
    const Located self(handle_);
    const detail::FloatModeUnlessBusy float_mode(*self.runtime);
    set_rotation(turn * WorldTransform(*self.runtime, self.row).rotation);
}

void Entity::Teleport(vec3 position) const {
    const Located self(handle_);
    detail::Runtime& runtime = *self.runtime;
    const detail::ChainStep step(runtime, "Teleport", self.row);
    set_position(position);
    for (const auto& system : runtime.systems) system->Teleported(*this);
    detail::Worklist rows(runtime);
    for (Row row = self.row; row != kNoRow; row = runtime.entities.NextDown(row, self.row)) rows.Add(row);
    for (const Row row : rows) Tell(runtime, row, Callback::TransformReset);
}

vec3 Entity::local_position() const { return detail::LocalTransform(Located(handle_)).position; }
quat Entity::local_rotation() const { return detail::LocalTransform(Located(handle_)).rotation; }
vec3 Entity::scale() const { return detail::LocalTransform(Located(handle_)).scale; }

void Entity::set_local_position(vec3 position) const {
    detail::EditTransform(Located(handle_)).position = CheckedVector(position, "a position");
}
void Entity::set_local_rotation(quat rotation) const {
    const Located self(handle_);
    const detail::FloatModeUnlessBusy float_mode(*self.runtime);
    detail::EditTransform(self).rotation = CheckedRotation(rotation);
}
void Entity::set_scale(vec3 scale) const {
    detail::EditTransform(Located(handle_)).scale = CheckedVector(scale, "a scale");
}

}  // namespace tickwork
