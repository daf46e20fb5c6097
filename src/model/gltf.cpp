// From the nodes of a glTF file to bones and meshes. Everything is bound by index, since names need not be unique.

#include "model/gltf.h"

#include <algorithm>
#include <cassert>
#include <limits>
#include <map>
#include <tuple>

#include <glm/gtc/type_ptr.hpp>

#include "model/gltf_accessors.h"
#include "model/gltf_clips.h"
#include "model/gltf_draco.h"
#include "model/gltf_meshes.h"

namespace tickwork::model {
namespace {

constexpr int kDeepestNode = 256;

/// A mirror comes out as a negative scale on all three axes.
Transform Decompose(const glm::mat4& matrix) {
    glm::mat3 axes(matrix);
    const float sign = glm::determinant(axes) < 0 ? -1.F : 1.F;
    Transform transform{.position = matrix[3]};
    for (int i = 0; i < 3; ++i) {
        transform.scale[i] = sign * glm::length(axes[i]);
        if (transform.scale[i] != 0) axes[i] /= transform.scale[i];
    }
    // An axis that is scaled to nothing has lost its direction, so any will do that is square to the others.
    const auto is_lost = [&](int i) { return axes[i % 3] == vec3(0); };
    for (int i = 0; i < 3; ++i) {
        if (is_lost(i) || !is_lost(i + 1) || !is_lost(i + 2)) continue;
        axes[(i + 1) % 3] =
            glm::normalize(glm::cross(axes[i], std::abs(axes[i].x) < 0.5F ? vec3(1, 0, 0) : vec3(0, 1, 0)));
    }
    for (int i = 0; i < 3; ++i) {
        if (is_lost(i)) axes[i] = glm::cross(axes[(i + 1) % 3], axes[(i + 2) % 3]);
    }
    transform.rotation = glm::normalize(glm::quat_cast(axes));
    return transform;
}

Transform RestOf(const tinygltf::Node& node, std::string_view name) {
    const auto has = [&](const std::vector<double>& numbers, std::string_view what, std::size_t size) {
        if (!numbers.empty() && numbers.size() != size) Fail("the {} of node '{}' needs {} numbers", what, name, size);
        return !numbers.empty();
    };
    Transform rest;
    if (has(node.matrix, "matrix", 16)) rest = Decompose(glm::make_mat4(node.matrix.data()));
    if (has(node.translation, "translation", 3)) rest.position = glm::make_vec3(node.translation.data());
    if (has(node.rotation, "rotation", 4))
        rest.rotation = glm::normalize(FromXyzw(glm::make_vec4(node.rotation.data())));
    if (has(node.scale, "scale", 3)) rest.scale = glm::make_vec3(node.scale.data());
    return rest;
}

/// The parent of each node, or kNone. Throws Error unless the nodes form trees.
std::vector<int> ParentsOf(const std::vector<tinygltf::Node>& nodes) {
    std::vector<int> parents(nodes.size(), kNone);
    for (int node = 0; node < std::ssize(nodes); ++node) {
        for (const int child : nodes[node].children) {
            if (std::exchange(ItemAt(parents, child, "node"), node) != kNone) Fail("node {} has two parents", child);
        }
    }
    for (int above : parents) {
        for (int depth = 0; above != kNone; above = parents[above]) {
            if (++depth > kDeepestNode)
                Fail("its nodes form a loop, or nest deeper than the limit of {}", kDeepestNode);
        }
    }
    return parents;
}

class GltfImporter {
public:
    GltfImporter(const ProjectFiles& files, const std::string& file)
        : files_(files), file_(files, file), asset_{.file = file} {}

    Asset Read() && {
        DecompressMeshes(file_);
        mappings_ = ReadMaterials(file_, files_, asset_);
        asset_.AddBone({});
        for (const int root : Roots()) AddBones(root, 0);
        for (const int node : std::vector(nodes_)) AddParts(node);
        ReadClips(file_, bone_of_node_, asset_);
        return std::move(asset_);
    }

private:
    /// Of the default scene, or else of the first, or else of the whole file.
    [[nodiscard]] std::vector<int> Roots() const {
        const tinygltf::Model& model = file_.model;
        if (!model.scenes.empty()) return ItemAt(model.scenes, std::max(model.defaultScene, 0), "scene").nodes;
        std::vector<int> roots;
        for (int node = 0; node < std::ssize(parents_); ++node) {
            if (parents_[node] == kNone) roots.push_back(node);
        }
        return roots;
    }

    void AddBones(int node, int parent_bone) {
        const tinygltf::Node& source = ItemAt(file_.model.nodes, node, "node");
        if (bone_of_node_[node] != kNone) return;
        const std::string name = source.name.empty() ? fmt::format("nodes[{}]", node) : source.name;
        bone_of_node_[node] = asset_.AddBone({name, parent_bone, RestOf(source, name)});
        nodes_.push_back(node);
        for (const int child : source.children) AddBones(child, bone_of_node_[node]);
    }

    /// A skeleton that the scene leaves out is added, without its meshes.
    int BoneOfJoint(int node) {
        if (ItemAt(bone_of_node_, node, "node") == kNone) {
            int top = node;
            while (parents_[top] != kNone) top = parents_[top];
            AddBones(top, 0);
        }
        assert(bone_of_node_[node] != kNone);
        return bone_of_node_[node];
    }

    std::vector<Joint> JointsOf(int skin_index) {
        std::vector<Joint> joints(1);
        if (skin_index < 0) return joints;
        const tinygltf::Skin& skin = ItemAt(file_.model.skins, skin_index, "skin");
        if (skin.joints.size() >= std::numeric_limits<std::uint16_t>::max())
            Fail("skin {} has {} joints", skin_index, skin.joints.size());
        const std::vector<glm::mat4> inverse_binds = skin.inverseBindMatrices < 0
                                                         ? std::vector(skin.joints.size(), glm::mat4(1))
                                                         : ReadAccessor<glm::mat4>(file_, skin.inverseBindMatrices);
        if (inverse_binds.size() < skin.joints.size()) Fail("skin {} has fewer bind matrices than joints", skin_index);
        for (std::size_t i = 0; i < skin.joints.size(); ++i)
            joints.push_back({BoneOfJoint(skin.joints[i]), inverse_binds[i]});
        return joints;
    }

    /// Returns their indices in the asset.
    std::vector<int> AddMeshes(const tinygltf::Node& node) {
        const tinygltf::Mesh& source = ItemAt(file_.model.meshes, node.mesh, "mesh");
        const Deformation deformation{JointsOf(node.skin), node.weights.empty() ? source.weights : node.weights};
        file_.Charge(source.primitives.size() + 1, sizeof(ImportedMesh) + (deformation.joints.size() * sizeof(Joint)));
        std::vector<int> added;
        for (const tinygltf::Primitive& primitive : source.primitives) {
            const int default_material = static_cast<int>(file_.model.materials.size());
            if (primitive.material >= 0) ItemAt(file_.model.materials, primitive.material, "material");
            const int material = primitive.material >= 0 ? primitive.material : default_material;
            ImportedMesh mesh = ReadPrimitive(file_, primitive, mappings_[material], deformation);
            if (mesh.indices.empty()) continue;
            mesh.material = material;
            added.push_back(static_cast<int>(asset_.meshes.size()));
            asset_.meshes.push_back(std::move(mesh));
        }
        return added;
    }

    void AddParts(int node) {
        const tinygltf::Node& source = file_.model.nodes[node];
        if (source.mesh < 0) return;
        const auto [known, is_new] = meshes_.try_emplace({source.mesh, source.skin, source.weights});
        if (is_new) known->second = AddMeshes(source);
        for (const int index : known->second) {
            // Each part has its own triangles in the collision mesh, and its own matrices when it is drawn.
            file_.Charge(asset_.meshes[index].indices.size(), sizeof(std::uint32_t));
            file_.Charge(asset_.meshes[index].joints.size(), sizeof(glm::mat4));
            asset_.uses.push_back({index, bone_of_node_[node]});
        }
    }

    const ProjectFiles& files_;
    GltfFile file_;
    Asset asset_;
    std::vector<int> parents_ = ParentsOf(file_.model.nodes);
    std::vector<int> bone_of_node_ = std::vector(parents_.size(), kNone);
    std::vector<int> nodes_;           ///< Those that have a bone, in its order.
    std::vector<UvMapping> mappings_;  ///< By material.
    /// By mesh, skin and morph weights: nodes that agree in those share their meshes.
    std::map<std::tuple<int, int, std::vector<double>>, std::vector<int>> meshes_;
};

}  // namespace

Asset ImportGltf(const ProjectFiles& files, const std::string& file) { return GltfImporter(files, file).Read(); }

}  // namespace tickwork::model
