#pragma once

// What a Model is made of, as plain data for any graphics API. Model::ForEachPart hands it out.
//
// A Mesh, a Material and a Texture never change, and they keep their addresses for as long as their Project exists. So
// a renderer can upload each when it first sees it, and find it again by its address.

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include <glm/ext/vector_uint4_sized.hpp>
#include <glm/mat4x4.hpp>

#include "tickwork/base/math.h"

namespace tickwork::model {

/// A corner of a triangle, in the space of its mesh.
struct Vertex {
    vec3 position{0};
    vec3 normal{0, 1, 0};
    glm::vec2 uv{0};         ///< It goes from (0, 0) at the texture's top left to (1, 1).
    glm::vec4 color{1};      ///< It multiplies the material's colour.
    glm::u16vec4 joints{0};  ///< These are indices into Part::skin, the heaviest first.
    glm::vec4 weights{0};    ///< Each joint has this share in placing the vertex. They add up to 1.
};

/// A list of triangles.
struct Mesh {
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;  ///< Each three are a triangle, anticlockwise when seen from its front.
};

/// An image that a model file holds or names. It is not decoded, since every renderer has its own way to do that.
class Texture {
public:
    /// `read` gives the bytes of the image file whenever they are wanted.
    Texture(std::string name, std::function<std::string()> read) : name_(std::move(name)), read_(std::move(read)) {}

    /// Returns its name as the model file spells it, for messages.
    [[nodiscard]] const std::string& name() const { return name_; }
    /// Returns the bytes of the image file, which is usually a PNG or a JPEG. Throws Error if it cannot be read.
    [[nodiscard]] std::string Read() const { return read_(); }

private:
    std::string name_;
    std::function<std::string()> read_;
};

/// Says what a texture shows beyond its edge.
enum class Wrap : std::uint8_t { Repeat, Clamp, Mirror };

/// Says how a material reads its texture.
struct Sampler {
    Wrap wrap_u = Wrap::Repeat;
    Wrap wrap_v = Wrap::Repeat;
    bool nearest = false;  ///< If it is set, magnified texels stay square.
};

/// Says what becomes of the *alpha*, which is the product of the alphas of material, vertex and texture.
enum class AlphaMode : std::uint8_t {
    Opaque,  ///< The alpha is ignored.
    Mask,    ///< There is a hole where the alpha is less than Material::alpha_cutoff.
    Blend,   ///< The alpha is the opacity.
    Cutout,  ///< There is a hole where the texture alone is less than half opaque. It is for formats that do not say.
};

/// How a mesh looks. Its colour at a point is the product of the colours of material, vertex and texture.
struct Material {
    glm::vec4 color{1};
    /// If it is set, as in glTF, the colours of material and vertex are amounts of light. Otherwise they are what a
    /// screen shows, as those of a texture always are.
    bool linear_colors = false;
    Sampler sampler;
    AlphaMode alpha_mode = AlphaMode::Cutout;
    float alpha_cutoff = 0.5F;
    bool two_sided = false;  ///< If it is set, the backs of the triangles are drawn too.
};

/// One mesh of a Model as it stands at some moment, which is all that a draw call needs.
struct Part {
    const Mesh& mesh;
    const Material& material;          ///< A mesh always comes with the same material and texture.
    const Texture* texture = nullptr;  ///< It is null if the material has none, or if its file is missing.
    /// This takes a rigid mesh to the entity's space. For a skinned one it is the identity.
    glm::mat4 transform{1};
    /// This is empty for a rigid mesh. For a skinned one, it has a matrix for each joint, from the mesh's space to the
    /// entity's. It is valid only during the call that hands out the Part.
    std::span<const glm::mat4> skin;

    /// Returns the matrix that takes one of the mesh's vertices to the entity's space, as a vertex shader would make
    /// it. If its determinant is negative, it mirrors the mesh, so that the fronts of the triangles are clockwise.
    [[nodiscard]] glm::mat4 MatrixOf(const Vertex& vertex) const;
};

}  // namespace tickwork::model
