#pragma once

#include <optional>

#include <glm/mat4x4.hpp>

#include "tickwork/world/component.h"

namespace tickwork {

/// A pose in the world to look from, along its +Z, and a lens to look through.
struct Viewpoint {
    vec3 position{0};
    quat rotation{1, 0, 0, 0};
    float field_of_view = 60;  ///< It counts degrees from the picture's bottom to its top.
    float aspect = 16.F / 9;   ///< It is the picture's width over its height.
    float near_clip = 0.1F;    ///< Only what is from `near_clip` to `far_clip` metres ahead is seen.
    float far_clip = 1000;

    /// Returns the matrix from the world to eye space, which looks along -Z with +Y up.
    [[nodiscard]] glm::mat4 ViewMatrix() const;
    /// Returns the matrix from eye space to clip space as OpenGL has it, with +Y up and depths from -1 to 1.
    [[nodiscard]] glm::mat4 ProjectionMatrix() const;
    /// Returns the direction in the world, of length 1, through a point of the picture. The picture goes from (0, 0) at
    /// the top left to (1, 1).
    [[nodiscard]] vec3 DirectionAt(glm::vec2 point) const;
    /// Returns the point of the picture that shows a position, or nothing if that is nearer than `near_clip` or behind.
    [[nodiscard]] std::optional<glm::vec2> PointOf(vec3 world_position) const;
};

/// Looks along its entity's +Z. Each active one causes OnVisible, and the window shows the one of highest priority.
class Camera : public WithHandle {
public:
    float field_of_view = 60;  ///< It counts degrees from the picture's bottom to its top.
    float aspect = 16.F / 9;   ///< OnVisible and Sees use it, so the window's shape never reaches the game.
    float near_clip = 0.1F;    ///< Only what is from `near_clip` to `far_clip` metres ahead is seen.
    float far_clip = 1000;
    int priority = 0;  ///< Of equals, the first in entity order is shown.
    /// If the game places the camera in each frame by an entity that moves on the tick, set this to that entity. The
    /// two are then drawn in step.
    Entity follows;

    /// Returns its entity's present pose with this lens. Interpolation::ViewpointOf gives the one between ticks.
    [[nodiscard]] Viewpoint viewpoint() const;
    /// Returns whether a Model of the entity or its descendants reaches into the field of view. If they have none, the
    /// entity's origin counts. Nothing hides anything.
    [[nodiscard]] bool Sees(Entity other) const;
    /// Returns the direction through a point of the screen, which goes from (0, 0) at the top left to (1, 1).
    [[nodiscard]] vec3 DirectionAt(float x, float y) const { return viewpoint().DirectionAt({x, y}); }
};

/// The light of a scene, which shines along its entity's +Z. The first active one counts; without one it is day.
struct Sun {
    vec3 color{1, 0.96F, 0.88F};
    vec3 ambient{0.56F, 0.62F, 0.72F};  ///< This is the light in the shade.
    vec3 sky{0.33F, 0.55F, 0.86F};      ///< This is the sky's colour straight up.
    vec3 horizon{0.78F, 0.86F, 0.93F};  ///< This is also the colour of the haze.
    float haze_distance = 600;          ///< At so many metres, haze takes about two thirds of a colour.
    float shadow_distance = 120;        ///< Shadows end so many metres from the camera. At 0 there are none.
};

/// A lamp at its entity's origin, which shines in all directions and casts no shadows.
struct PointLight {
    vec3 color{1};
    float intensity = 1;  ///< At 1, what is right beside it is as bright as in the sun.
    float range = 10;     ///< At so many metres, its light has faded to nothing.
};

/// Returns the active camera of highest priority, which is the one that a host should show, or none if there is none.
Ref<Camera> MainCamera(const World& world);

}  // namespace tickwork
