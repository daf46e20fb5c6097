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

    [[nodiscard]] bool Has(int pass) const;
    [[nodiscard]] const RenderCounts& counts() const { return counts_; }

private:
    /// The top three rows of a matrix.
    using Rows = glm::mat3x4;

    struct Instance {
        Rows placement;
        vec3 color;
        float first_joint;  ///< In `joints_`, or -1 if it is rigid.
    };

    struct Batch {
        const Surface* surface = nullptr;
        bool mirrored = false;
        std::vector<Instance> instances;
    };

    /// What the surfaces of one Model have in common.
    struct Look {
        glm::mat4 placement;
        vec3 color;
        unsigned passes = 0;  ///< A bit for each.
    };

    struct Skinning {
        float first_joint;  ///< In `joints_`.
        bool mirrored;
    };

    /// `pose` is from the camera's position.
    [[nodiscard]] unsigned PassesOf(const Model& model, const Transform& pose, const Frustum& frustum) const;
    void AddPrimitive(const Model& model, const Look& look);
    void AddFile(const Model& model, const Look& look, float seconds_ago);
    void Add(const Surface& surface, const Look& look, const glm::mat4& local, std::optional<Skinning> skinning = {});

    Meshes& meshes_;
    const Shadows& shadows_;
    std::array<std::vector<Batch>, kHighlight + 1> passes_;  ///< Each by surface, and then by mirroring.
    std::vector<Rows> joints_;
    RenderCounts counts_;

    GlObject instance_buffer_ = MakeBuffer();
    GlObject joint_buffer_ = MakeBuffer();
    GlObject joint_texture_ = MakeTexture();
};

}  // namespace tickwork::view
