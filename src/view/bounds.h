#pragma once

// Boxes around entities, and what a viewpoint sees of them. In every build.

#include <array>
#include <optional>

#include "tickwork/view/camera.h"

namespace tickwork::view {

/// Along the axes.
struct Box {
    vec3 min{0};
    vec3 max{0};

    [[nodiscard]] vec3 center() const { return (min + max) * 0.5F; }
    [[nodiscard]] vec3 size() const { return max - min; }
    [[nodiscard]] Box With(const Box& other) const { return {glm::min(min, other.min), glm::max(max, other.max)}; }
    /// The smallest box around this one once it is placed by `transform`.
    [[nodiscard]] Box Placed(const Transform& transform) const;
};

/// Around the entity's own Models at rest, in its space. Nothing if it has none.
std::optional<Box> LocalBounds(Entity entity);
/// The same in the world; without a Model, the point where the entity is.
Box WorldBounds(Entity entity);

/// Half the width and height of what a viewpoint sees a metre ahead.
glm::vec2 HalfPicture(const Viewpoint& viewpoint);

class Frustum {
public:
    explicit Frustum(const Viewpoint& viewpoint);

    /// False only if the box lies wholly outside one of the six sides.
    [[nodiscard]] bool Meets(const Box& box) const;
    /// As Camera::Sees.
    [[nodiscard]] bool Meets(Entity entity) const;

private:
    vec3 origin_;
    std::array<glm::vec4, 6> planes_;  ///< Relative to the origin, facing inwards.
};

}  // namespace tickwork::view
