#include "view/point_lights.h"

#include <algorithm>

#include "tickwork/world/world.h"
#include "view/bounds.h"

namespace tickwork::view {

void PointLights::Gather(const World& world, const Viewpoint& viewpoint, const RenderOptions& options) {
    lamps_.clear();
    const Frustum frustum(viewpoint);
    ForEachShown<PointLight>(world, [&](Entity entity, const PointLight& lamp) {
        if (!(lamp.range > 0 && lamp.intensity > 0) || (options.hidden && options.hidden(entity))) return;
        const vec3 position =
            options.interpolate ? world.System<Interpolation>().PoseOf(entity).position : entity.position();
        if (!IsFinite(position + lamp.range) || !frustum.Meets(Box{position - lamp.range, position + lamp.range}))
            return;
        lamps_.push_back({{position - viewpoint.position, lamp.range}, {lamp.color * lamp.color * lamp.intensity, 0}});
    });
    if (lamps_.size() <= kMost) return;
    std::ranges::nth_element(lamps_, lamps_.begin() + kMost, {},
                             [](const Lamp& lamp) { return glm::length(vec3(lamp.sphere)) - lamp.sphere.w; });
    lamps_.resize(kMost);
}

void PointLights::Bind(const Program& program) const {
    static_assert(sizeof(Lamp) == 2 * sizeof(glm::vec4));
    program.Set("lamp_count", static_cast<int>(lamps_.size()));
    if (!lamps_.empty()) program.Set("lamps", std::span(&lamps_.front().sphere, 2 * lamps_.size()));
}

}  // namespace tickwork::view
