#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include "model/asset.h"
#include "view/gl.h"

namespace tickwork::view {

/// What is less opaque than this casts no shadow.
inline constexpr float kShadowOpacity = 0.5F;

/// A mesh and its material on the graphics card.
struct Surface {
    std::size_t number = 0;  ///< In order of upload, from 0.
    GlObject vertex_array;
    GlObject vertices;
    GlObject indices;
    GLsizei index_count = 0;
    GLuint texture = 0;  ///< Not owned; 0 for none.
    model::Sampler sampler;
    float alpha_cutoff = 0;  ///< Where the alphas of vertex and texture multiply to less, there is a hole.
    bool blends = false;     ///< Whether, above that, they are its opacity.
    bool casts_shadow = true;
    bool two_sided = false;
    vec3 center{0};  ///< Of its vertices' box.

    /// With this surface's sampler, since others may use the same texture with another.
    void BindTexture() const;
};

/// A model file on the graphics card.
struct UploadedAsset {
    std::vector<Surface> surfaces;  ///< One for each mesh.
    std::vector<GlObject> textures;
    std::vector<std::vector<glm::mat4>> joints_at_rest;  ///< The skinning matrices of each part.
};

/// Uploads what is drawn, the first time that it is.
class Meshes {
public:
    explicit Meshes(std::function<void(const Diagnostic&)> report);

    /// Drops the files of any other project.
    void Serve(const Project& project);

    [[nodiscard]] const Surface& Of(ModelShape shape) const;
    const UploadedAsset& Of(const model::Asset& asset);

    /// A texture that changes nothing.
    void BindWhite() const { glBindTexture(GL_TEXTURE_2D, white_.name()); }

    /// Passes on each distinct warning once.
    void Warn(std::string message, std::string file = {});

private:
    Surface Upload(const model::Mesh& mesh, const model::Material& material, bool colors_are_linear);
    GlObject Upload(const model::Texture& texture, const model::Asset& asset);

    std::function<void(const Diagnostic&)> report_;
    std::set<std::pair<std::string, std::string>> warned_;
    std::size_t surface_count_ = 0;
    GlObject white_ =
        MakeTexture();  ///< For a material with an alpha but no texture, as only the textured shader reads one.
    std::vector<Surface> primitives_;  ///< By ModelShape.
    std::optional<Project> project_;   ///< Keeps the keys below in place.
    std::map<const model::Asset*, UploadedAsset> assets_;
};

}  // namespace tickwork::view
