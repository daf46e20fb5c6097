#include "view/meshes.h"

#include <algorithm>
#include <cstddef>

#include "base/fail.h"
#include "view/bounds.h"
#include "view/images.h"

namespace tickwork::view {
namespace {

GLint ToGl(model::Wrap wrap) {
    if (wrap == model::Wrap::Clamp) return GL_CLAMP_TO_EDGE;
    return wrap == model::Wrap::Mirror ? GL_MIRRORED_REPEAT : GL_REPEAT;
}

bool UsesVertexAlpha(const model::Material& material) {
    return material.alpha_mode == model::AlphaMode::Mask || material.alpha_mode == model::AlphaMode::Blend;
}

float CutoffOf(const model::Material& material) {
    if (material.alpha_mode == model::AlphaMode::Mask) return material.alpha_cutoff;
    return material.alpha_mode == model::AlphaMode::Cutout ? 0.5F : 0;
}

Surface UploadSurface(const model::Mesh& mesh, const model::Material& material, std::size_t number) {
    using model::Vertex;
    std::vector<Vertex> vertices = mesh.vertices;
    std::optional<Box> box;
    for (Vertex& vertex : vertices) {
        const glm::vec4 tinted = glm::max(vertex.color * material.color, 0.F);
        vertex.color = {material.linear_colors ? glm::sqrt(vec3(tinted)) : vec3(tinted),
                        UsesVertexAlpha(material) ? tinted.a : 1};
        box = box.value_or(Box{vertex.position, vertex.position}).With({vertex.position, vertex.position});
    }
    Surface surface{number, MakeVertexArray(), MakeBuffer(), MakeBuffer(), static_cast<GLsizei>(mesh.indices.size())};
    surface.sampler = material.sampler;
    surface.alpha_cutoff = CutoffOf(material);
    surface.blends = material.alpha_mode == model::AlphaMode::Blend;
    surface.casts_shadow = !surface.blends || material.color.a >= kShadowOpacity;
    surface.center = box.value_or(Box()).center();
    surface.two_sided = material.two_sided;
    glBindVertexArray(surface.vertex_array.name());
    Fill<std::uint32_t>(GL_ELEMENT_ARRAY_BUFFER, surface.indices, mesh.indices, GL_STATIC_DRAW);
    Fill<Vertex>(GL_ARRAY_BUFFER, surface.vertices, vertices, GL_STATIC_DRAW);
    BindAttribute(0, 3, sizeof(Vertex), offsetof(Vertex, position), Per::Vertex);
    BindAttribute(1, 3, sizeof(Vertex), offsetof(Vertex, normal), Per::Vertex);
    BindAttribute(2, 2, sizeof(Vertex), offsetof(Vertex, uv), Per::Vertex);
    BindAttribute(3, 4, sizeof(Vertex), offsetof(Vertex, color), Per::Vertex);
    BindAttribute(4, 4, sizeof(Vertex), offsetof(Vertex, joints), Per::Vertex, GL_UNSIGNED_SHORT);
    BindAttribute(5, 4, sizeof(Vertex), offsetof(Vertex, weights), Per::Vertex);
    glBindVertexArray(0);
    return surface;
}

}  // namespace

void Surface::BindTexture() const {
    glBindTexture(GL_TEXTURE_2D, texture);
    if (texture == 0) return;
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, ToGl(sampler.wrap_u));
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, ToGl(sampler.wrap_v));
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, sampler.nearest ? GL_NEAREST : GL_LINEAR);
}

Meshes::Meshes(std::function<void(const Diagnostic&)> report) : report_(std::move(report)) {
    constexpr std::uint32_t kWhite = ~0U;
    glBindTexture(GL_TEXTURE_2D, white_.name());
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, &kWhite);
}

void Meshes::Serve(const Project& project) {
    if (project_ == project) return;
    surfaces_.clear();
    textures_.clear();
    project_ = project;
}

const Surface& Meshes::Of(const model::Part& part, const Model& model) {
    if (const auto known = surfaces_.find(&part.mesh); known != surfaces_.end()) return known->second;
    Surface surface = UploadSurface(part.mesh, part.material, surfaces_.size());
    if (part.texture != nullptr) surface.texture = TextureOf(*part.texture, model);
    if (surface.texture == 0 && UsesVertexAlpha(part.material)) surface.texture = white_.name();
    return surfaces_.emplace(&part.mesh, std::move(surface)).first->second;
}

void Meshes::Warn(std::string message, std::string file) {
    if (report_ && warned_.emplace(message, file).second)
        report_({.message = std::move(message), .place = {std::move(file)}, .severity = Severity::Warning});
}

GLuint Meshes::TextureOf(const model::Texture& texture, const Model& model) {
    const auto [entry, is_new] = textures_.try_emplace(&texture);
    if (!is_new) return entry->second.name();
    try {
        GlObject uploaded = MakeTexture();
        glBindTexture(GL_TEXTURE_2D, uploaded.name());
        UploadImage(texture.Read());
        entry->second = std::move(uploaded);
    } catch (const Error& error) {
        Warn(fmt::format("cannot draw the texture '{}': {}", texture.name(), error.what()), "models/" + model.file);
    }
    return entry->second.name();
}

}  // namespace tickwork::view
