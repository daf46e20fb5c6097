#include "tickwork/view/camera.h"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include "tickwork/world/world.h"
#include "view/bounds.h"

namespace tickwork {

glm::mat4 Viewpoint::ViewMatrix() const {
    const quat about_face(0, 0, 1, 0);
    return glm::translate(glm::mat4_cast(glm::conjugate(rotation * about_face)), -position);
}

glm::mat4 Viewpoint::ProjectionMatrix() const {
    const glm::vec2 half = view::HalfPicture(*this) * near_clip;
    return glm::frustum(-half.x, half.x, -half.y, half.y, near_clip, far_clip);
}

// Facing +Z with +Y up, +X is to the left.
vec3 Viewpoint::DirectionAt(glm::vec2 point) const {
    return rotation * glm::normalize(vec3((1.F - (2.F * point)) * view::HalfPicture(*this), 1));
}

std::optional<glm::vec2> Viewpoint::PointOf(vec3 world_position) const {
    const vec3 local = glm::conjugate(rotation) * (world_position - position);
    if (!(local.z >= near_clip)) return std::nullopt;
    return 0.5F - (glm::vec2(local) / (2 * local.z * view::HalfPicture(*this)));
}

Viewpoint Camera::viewpoint() const {
    const Transform pose = entity().world_transform();
    return {pose.position, pose.rotation, field_of_view, aspect, near_clip, far_clip};
}

bool Camera::Sees(Entity other) const { return view::Frustum(viewpoint()).Meets(other); }

Ref<Camera> MainCamera(const World& world) {
    Ref<const Camera> best;
    for (const auto& [self, camera] : world.View<const Camera>()) {
        if (self.active() && (!best || camera.priority > best->priority)) best = Ref<const Camera>(self.component());
    }
    return Ref<Camera>(best);
}

}  // namespace tickwork
