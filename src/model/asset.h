#pragma once

// The contents of a model file, in metres and with the engine's axes.

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <glm/ext/vector_uint4_sized.hpp>
#include <glm/mat4x4.hpp>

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

struct Vertex {
    vec3 position{0};
    vec3 normal{0, 1, 0};
    glm::vec2 uv{0};  ///< From the image's top left.
    glm::vec4 color{1};
    glm::u16vec4 joints{0};  ///< Into the mesh's joints.
    glm::vec4 weights{0};    ///< They add up to 1, once they are normalised.

    /// Keeps the four heaviest, heaviest first.
    void AddWeight(std::uint16_t joint, float weight);
    /// A vertex without any weight follows the first joint.
    void NormalizeWeights();
};

struct Joint {
    int bone = kNone;           ///< kNone for the bone of the Part.
    glm::mat4 inverse_bind{1};  ///< From the mesh's space to the bone's.
};

struct Mesh {
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;  ///< Three a triangle.
    std::vector<Joint> joints{1};        ///< The first is the Part's own, and the only one if the mesh is rigid.
    int material = 0;
};

/// A use of a mesh.
struct Part {
    int mesh = 0;
    int bone = 0;
};

struct Texture {
    std::string name;            ///< As the model spells it.
    std::filesystem::path path;  ///< Of an image file inside the project, or empty if it is embedded.
    std::string bytes;           ///< Of an embedded image file, such as a PNG.
};

enum class Wrap : std::uint8_t { Repeat, Clamp, Mirror };

struct Sampler {
    Wrap wrap_u = Wrap::Repeat;
    Wrap wrap_v = Wrap::Repeat;
    bool nearest = false;  ///< Whether magnified texels stay square.
};

enum class AlphaMode : std::uint8_t {
    Opaque,
    Mask,  ///< There is a hole where the alphas of colour, vertex and texture multiply to less than the cutoff.
    Blend,
    Cutout,  ///< For formats that do not say: there is a hole where the texture is less than half opaque.
};

struct Material {
    glm::vec4 color{1};
    int texture = kNone;  ///< Of the base colour. kNone also if its file is missing.
    Sampler sampler;
    AlphaMode alpha_mode = AlphaMode::Cutout;
    float alpha_cutoff = 0.5F;
    bool two_sided = false;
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
    std::vector<Mesh> meshes;
    std::vector<Part> parts;
    std::vector<Material> materials;
    std::vector<Texture> textures;
    std::vector<Clip> clips;
    CollisionMesh collision;
    Bounds bounds;               ///< At rest.
    bool linear_colors = false;  ///< Whether they are amounts of light, as in glTF, and not what a screen shows.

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
    /// For each joint of the part's mesh, from the mesh's space to the model's.
    [[nodiscard]] std::vector<glm::mat4> SkinningMatrices(const Part& part,
                                                          std::span<const glm::mat4> bone_matrices) const;

    /// Works out `collision` and `bounds` from the rest. Throws Error if a position is not finite.
    void Flatten();
};

/// Blends the skinning matrices by the vertex's weights.
glm::mat4 Skin(const Vertex& vertex, std::span<const glm::mat4> skinning_matrices);

}  // namespace tickwork::model
