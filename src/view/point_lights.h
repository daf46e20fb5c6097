#pragma once

#include <vector>

#include "view/gl.h"
#include "view/renderer.h"

namespace tickwork::view {

/// The PointLights of one picture: of those whose light reaches into the view, the ones nearest to the camera.
class PointLights {
public:
    static constexpr std::size_t kMost = 16;  ///< As in kSurfaceShader.

    void Gather(const World& world, const Viewpoint& viewpoint, const RenderOptions& options);
    /// To a program in use that has kSurfaceShader.
    void Bind(const Program& program) const;

private:
    struct Lamp {
        glm::vec4 sphere;  ///< From the camera's position, and the range.
        glm::vec4 light;   ///< Its amounts of red, green and blue.
    };

    std::vector<Lamp> lamps_;
};

}  // namespace tickwork::view
