#include "view/shadows.h"

#include <glm/ext/matrix_transform.hpp>

#include "view/bounds.h"

namespace tickwork::view {
namespace {

constexpr int kMapSize = 2048;

}  // namespace

Shadows::Shadows() {
    glBindTexture(GL_TEXTURE_2D_ARRAY, maps_.name());
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_DEPTH_COMPONENT16, kMapSize, kMapSize, kCascades, 0, GL_DEPTH_COMPONENT,
                 GL_UNSIGNED_SHORT, nullptr);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
}

void Shadows::Aim(const Viewpoint& viewpoint, quat sun, float distance) {
    to_sun_ = glm::mat3_cast(glm::conjugate(sun));
    ends_ = std::min(distance, viewpoint.far_clip) * vec3(0.1, 0.33, 1);
    if (!(ends_.z > 0)) return;
    const float spread = glm::length(HalfPicture(viewpoint));
    const vec3 camera = to_sun_ * viewpoint.position;
    for (int i = 0; i < kCascades; ++i) {
        // The smallest sphere around the stretch. Its size does not change as the camera turns, and it moves by whole
        // texels, so the edges of shadows keep still.
        const float start = i == 0 ? 0 : ends_[i - 1];
        const float middle = std::min((start + ends_[i]) / 2 * (1 + (spread * spread)), ends_[i]);
        const float radius = 1.02F * std::hypot(ends_[i] - middle, ends_[i] * spread);
        const float texel = 2 * radius / kMapSize;
        const vec3 center = camera + (to_sun_ * (viewpoint.rotation * vec3(0, 0, middle)));
        cascades_[i] = {(glm::round(center / texel) * texel) - camera, radius};
    }
}

unsigned Shadows::CascadesOf(vec3 center, float radius) const {
    if (!(ends_.z > 0)) return 0;
    center = to_sun_ * center;
    unsigned bits = 0;
    for (unsigned i = 0; i < kCascades; ++i) {
        const vec3 away = center - cascades_[i].center;
        if (std::max({std::abs(away.x), std::abs(away.y), away.z}) < cascades_[i].radius + radius) bits |= 1U << i;
    }
    return bits;
}

glm::mat4 Shadows::Begin(int cascade) const {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
    glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, maps_.name(), 0, cascade);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
    glViewport(0, 0, kMapSize, kMapSize);
    glClear(GL_DEPTH_BUFFER_BIT);
    const auto& [center, radius] = cascades_[cascade];
    return glm::translate(glm::scale(glm::mat4(1), vec3(1 / radius)), -center) * glm::mat4(to_sun_);
}

void Shadows::Bind(const Program& program, int unit) const {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D_ARRAY, maps_.name());
    glActiveTexture(GL_TEXTURE0);
    program.Set("shadow_maps", unit);
    glm::mat4 spheres(0);
    for (int i = 0; i < kCascades; ++i) spheres[i] = {cascades_[i].center, cascades_[i].radius};
    program.Set("shadow_spheres", spheres);
    program.Set("shadow_ends", ends_);
    program.Set("to_sun_axes", glm::mat4(to_sun_));
}

}  // namespace tickwork::view
