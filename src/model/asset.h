#pragma once

// The contents of a model file, in metres and with the engine's axes.

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "model/library.h"
#include "tickwork/base/time.h"
#include "tickwork/model/model.h"

namespace tickwork::model {

/// In place of an index.
inline constexpr int kNone = -1;

struct Bone {
    std::string name;
    int parent = kNone;  ///< It comes before its children.
    Transform rest;      ///< In the parent's space.
};

/// Keeps the four heaviest, heaviest first.
void AddWeight(Vertex& vertex, std::uint16_t joint, float weight);
/// A vertex without any weight follows the first joint.
void NormalizeWeights(Vertex& vertex);

struct Joint {
    int bone = kNone;           ///< kNone for the bone of the MeshUse.
    glm::mat4 inverse_bind{1};  ///< From the mesh's space to the bone's.
};

struct ImportedMesh : Mesh {
    std::vector<Joint> joints{1};  ///< The first is the MeshUse's own, and the only one if the mesh is rigid.
    int material = 0;
};

/// A mesh on a bone.
struct MeshUse {
    int mesh = 0;
    int bone = 0;
    std::vector<glm::mat4> joints_at_rest;  ///< Its skinning matrices.
};

struct ImportedMaterial : Material {
    int texture = kNone;  ///< Of the base colour. kNone also if its file is missing.
};

enum class Interpolation : std::uint8_t { Linear, Step, CubicSpline };

/// Values at rising times, in seconds. T is vec3 or quat.
template <class T>
struct Curve {
    Interpolation interpolation = Interpolation::Linear;
    std::vector<float> times;
    std::vector<T> values;
    std::vector<std::pair<T, T>> tangents;  ///< Of a spline: the change in a second, into each key and out of it.

    // These throw Error for a number that is not finite, and for a key out of order.
    void AddKey(float seconds, T value);
    void AddTangents(T in, T out);

    /// `rest` if there is no key.
    [[nodiscard]] T At(float seconds, T rest) const;
};

/// How one bone moves. What an empty curve would give stays at rest.
struct Track {
    Curve<vec3> position;
    Curve<quat> rotation;
    Curve<vec3> scale;
};

struct Clip {
    std::string name;
    Duration length{};
    std::vector<Track> tracks;  ///< One for each bone.

    /// The bone in its parent's space.
    [[nodiscard]] Transform Sample(int bone, const Transform& rest, Duration time) const;
};

struct Asset {
    std::string file;         ///< From the project's folder; "" for a primitive.
    std::vector<Bone> bones;  ///< The first has no name and converts the file's units and axes.
    std::vector<ImportedMesh> meshes;
    std::vector<MeshUse> uses;
    std::vector<ImportedMaterial> materials;
    std::vector<Texture> textures;
    std::vector<Clip> clips;
    CollisionMesh collision;
    Bounds bounds;  ///< At rest.

    /// Returns its index. Throws Error if its transform is not finite.
    int AddBone(Bone bone);
    /// With an empty track for each bone. One whose name is empty or taken is named by its position.
    Clip& AddClip(std::string name, double seconds);

    /// The first of that name, or kNone.
    [[nodiscard]] int FindBone(std::string_view name) const;
    /// Or null.
    [[nodiscard]] const Clip* FindClip(std::string_view name) const;
    // These throw Error, with the nearest match.
    [[nodiscard]] int RequireBone(std::string_view name) const;
    [[nodiscard]] const Clip& RequireClip(std::string_view name) const;

    /// From each bone's space to the model's, given each bone in its parent's.
    [[nodiscard]] std::vector<glm::mat4> BoneMatrices(std::span<const Transform> locals) const;
    /// For each joint of the mesh, from the mesh's space to the model's.
    [[nodiscard]] std::vector<glm::mat4> SkinningMatrices(const MeshUse& use,
                                                          std::span<const glm::mat4> bone_matrices) const;

    /// Works out `collision`, `bounds` and each `joints_at_rest` from the rest. Throws Error if a position is not
    /// finite.
    void Flatten();
};

/// Blends the skinning matrices by the vertex's weights.
glm::mat4 Skin(const Vertex& vertex, std::span<const glm::mat4> skinning_matrices);

}  // namespace tickwork::model
