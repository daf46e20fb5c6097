#pragma once

#include <array>
#include <vector>

#include "view/bounds.h"
#include "view/meshes.h"
#include "view/renderer.h"
#include "view/shadows.h"

namespace tickwork::view {

/// The Models of one picture, culled for each pass and grouped by surface, so that a group is one draw call.
/// Positions are from the camera's, which keeps them exact far from the origin.
class DrawList {
public:
    // The passes before these are the cascades of the shadows.
    static constexpr int kPicture = Shadows::kCascades;
    static constexpr int kHighlight = kPicture + 1;

    DrawList(Meshes& meshes, const Shadows& shadows) : meshes_(meshes), shadows_(shadows) {}

    void Gather(const World& world, const Viewpoint& viewpoint, const RenderOptions& options);
    /// With a program in use that starts with kInstanceShader. `textured` picks the surfaces with or without a texture.
    void Draw(int pass, const Program& program, std::optional<bool> textured = {});

    /// The same, from back to front, for what the picture's pass left out because it shows through.
    void DrawTranslucent(const Program& textured);

    [[nodiscard]] bool HasTranslucent() const { return !translucent_.empty(); }
    [[nodiscard]] bool Has(int pass) const;
    [[nodiscard]] const RenderCounts& counts() const { return counts_; }

private:
    /// The top three rows of a matrix.
    using Rows = glm::mat3x4;

    struct Instance {
        Rows placement;
        vec3 color;
        float first_joint;  ///< In `joints_`, or -1 if it is rigid.
        vec3 emission;
        float opacity;
    };

    struct Batch {
        const Surface* surface = nullptr;
        bool mirrored = false;
        std::vector<Instance> instances;
    };

    struct Translucent {
        const Surface* surface = nullptr;
        bool mirrored = false;
        float distance = 0;     ///< From the camera to its centre, or to its whole's origin.
        std::size_t whole = 0;  ///< As in Look.
        Instance instance;
    };

    /// What the surfaces of one Model have in common.
    struct Look {
        glm::mat4 placement;
        vec3 color;
        vec3 emission;
        float opacity = 1;
        unsigned passes = 0;  ///< A bit for each.
        /// A number of its own if the Model is faded and may have parts behind others, which must not show. Else 0.
        std::size_t whole = 0;
    };

    /// `pose` is from the camera's position.
    [[nodiscard]] unsigned PassesOf(const Model& model, const Transform& pose, const Frustum& frustum) const;
    void Add(const Surface& surface, const model::Part& part, const Look& look);
    /// Those of one surface that follow each other take one draw call.
    void DrawInOrder(std::span<const Translucent> parts, const Program& textured);
    void DrawInstances(const Surface& surface, bool mirrored, bool culls, std::span<const Instance> instances);

    Meshes& meshes_;
    const Shadows& shadows_;
    std::array<std::vector<Batch>, kHighlight + 1> passes_;  ///< Each by surface, and then by mirroring.
    std::vector<Translucent> translucent_;
    std::vector<Rows> joints_;
    RenderCounts counts_;

    GlObject instance_buffer_ = MakeBuffer();
    GlObject joint_buffer_ = MakeBuffer();
    GlObject joint_texture_ = MakeTexture();
};

}  // namespace tickwork::view
