#pragma once

#include <functional>
#include <optional>
#include <set>
#include <unordered_map>

#include "tickwork/model/model.h"
#include "tickwork/world/project.h"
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

/// Uploads what is drawn, the first time that it is.
class Meshes {
public:
    explicit Meshes(std::function<void(const Diagnostic&)> report);

    /// Drops what it holds of any other project.
    void Serve(const Project& project);

    /// `model` is named in warnings. The surface stays in place until another project is served.
    const Surface& Of(const model::Part& part, const Model& model);

    /// A texture that changes nothing.
    void BindWhite() const { glBindTexture(GL_TEXTURE_2D, white_.name()); }

    /// Passes on each distinct warning once.
    void Warn(std::string message, std::string file = {});

private:
    /// 0 if it cannot be drawn.
    GLuint TextureOf(const model::Texture& texture, const Model& model);

    std::function<void(const Diagnostic&)> report_;
    std::set<std::pair<std::string, std::string>> warned_;
    /// For a material with an alpha but no texture, as only the textured shader reads one.
    GlObject white_ = MakeTexture();
    std::optional<Project> project_;  ///< Keeps the keys below in place.
    std::unordered_map<const model::Mesh*, Surface> surfaces_;
    std::unordered_map<const model::Texture*, GlObject> textures_;
};

}  // namespace tickwork::view
