#include "model/gltf_meshes.h"

#include <algorithm>
#include <array>
#include <numeric>

#include "model/gltf_accessors.h"

namespace tickwork::model {
namespace {

using AccessorsByName = std::map<std::string, int>;

/// One value for each vertex, or none if there is no such attribute.
template <class T>
std::vector<T> ReadAttribute(GltfFile& file, const AccessorsByName& attributes, const std::string& name,
                             const ImportedMesh& mesh) {
    const auto found = attributes.find(name);
    if (found == attributes.end()) return {};
    std::vector<T> values = ReadAccessor<T>(file, found->second);
    if (values.size() != mesh.vertices.size())
        Fail("accessor {} has {} values of {} for {} vertices", found->second, values.size(), name,
             mesh.vertices.size());
    return values;
}

/// Adds `weight` times the positions and normals: of the primitive itself, or of one of its morph targets.
void AddShape(GltfFile& file, const AccessorsByName& attributes, float weight, ImportedMesh& mesh) {
    for (const auto& [name, member] :
         {std::pair("POSITION", &Vertex::position), std::pair("NORMAL", &Vertex::normal)}) {
        const std::vector<vec3> values = ReadAttribute<vec3>(file, attributes, name, mesh);
        for (std::size_t i = 0; i < values.size(); ++i) mesh.vertices[i].*member += weight * values[i];
    }
}

void ReadUvs(GltfFile& file, const AccessorsByName& attributes, const UvMapping& mapping, ImportedMesh& mesh) {
    const auto uvs = ReadAttribute<glm::vec2>(file, attributes, fmt::format("TEXCOORD_{}", mapping.set), mesh);
    for (std::size_t i = 0; i < uvs.size(); ++i) mesh.vertices[i].uv = mapping.transform * vec3(uvs[i], 1);
}

void ReadColors(GltfFile& file, const AccessorsByName& attributes, ImportedMesh& mesh) {
    const std::string name = "COLOR_0";
    if (!attributes.contains(name)) return;
    if (ItemAt(file.model.accessors, attributes.at(name), "accessor").type == TINYGLTF_TYPE_VEC3) {
        const std::vector<vec3> colors = ReadAttribute<vec3>(file, attributes, name, mesh);
        for (std::size_t i = 0; i < colors.size(); ++i) mesh.vertices[i].color = {colors[i], 1};
    } else {
        const std::vector<glm::vec4> colors = ReadAttribute<glm::vec4>(file, attributes, name, mesh);
        for (std::size_t i = 0; i < colors.size(); ++i) mesh.vertices[i].color = colors[i];
    }
}

void ReadWeights(GltfFile& file, const AccessorsByName& attributes, ImportedMesh& mesh) {
    const auto joint_count = static_cast<float>(mesh.joints.size() - 1);
    for (int set = 0; joint_count > 0; ++set) {
        const auto joints = ReadAttribute<glm::vec4>(file, attributes, fmt::format("JOINTS_{}", set), mesh);
        const auto weights = ReadAttribute<glm::vec4>(file, attributes, fmt::format("WEIGHTS_{}", set), mesh);
        if (joints.empty() || weights.empty()) break;
        for (std::size_t i = 0; i < joints.size(); ++i) {
            for (int k = 0; k < 4; ++k) {
                if (!(weights[i][k] > 0)) continue;
                const float joint = joints[i][k];
                if (!(joint >= 0 && joint < joint_count))
                    Fail("a vertex is bound to joint {}, and its skin has only {}", joint, joint_count);
                AddWeight(mesh.vertices[i], static_cast<std::uint16_t>(joint + 1), weights[i][k]);
            }
        }
    }
    for (Vertex& vertex : mesh.vertices) NormalizeWeights(vertex);
}

std::vector<std::uint32_t> ReadTriangles(GltfFile& file, const tinygltf::Primitive& primitive, std::size_t vertices) {
    std::vector<std::uint32_t> corners;
    if (const auto found = primitive.attributes.find(kIndicesAttribute); found != primitive.attributes.end()) {
        corners = ReadAccessor<std::uint32_t>(file, found->second);
        for (const std::uint32_t corner : corners) {
            if (corner >= vertices)
                Fail("accessor {} names vertex {}, and there are only {}", found->second, corner, vertices);
        }
    } else {
        corners.resize(vertices);
        std::iota(corners.begin(), corners.end(), 0U);
    }
    if (primitive.mode == TINYGLTF_MODE_TRIANGLES) {
        corners.resize(corners.size() / 3 * 3);
        return corners;
    }
    file.Charge(corners.size(), 3 * sizeof(std::uint32_t));
    std::vector<std::uint32_t> indices;
    for (std::size_t i = 0; i + 2 < corners.size(); ++i) {
        const std::size_t odd = i % 2;  // Every other triangle of a strip runs the other way round.
        const std::array triangle = primitive.mode == TINYGLTF_MODE_TRIANGLE_FAN
                                        ? std::array{corners[0], corners[i + 1], corners[i + 2]}
                                        : std::array{corners[i + odd], corners[i + 1 - odd], corners[i + 2]};
        indices.insert(indices.end(), triangle.begin(), triangle.end());
    }
    return indices;
}

/// Gives each triangle corners of its own, with its normal.
void ShadeFlat(GltfFile& file, ImportedMesh& mesh) {
    file.Charge(mesh.indices.size(), sizeof(Vertex));
    std::vector<Vertex> corners;
    for (const std::uint32_t index : mesh.indices) corners.push_back(mesh.vertices[index]);
    for (std::size_t i = 0; i < corners.size(); i += 3) {
        const vec3 origin = corners[i].position;
        corners[i].normal = corners[i + 1].normal = corners[i + 2].normal =
            glm::cross(corners[i + 1].position - origin, corners[i + 2].position - origin);
    }
    mesh.vertices = std::move(corners);
    std::iota(mesh.indices.begin(), mesh.indices.end(), 0U);
}

}  // namespace

ImportedMesh ReadPrimitive(GltfFile& file, const tinygltf::Primitive& primitive, const UvMapping& mapping,
                           const Deformation& deformation) {
    const AccessorsByName& attributes = primitive.attributes;
    if (primitive.mode > TINYGLTF_MODE_TRIANGLE_FAN) Fail("a primitive has the unknown mode {}", primitive.mode);
    if (primitive.mode < TINYGLTF_MODE_TRIANGLES || !attributes.contains("POSITION")) return {};

    const std::size_t count = ItemAt(file.model.accessors, attributes.at("POSITION"), "accessor").count;
    file.Charge(count, sizeof(Vertex));
    ImportedMesh mesh{{.vertices = std::vector(count, Vertex{.normal = vec3(0)})}};
    if (attributes.contains("JOINTS_0")) mesh.joints = deformation.joints;
    AddShape(file, attributes, 1, mesh);
    for (std::size_t i = 0; i < std::min(primitive.targets.size(), deformation.morph_weights.size()); ++i) {
        const auto weight = static_cast<float>(deformation.morph_weights[i]);
        if (weight != 0) AddShape(file, primitive.targets[i], weight, mesh);
    }
    ReadUvs(file, attributes, mapping, mesh);
    ReadColors(file, attributes, mesh);
    ReadWeights(file, attributes, mesh);
    mesh.indices = ReadTriangles(file, primitive, count);
    if (!attributes.contains("NORMAL")) ShadeFlat(file, mesh);
    for (Vertex& vertex : mesh.vertices) {
        const vec3 unit = glm::normalize(vertex.normal);
        vertex.normal = IsFinite(unit) ? unit : Vertex().normal;
    }
    return mesh;
}

}  // namespace tickwork::model
