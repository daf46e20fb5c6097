#include "view/bounds.h"

#include <algorithm>

#include "tickwork/model/model.h"

namespace tickwork::view {

Box Box::Placed(const Transform& transform) const {
    const glm::mat3 axes = glm::mat3_cast(transform.rotation);
    const vec3 half = glm::abs(size() * transform.scale) * 0.5F;
    const vec3 reach = (glm::abs(axes[0]) * half.x) + (glm::abs(axes[1]) * half.y) + (glm::abs(axes[2]) * half.z);
    const vec3 middle = transform.ToParent(center());
    return {middle - reach, middle + reach};
}

std::optional<Box> LocalBounds([[maybe_unused]] Entity entity) {
    std::optional<Box> all;
#ifdef TICKWORK_MODEL
    for (const Ref<const Model>& model : AllOf<const Model>(entity)) {
        const auto [min, max] = model->bounds();
        all = all ? all->With({min, max}) : Box{min, max};
    }
#endif
    return all;
}

Box WorldBounds(Entity entity) { return LocalBounds(entity).value_or(Box()).Placed(entity.world_transform()); }

Frustum::Frustum(const Viewpoint& viewpoint) : origin_(viewpoint.position) {
    const glm::vec2 slope = HalfPicture(viewpoint);
    const auto plane = [&](vec3 normal, float offset) { return glm::vec4(viewpoint.rotation * normal, offset); };
    planes_ = {plane({0, 0, 1}, -viewpoint.near_clip),
               plane({0, 0, -1}, viewpoint.far_clip),
               plane({1, 0, slope.x}, 0),
               plane({-1, 0, slope.x}, 0),
               plane({0, 1, slope.y}, 0),
               plane({0, -1, slope.y}, 0)};
}

bool Frustum::Meets(const Box& box) const {
    const vec3 center = box.center() - origin_;
    const vec3 half = box.size() * 0.5F;
    return std::ranges::all_of(planes_, [&](const glm::vec4& plane) {
        return glm::dot(vec3(plane), center) + glm::dot(glm::abs(vec3(plane)), half) + plane.w >= 0;
    });
}

bool Frustum::Meets(Entity entity) const {
    bool has_model = false;
    for (std::vector<Entity> open{entity}; !open.empty();) {
        const Entity next = open.back();
        open.pop_back();
        if (const std::optional<Box> box = LocalBounds(next)) {
            if (Meets(box->Placed(next.world_transform()))) return true;
            has_model = true;
        }
        std::ranges::copy_if(next.Children(), std::back_inserter(open), &Entity::active);
    }
    return !has_model && Meets(Box{entity.position(), entity.position()});
}

glm::vec2 HalfPicture(const Viewpoint& viewpoint) {
    const auto height = static_cast<float>(Tan(glm::radians(static_cast<double>(viewpoint.field_of_view)) / 2));
    return {height * viewpoint.aspect, height};
}

}  // namespace tickwork::view
