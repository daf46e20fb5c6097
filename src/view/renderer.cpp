#include "view/renderer.h"

#include <cstddef>

#include <glm/ext/matrix_transform.hpp>

#include "tickwork/world/world.h"
#include "view/draw_list.h"
#include "view/point_lights.h"
#include "view/shaders.h"

namespace tickwork::view {
namespace {

struct Light {
    Sun sun;
    quat rotation = FromEuler({50, -40, 0});
};

Light LightOf(const World& world) {
    for (const auto& [self, sun] : world.View<const Sun>()) {
        if (self.entity().active() && self.component().enabled()) return {sun, self.entity().rotation()};
    }
    return {};
}

/// From above and a little to the side, with the whole box in view.
Viewpoint Overlook(const Box& box) {
    Viewpoint viewpoint{.rotation = FromEuler({35, 25, 0}), .field_of_view = 45};
    const float distance = std::max(1.2F * glm::length(box.size()), 4.F);
    viewpoint.position = box.center() - (viewpoint.rotation * vec3(0, 0, distance));
    viewpoint.near_clip = distance / 100;
    viewpoint.far_clip = std::max(viewpoint.far_clip, 2 * distance);
    return viewpoint;
}

}  // namespace

struct Renderer::Passes {
    explicit Passes(std::function<void(const Diagnostic&)> report) : meshes(std::move(report)) {}

    void DrawShadows();
    void DrawSurfaces(bool with_textures);
    void DrawTranslucent();
    void DrawSky() const;
    void DrawLines(std::span<const DrawnLine> lines, bool through_surfaces) const;
    void DrawHighlight();
    void UseUnderSun(const Program& program) const;
    void UseForSurfaces(const Program& surface);

    Meshes meshes;
    Shadows shadows;
    PointLights lamps;
    DrawList list{meshes, shadows};
    Canvas canvas;
    Program depth{{kInstanceShader}, {kDepthShader}};
    // Apart, because a shader that can discard loses the early depth test.
    Program plain{{kInstanceShader}, {kSunShader, kSurfaceShader}};
    Program textured{{kInstanceShader}, {"#define TEXTURED\n", kSunShader, kSurfaceShader}};
    Program flat{{kInstanceShader}, {kFlatShader}};
    Program sky{{kBackdropShader}, {kSunShader, kSkyShader}};
    Program line{{kLineShader}, {kInkShader}};
    GlObject no_vertices = MakeVertexArray();
    GlObject line_array = MakeVertexArray();
    GlObject line_buffer = MakeBuffer();

    // Of the picture under way.
    Viewpoint viewpoint;
    Light light;
    glm::mat4 to_clip{1};  ///< From the camera's position.
    glm::vec2 stroke{0};   ///< The width of a line, in clip space.
};

void Renderer::Passes::DrawShadows() {
    if (!(light.sun.shadow_distance > 0)) return;
    depth.Use();
    glEnable(GL_DEPTH_CLAMP);  // What lies between a map and the sun still casts into it.
    for (int cascade = 0; cascade < Shadows::kCascades; ++cascade) {
        depth.Set("to_clip", shadows.Begin(cascade));
        list.Draw(cascade, depth);
    }
    glDisable(GL_DEPTH_CLAMP);
}

void Renderer::Passes::UseForSurfaces(const Program& surface) {
    constexpr int kShadowUnit = 2;
    UseUnderSun(surface);
    surface.Set("to_clip", to_clip);
    surface.Set("ambient", light.sun.ambient);
    surface.Set("haze_distance", light.sun.haze_distance);
    surface.Set("forward", viewpoint.rotation * vec3(0, 0, 1));
    shadows.Bind(surface, kShadowUnit);
    lamps.Bind(surface);
}

void Renderer::Passes::DrawSurfaces(bool with_textures) {
    const Program& surface = with_textures ? textured : plain;
    UseForSurfaces(surface);
    list.Draw(DrawList::kPicture, surface, with_textures);
}

void Renderer::Passes::DrawTranslucent() {
    if (!list.HasTranslucent()) return;
    UseForSurfaces(textured);
    list.DrawTranslucent(textured);
}

void Renderer::Passes::DrawSky() const {
    UseUnderSun(sky);
    sky.Set("from_clip", glm::inverse(to_clip));
    sky.Set("sky", light.sun.sky);
    glBindVertexArray(no_vertices.name());
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

void Renderer::Passes::DrawLines(std::span<const DrawnLine> lines, bool through_surfaces) const {
    if (lines.empty()) return;
    line.Use();
    line.Set("to_clip", to_clip);
    line.Set("camera", viewpoint.position);
    line.Set("half_width", stroke / 2.F);
    glBindVertexArray(line_array.name());
    Fill(GL_ARRAY_BUFFER, line_buffer, lines);
    BindAttribute(0, 3, sizeof(DrawnLine), offsetof(DrawnLine, from), Per::Instance);
    BindAttribute(1, 3, sizeof(DrawnLine), offsetof(DrawnLine, to), Per::Instance);
    BindAttribute(2, 3, sizeof(DrawnLine), offsetof(DrawnLine, color), Per::Instance);
    const auto draw = [&](GLenum where, float opacity) {
        glDepthFunc(where);
        line.Set("opacity", opacity);
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(lines.size()));
    };
    constexpr float kFaint = 0.22F;
    if (through_surfaces) draw(GL_GREATER, kFaint);
    draw(GL_LEQUAL, through_surfaces ? 1 : kFaint);
}

// Tints the silhouette and marks it in the stencil, then draws it again a little to each side, outside the mark.
void Renderer::Passes::DrawHighlight() {
    if (!list.Has(DrawList::kHighlight)) return;
    flat.Use();
    flat.Set("flat_color", vec3(1, 0.66, 0.2));
    const auto draw = [&](glm::vec2 shift, float opacity) {
        flat.Set("to_clip", glm::translate(glm::mat4(1), vec3(shift * stroke, 0)) * to_clip);
        flat.Set("opacity", opacity);
        list.Draw(DrawList::kHighlight, flat);
    };
    glDisable(GL_DEPTH_TEST);
    glEnable(GL_STENCIL_TEST);
    glStencilFunc(GL_NOTEQUAL, 1, 1);
    glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
    draw({0, 0}, 0.12F);
    for (const glm::vec2 shift : {glm::vec2(1, 1), glm::vec2(1, -1), glm::vec2(-1, 1), glm::vec2(-1, -1)})
        draw(shift, 1);
    glDisable(GL_STENCIL_TEST);
}

void Renderer::Passes::UseUnderSun(const Program& program) const {
    program.Use();
    program.Set("to_sun", light.rotation * vec3(0, 0, -1));
    program.Set("sun_color", light.sun.color);
    program.Set("horizon", light.sun.horizon);
}

Renderer::Renderer(std::function<void(const Diagnostic&)> report)
    : passes_(std::make_unique<Passes>(std::move(report))) {}
Renderer::~Renderer() = default;

void* Renderer::Render(const World& world, Viewpoint viewpoint, glm::ivec2 pixels, const RenderOptions& options) {
    Passes& passes = *passes_;
    const glm::vec2 size = glm::max(pixels, 1);
    viewpoint.aspect = size.x / size.y;
    passes.viewpoint = viewpoint;
    passes.light = LightOf(world);
    passes.to_clip = viewpoint.ProjectionMatrix() * glm::mat4(glm::mat3(viewpoint.ViewMatrix()));
    passes.stroke = 2 * std::max(1.4F, size.y / 600) / size;
    passes.shadows.Aim(viewpoint, passes.light.rotation, passes.light.sun.shadow_distance);
    passes.list.Gather(world, viewpoint, options);
    passes.lamps.Gather(world, viewpoint, options);

    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    passes.DrawShadows();
    passes.canvas.Begin(pixels);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    passes.DrawSurfaces(false);
    passes.DrawSurfaces(true);
    passes.DrawSky();

    glDepthMask(GL_FALSE);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    passes.DrawTranslucent();
    passes.DrawLines(options.hidden_lines, false);
    passes.DrawLines(world.System<Draw>().shown().lines, true);
    passes.DrawLines(options.lines, true);
    passes.DrawHighlight();
    glDisable(GL_BLEND);
    glDepthMask(GL_TRUE);
    glBindVertexArray(0);
    return reinterpret_cast<void*>(std::uintptr_t{passes.canvas.Finish()});
}

const RenderCounts& Renderer::counts() const { return passes_->list.counts(); }

Viewpoint GameViewpoint(const World& world, bool interpolate) {
    if (const std::optional<Viewpoint> viewpoint = world.System<LocalView>().viewpoint(interpolate)) return *viewpoint;
    std::optional<Box> all;
    for (const Entity entity : world.Entities()) {
        const Box box = WorldBounds(entity);
        all = all ? all->With(box) : box;
    }
    return Overlook(all.value_or(Box()));
}

}  // namespace tickwork::view
