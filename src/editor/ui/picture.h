#pragma once

#include <optional>

#include "tickwork/view/camera.h"

namespace tickwork::editor {

/// The viewport's picture, and where it is on the screen.
struct Picture {
    Viewpoint view;
    glm::vec2 corner{0};
    glm::vec2 size{1};

    /// Nothing for what is behind the eye.
    [[nodiscard]] std::optional<glm::vec2> Project(vec3 position) const {
        const std::optional<glm::vec2> point = view.PointOf(position);
        return point ? std::optional(corner + (*point * size)) : std::nullopt;
    }
    [[nodiscard]] vec3 RayAt(glm::vec2 point) const { return view.DirectionAt((point - corner) / size); }
    /// Where the ray through a point meets a plane, if that is ahead.
    [[nodiscard]] std::optional<vec3> OnPlane(glm::vec2 point, vec3 origin, vec3 normal) const {
        const vec3 ray = RayAt(point);
        const float distance = glm::dot(origin - view.position, normal) / glm::dot(ray, normal);
        return distance > 0 && distance < view.far_clip ? std::optional(view.position + (ray * distance))
                                                        : std::nullopt;
    }
};

}  // namespace tickwork::editor
