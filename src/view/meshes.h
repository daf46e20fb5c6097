#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include "model/asset.h"
#include "view/gl.h"

namespace tickwork::view {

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
    bool two_sided = false;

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

    /// Passes on each distinct warning once.
    void Warn(std::string message, std::string file = {});

private:
    Surface Upload(const model::Mesh& mesh, const model::Material& material, bool colors_are_linear);
    GlObject Upload(const model::Texture& texture, const model::Asset& asset);

    std::function<void(const Diagnostic&)> report_;
    std::set<std::pair<std::string, std::string>> warned_;
    std::size_t surface_count_ = 0;
    GlObject white_ = MakeTexture();   ///< For a mask without a texture, as only the textured shader makes holes.
    std::vector<Surface> primitives_;  ///< By ModelShape.
    std::optional<Project> project_;   ///< Keeps the keys below in place.
    std::map<const model::Asset*, UploadedAsset> assets_;
};

}  // namespace tickwork::view
