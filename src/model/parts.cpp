// A Model as a renderer sees it.

#include <algorithm>

#include "model/pose.h"
#include "model/primitives.h"
#include "tickwork/world/world.h"
#include "world/modules.h"

namespace tickwork {
namespace model {
namespace {

constexpr Material kPlain{.alpha_mode = AlphaMode::Opaque};

void VisitPrimitive(ModelShape shape, vec3 size, const PartVisitor& visit) {
    const auto piece = [&](ModelShape unit, float height, vec3 scale) {
        visit({PrimitiveMesh(unit), kPlain, nullptr, Transform{.position = {0, height, 0}, .scale = scale}.ToMatrix()});
    };
    const float caps = std::max(size.x, size.z);
    if (shape != ModelShape::Capsule || size.y <= caps) return piece(shape, 0, size);
    // In three pieces, so that the caps stay round.
    piece(ModelShape::Cylinder, 0, {size.x, size.y - caps, size.z});
    for (const float end : {0.5F, -0.5F}) piece(ModelShape::Sphere, end * (size.y - caps), {size.x, caps, size.z});
}

/// `bones` is empty for the rest pose.
void VisitAsset(const Asset& asset, std::span<const glm::mat4> bones, const PartVisitor& visit) {
    std::vector<glm::mat4> posed;
    for (const MeshUse& use : asset.uses) {
        if (!bones.empty()) posed = asset.SkinningMatrices(use, bones);
        const std::span<const glm::mat4> joints = bones.empty() ? use.joints_at_rest : posed;
        const ImportedMesh& mesh = asset.meshes[use.mesh];
        const ImportedMaterial& material = asset.materials[mesh.material];
        Part part{mesh, material, material.texture != kNone ? &asset.textures[material.texture] : nullptr};
        if (joints.size() == 1) {
            part.transform = joints.front();
        } else {
            part.skin = joints;
        }
        visit(part);
    }
}

}  // namespace

glm::mat4 Part::MatrixOf(const Vertex& vertex) const { return skin.empty() ? transform : Skin(vertex, skin); }

}  // namespace model

void Model::ForEachPart(float fraction, const model::PartVisitor& visit) const {
    if (file.empty()) return model::VisitPrimitive(shape, size, visit);
    const model::Pose pose(*this, (1 - ClampedFraction(fraction)) * TickLength(entity().world()));
    model::VisitAsset(pose.asset(), pose.is_rest() ? std::vector<glm::mat4>() : pose.BoneMatrices(), visit);
}

void ForEachPartOfFile(const Project& project, std::string_view file, const model::PartVisitor& visit) {
    model::VisitAsset(model::AssetOf(project, file), {}, visit);
}

}  // namespace tickwork
