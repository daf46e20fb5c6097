#include "model/assimp_import.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

#include <assimp/BaseImporter.h>
#include <assimp/IOSystem.hpp>
#include <assimp/Importer.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/importerdesc.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include "base/fail.h"
#include "base/files.h"
#include "base/text.h"
#include "model/files.h"

namespace tickwork::model {
namespace {

/// How Assimp sees the disk. What lies outside the project does not exist.
class AssimpFiles final : public Assimp::IOSystem {
public:
    explicit AssimpFiles(ProjectFiles files) : files_(std::move(files)) {}

    bool Exists(const char* path) const override { return !FindInside(files_, path).empty(); }
    [[nodiscard]] char getOsSeparator() const override { return '/'; }
    void Close(Assimp::IOStream* file) override { delete file; }

    Assimp::IOStream* Open(const char* path, const char* /*mode*/) override {
        if (!Exists(path)) return nullptr;
        const std::string& bytes = Read(FindInside(files_, path));
        return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
    }

    /// Throws Error with the cause.
    const std::string& Read(const std::string& path) {
        if (const auto known = contents_.find(path); known != contents_.end()) return known->second;
        if (!HasExtension(path, ".obj") && !HasExtension(path, ".mtl")) return contents_[path] = files_.Read(path);
        // Assimp skips an indented line, which shifts every index after it.
        const std::string indented = files_.ReadText(path);
        std::string& text = contents_[path];
        for (const std::string_view line : Split(indented, '\n'))
            text.append(line.substr(std::min(line.find_first_not_of(" \t"), line.size()))).append("\n");
        return text;
    }

private:
    ProjectFiles files_;
    std::map<std::string, std::string> contents_;  ///< Of those read so far.
};

/// Or a file that is not what its name says would be tried on each of dozens of importers.
void KeepOnlyOurFormats(Assimp::Importer& importer) {
    for (std::size_t i = importer.GetImporterCount(); i > 0; --i) {
        const std::string_view name = importer.GetImporterInfo(i - 1)->mName;
        if (name.starts_with("Wavefront") || name.starts_with("Autodesk FBX")) continue;
        const std::unique_ptr<Assimp::BaseImporter> other(importer.GetImporter(i - 1));
        importer.UnregisterLoader(other.get());
    }
}

vec3 ToGlm(const aiVector3D& vector) { return {vector.x, vector.y, vector.z}; }
glm::vec4 ToGlm(const aiColor4D& color) { return {color.r, color.g, color.b, color.a}; }
quat ToGlm(const aiQuaternion& rotation) { return {rotation.w, rotation.x, rotation.y, rotation.z}; }
glm::mat4 ToGlm(const aiMatrix4x4& m) {
    return {m.a1, m.b1, m.c1, m.d1, m.a2, m.b2, m.c2, m.d2, m.a3, m.b3, m.c3, m.d3, m.a4, m.b4, m.c4, m.d4};
}

Transform ToTransform(const aiMatrix4x4& matrix) {
    aiVector3D scale;
    aiQuaternion rotation;
    aiVector3D position;
    matrix.Decompose(scale, rotation, position);
    return {ToGlm(position), glm::normalize(ToGlm(rotation)), ToGlm(scale)};
}

/// An FBX file states its unit, in centimetres, and its axes. OBJ has ours.
aiMatrix4x4 ToOurSpace(const aiMetadata* metadata) {
    aiMatrix4x4 matrix;
    float centimetres = 0;
    if (metadata == nullptr || !metadata->Get("UnitScaleFactor", centimetres)) return matrix;
    unsigned row = 0;
    for (const std::string key : {"CoordAxis", "UpAxis", "FrontAxis"}) {
        auto axis = static_cast<std::int32_t>(row);
        std::int32_t sign = 1;
        metadata->Get(key, axis);
        metadata->Get(key + "Sign", sign);
        for (int column = 0; column < 3; ++column) {
            matrix[row][column] = column == axis ? std::copysign(centimetres / 100, static_cast<float>(sign)) : 0;
        }
        ++row;
    }
    if (matrix.Determinant() == 0) Fail("its unit or its axes make no sense");
    return matrix;
}

void ReadNodes(const aiScene& scene, Asset& asset) {
    asset.AddBone({.rest = ToTransform(ToOurSpace(scene.mMetaData))});
    std::vector<std::pair<const aiNode*, int>> waiting{{scene.mRootNode, 0}};
    while (!waiting.empty()) {
        const auto [node, parent] = waiting.back();
        waiting.pop_back();
        const int bone = asset.AddBone({node->mName.C_Str(), parent, ToTransform(node->mTransformation)});
        for (const unsigned mesh : std::span(node->mMeshes, node->mNumMeshes)) {
            asset.uses.push_back({static_cast<int>(mesh), bone});
        }
        for (unsigned i = node->mNumChildren; i > 0; --i) waiting.emplace_back(node->mChildren[i - 1], bone);
    }
}

void ReadSkin(const aiMesh& source, const Asset& asset, ImportedMesh& mesh) {
    if (source.mNumBones >= std::numeric_limits<std::uint16_t>::max()) Fail("a mesh has {} bones", source.mNumBones);
    for (const aiBone* bone : std::span(source.mBones, source.mNumBones)) {
        const auto joint = static_cast<std::uint16_t>(mesh.joints.size());
        mesh.joints.push_back({asset.FindBone(bone->mName.C_Str()), ToGlm(bone->mOffsetMatrix)});
        for (const aiVertexWeight& weight : std::span(bone->mWeights, bone->mNumWeights)) {
            AddWeight(mesh.vertices[weight.mVertexId], joint, weight.mWeight);
        }
    }
    for (Vertex& vertex : mesh.vertices) NormalizeWeights(vertex);
}

ImportedMesh ReadMesh(const aiMesh& source, const Asset& asset) {
    ImportedMesh mesh{{.vertices = std::vector<Vertex>(source.mNumVertices)}};
    mesh.material = static_cast<int>(source.mMaterialIndex);
    for (unsigned i = 0; i < source.mNumVertices; ++i) {
        Vertex& vertex = mesh.vertices[i];
        vertex.position = ToGlm(source.mVertices[i]);
        if (source.HasNormals() && IsFinite(ToGlm(source.mNormals[i]))) vertex.normal = ToGlm(source.mNormals[i]);
        if (source.HasTextureCoords(0)) vertex.uv = {source.mTextureCoords[0][i].x, 1 - source.mTextureCoords[0][i].y};
        if (source.HasVertexColors(0)) vertex.color = ToGlm(source.mColors[0][i]);
    }
    for (const aiFace& face : std::span(source.mFaces, source.mNumFaces)) {
        if (face.mNumIndices == 3) mesh.indices.insert(mesh.indices.end(), face.mIndices, face.mIndices + 3);
    }
    ReadSkin(source, asset, mesh);
    return mesh;
}

int ReadTexture(const aiScene& scene, const ProjectFiles& files, const char* name, Asset& asset) {
    const auto known = std::ranges::find(asset.textures, name, &Texture::name);
    if (known != asset.textures.end()) return static_cast<int>(known - asset.textures.begin());
    std::string bytes;
    if (const aiTexture* embedded = scene.GetEmbeddedTexture(name); embedded != nullptr && embedded->mHeight == 0) {
        bytes.assign(reinterpret_cast<const char*>(embedded->pcData), embedded->mWidth);
    }
    return AddTexture(asset, name, std::move(bytes), files, name);
}

ImportedMaterial ReadMaterial(const aiScene& scene, const aiMaterial& source, const ProjectFiles& files, Asset& asset) {
    aiColor4D color(1);
    if (source.Get(AI_MATKEY_BASE_COLOR, color) != AI_SUCCESS) source.Get(AI_MATKEY_COLOR_DIFFUSE, color);
    source.Get(AI_MATKEY_OPACITY, color.a);
    ImportedMaterial material{{.color = ToGlm(color)}};
    source.Get(AI_MATKEY_TWOSIDED, material.two_sided);
    aiString name;
    if (source.GetTexture(aiTextureType_BASE_COLOR, 0, &name) == AI_SUCCESS ||
        source.GetTexture(aiTextureType_DIFFUSE, 0, &name) == AI_SUCCESS) {
        material.texture = ReadTexture(scene, files, name.C_Str(), asset);
    }
    return material;
}

template <class Key, class T>
void ReadCurve(std::span<Key> keys, double ticks_per_second, Curve<T>& curve) {
    for (const Key& key : keys) curve.AddKey(static_cast<float>(key.mTime / ticks_per_second), ToGlm(key.mValue));
}

void ReadClip(const aiAnimation& source, Asset& asset) {
    constexpr double kAssumedTicksPerSecond = 25;
    const double rate = source.mTicksPerSecond > 0 ? source.mTicksPerSecond : kAssumedTicksPerSecond;
    Clip& clip = asset.AddClip(source.mName.C_Str(), std::max(source.mDuration, 0.0) / rate);
    for (const aiNodeAnim* channel : std::span(source.mChannels, source.mNumChannels)) {
        const int bone = asset.FindBone(channel->mNodeName.C_Str());
        if (bone == kNone) continue;
        Track track;
        ReadCurve(std::span(channel->mPositionKeys, channel->mNumPositionKeys), rate, track.position);
        ReadCurve(std::span(channel->mRotationKeys, channel->mNumRotationKeys), rate, track.rotation);
        ReadCurve(std::span(channel->mScalingKeys, channel->mNumScalingKeys), rate, track.scale);
        clip.tracks[bone] = std::move(track);
    }
}

std::string Complaint(const Assimp::Importer& importer) {
    std::string text = importer.GetErrorString();
    text.erase(text.find_last_not_of(" \n.") + 1);
    return text.empty() || text.starts_with("No suitable reader") ? "it is not in the format that its name says" : text;
}

}  // namespace

Asset ImportWithAssimp(const ProjectFiles& files, const std::string& file) {
    Assimp::Importer importer;
    KeepOnlyOurFormats(importer);
    auto* disk = new AssimpFiles(files);
    importer.SetIOHandler(disk);          // The importer owns it.
    disk->Read(FindInside(files, file));  // Here, so that no Error is thrown through Assimp.
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    const aiScene* scene = importer.ReadFile(
        file, aiProcess_ValidateDataStructure | aiProcess_Triangulate | aiProcess_GenNormals | aiProcess_SortByPType);
    if (scene == nullptr) throw Error(Complaint(importer));

    Asset asset{.file = file};
    ReadNodes(*scene, asset);
    for (const aiMesh* mesh : std::span(scene->mMeshes, scene->mNumMeshes))
        asset.meshes.push_back(ReadMesh(*mesh, asset));
    for (const aiMaterial* material : std::span(scene->mMaterials, scene->mNumMaterials)) {
        asset.materials.push_back(ReadMaterial(*scene, *material, files, asset));
    }
    for (const aiAnimation* clip : std::span(scene->mAnimations, scene->mNumAnimations)) ReadClip(*clip, asset);
    return asset;
}

}  // namespace tickwork::model
