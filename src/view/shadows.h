#pragma once

#include <array>

#include "tickwork/view/camera.h"
#include "view/gl.h"

namespace tickwork::view {

/// The sun's depth maps: one for each of three stretches of the view, the nearest the finest.
class Shadows {
public:
    static constexpr int kCascades = 3;

    Shadows();

    /// Lays the maps over the first `distance` metres of the view. At 0 nothing falls on any.
    void Aim(const Viewpoint& viewpoint, quat sun, float distance);
    /// A bit for each cascade that a sphere may cast a shadow into.
    [[nodiscard]] unsigned CascadesOf(vec3 center, float radius) const;

    /// Binds and clears a map. Returns the matrix to draw into it with, from the camera's position.
    [[nodiscard]] glm::mat4 Begin(int cascade) const;
    /// Gives the maps to the program in use, on a texture unit.
    void Bind(const Program& program, int unit) const;

private:
    struct Cascade {
        vec3 center{0};  ///< Along the sun's axes, from the camera's position.
        float radius = 0;
    };

    GlObject maps_ = MakeTexture();
    GlObject framebuffer_ = MakeFramebuffer();
    glm::mat3 to_sun_{1};
    vec3 ends_{0};  ///< Metres ahead at which each cascade ends.
    std::array<Cascade, kCascades> cascades_;
};

}  // namespace tickwork::view
