#include "view/meshes.h"

#include <algorithm>
#include <cstddef>

#include "base/fail.h"
#include "base/files.h"
#include "view/bounds.h"
#include "view/images.h"
#include "view/primitives.h"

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

}  // namespace

void Surface::BindTexture() const {
    glBindTexture(GL_TEXTURE_2D, texture);
    if (texture == 0) return;
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, ToGl(sampler.wrap_u));
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, ToGl(sampler.wrap_v));
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, sampler.nearest ? GL_NEAREST : GL_LINEAR);
}

Meshes::Meshes(std::function<void(const Diagnostic&)> report) : report_(std::move(report)) {
    using enum ModelShape;
    for (const ModelShape shape : {Box, Sphere, Capsule, Cylinder, Cone})
        primitives_.push_back(Upload(PrimitiveMesh(shape), {}, false));
    constexpr std::uint32_t kWhite = ~0U;
    glBindTexture(GL_TEXTURE_2D, white_.name());
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, &kWhite);
}

void Meshes::Serve(const Project& project) {
    if (project_ && &project_->data() == &project.data()) return;
    assets_.clear();
    surface_count_ = primitives_.size();
    project_ = project;
}

const Surface& Meshes::Of(ModelShape shape) const {
    const auto index = static_cast<std::size_t>(shape);  // A script can put any number in an enum.
    return primitives_[index < primitives_.size() ? index : 0];
}

const UploadedAsset& Meshes::Of(const model::Asset& asset) {
    const auto [entry, is_new] = assets_.try_emplace(&asset);
    UploadedAsset& uploaded = entry->second;
    if (!is_new) return uploaded;

    for (const model::Texture& texture : asset.textures) uploaded.textures.push_back(Upload(texture, asset));
    for (const model::Mesh& mesh : asset.meshes) {
        const model::Material& material = asset.materials[mesh.material];
        Surface& surface = uploaded.surfaces.emplace_back(Upload(mesh, material, asset.linear_colors));
        if (material.texture != model::kNone) surface.texture = uploaded.textures[material.texture].name();
        if (surface.texture == 0 && UsesVertexAlpha(material)) surface.texture = white_.name();
    }
    std::vector<Transform> rest;
    for (const model::Bone& bone : asset.bones) rest.push_back(bone.rest);
    const std::vector<glm::mat4> bones = asset.BoneMatrices(rest);
    for (const model::Part& part : asset.parts) uploaded.joints_at_rest.push_back(asset.SkinningMatrices(part, bones));
    return uploaded;
}

void Meshes::Warn(std::string message, std::string file) {
    if (report_ && warned_.emplace(message, file).second)
        report_({.message = std::move(message), .place = {std::move(file)}, .severity = Severity::Warning});
}

Surface Meshes::Upload(const model::Mesh& mesh, const model::Material& material, bool colors_are_linear) {
    using model::Vertex;
    std::vector<Vertex> vertices = mesh.vertices;
    std::optional<Box> box;
    for (Vertex& vertex : vertices) {
        const glm::vec4 tinted = glm::max(vertex.color * material.color, 0.F);
        vertex.color = {colors_are_linear ? glm::sqrt(vec3(tinted)) : vec3(tinted),
                        UsesVertexAlpha(material) ? tinted.a : 1};
        box = box.value_or(Box{vertex.position, vertex.position}).With({vertex.position, vertex.position});
    }
    Surface surface{surface_count_++, MakeVertexArray(), MakeBuffer(), MakeBuffer(),
                    static_cast<GLsizei>(mesh.indices.size())};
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

GlObject Meshes::Upload(const model::Texture& texture, const model::Asset& asset) {
    try {
        GlObject uploaded = MakeTexture();
        glBindTexture(GL_TEXTURE_2D, uploaded.name());
        UploadImage(texture.path.empty() ? texture.bytes : ReadFile(texture.path));
        return uploaded;
    } catch (const Error& error) {
        Warn(fmt::format("cannot draw the texture '{}': {}", texture.name, error.what()), asset.file);
        return {};
    }
}

}  // namespace tickwork::view
