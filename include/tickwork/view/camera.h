#pragma once

#include <optional>

#include <glm/mat4x4.hpp>

#include "tickwork/world/component.h"

namespace tickwork {

/// A place to look from, along its +Z.
struct Viewpoint {
    vec3 position{0};
    quat rotation{1, 0, 0, 0};
    float field_of_view = 60;  ///< Degrees from bottom to top.
    float aspect = 16.F / 9;   ///< Width over height.
    float near_clip = 0.1F;    ///< Metres.
    float far_clip = 1000;

    /// From the world to OpenGL's eye space, which looks along -Z.
    [[nodiscard]] glm::mat4 ViewMatrix() const;
    /// From there to OpenGL's clip space.
    [[nodiscard]] glm::mat4 ProjectionMatrix() const;
    /// The direction through a point of the picture, which goes from (0, 0) at the top left to (1, 1).
    [[nodiscard]] vec3 DirectionAt(glm::vec2 point) const;
    /// The inverse; nothing for what is nearer than `near_clip` or behind.
    [[nodiscard]] std::optional<glm::vec2> PointOf(vec3 world_position) const;
};

/// Looks along its entity's +Z. Each active one causes OnVisible, and the window shows the one of highest priority.
class Camera : public WithHandle {
public:
    float field_of_view = 60;  ///< Degrees from bottom to top.
    float aspect = 16.F / 9;   ///< For OnVisible and Sees. The window's own shape never reaches the game.
    float near_clip = 0.1F;    ///< Metres.
    float far_clip = 1000;
    int priority = 0;  ///< Of equals, the first in entity order is shown.
    Entity follows;    ///< If it is placed each frame by an entity that moves on the tick: the two are drawn in step.

    [[nodiscard]] Viewpoint viewpoint() const;
    /// Whether a Model of the entity or its descendants reaches into the field of view, or with none its origin does.
    /// Nothing hides anything.
    [[nodiscard]] bool Sees(Entity other) const;
    /// Through a point of the screen, which goes from (0, 0) at the top left to (1, 1).
    [[nodiscard]] vec3 DirectionAt(float x, float y) const { return viewpoint().DirectionAt({x, y}); }
};

/// The light of a scene, which shines along its entity's +Z. The first active one counts; without one it is day.
struct Sun {
    vec3 color{1, 0.96F, 0.88F};
    vec3 ambient{0.56F, 0.62F, 0.72F};  ///< The light in the shade.
    vec3 sky{0.33F, 0.55F, 0.86F};      ///< Straight up.
    vec3 horizon{0.78F, 0.86F, 0.93F};  ///< Also the colour of the haze.
    float haze_distance = 600;          ///< Metres at which haze takes about two thirds of a colour.
    float shadow_distance = 120;        ///< Metres from the camera; 0 for no shadows.
};

/// A lamp at its entity's origin, which shines in all directions and casts no shadows.
struct PointLight {
    vec3 color{1};
    float intensity = 1;  ///< At 1, what is right beside it is as bright as in the sun.
    float range = 10;     ///< Metres at which its light has faded to nothing.
};

/// The one that a host should show, or none.
Ref<Camera> MainCamera(const World& world);

}  // namespace tickwork
