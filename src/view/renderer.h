#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <span>

#include "tickwork/view/view.h"

namespace tickwork::view {

struct RenderOptions {
    bool interpolate = true;                  ///< Off, everything is drawn where it is.
    std::span<const DrawnLine> lines;         ///< Faint where something is in front of them.
    std::span<const DrawnLine> hidden_lines;  ///< Faint, and not drawn where something is in front, as suits a grid.
    std::function<bool(Entity)> hidden;       ///< Asked for each entity with a Model or a PointLight.
    std::function<bool(Entity)> highlighted;  ///< The same; these are tinted and outlined.
};

/// What the last picture took.
struct RenderCounts {
    std::size_t drawn = 0;  ///< Models in view.
    std::size_t culled = 0;
    std::size_t draw_calls = 0;  ///< For those, shadows apart.
};

/// Draws a world's Models under its Sun and PointLights, with the lines of its `draw`. It needs a Window for all its
/// life, may be given another world at any call, and never changes one.
class Renderer {
public:
    /// `report` hears once of each model or texture that cannot be drawn.
    explicit Renderer(std::function<void(const Diagnostic&)> report = {});
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;
    ~Renderer();

    /// Returns an ImTextureID, valid until the next call, whose bottom row comes first:
    /// `ImGui::Image(texture, size, {0, 1}, {1, 0})`. The aspect is that of `pixels`, whatever the viewpoint's is.
    void* Render(const World& world, Viewpoint viewpoint, glm::ivec2 pixels, const RenderOptions& options = {});

    [[nodiscard]] const RenderCounts& counts() const;

private:
    struct Passes;
    std::unique_ptr<Passes> passes_;
};

/// The main camera's, between ticks. Without a camera, one that takes in every entity from above.
Viewpoint GameViewpoint(const World& world, bool interpolate = true);

}  // namespace tickwork::view
