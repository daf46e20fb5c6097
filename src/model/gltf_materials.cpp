#include "model/gltf_materials.h"

#include <map>

#include "model/files.h"

namespace tickwork::model {
namespace {

int IntegerOr(const tinygltf::Value& value, int absent) { return value.IsInt() ? value.GetNumberAsInt() : absent; }

float NumberOr(const tinygltf::Value& value, float absent) {
    return value.IsNumber() ? static_cast<float>(value.GetNumberAsDouble()) : absent;
}

template <class Vector>
Vector VectorOr(const tinygltf::Value& list, Vector absent) {
    if (list.ArrayLen() != static_cast<std::size_t>(Vector::length())) return absent;
    for (int i = 0; i < Vector::length(); ++i) absent[i] = NumberOr(list.Get(i), absent[i]);
    return absent;
}

struct BaseColor {
    glm::vec4 factor{1};
    int texture = kNone;
    int uv_set = 0;
    const tinygltf::Value* uv_transform = nullptr;
};

BaseColor BaseColorOf(const tinygltf::Material& material) {
    const std::string transform = "KHR_texture_transform";
    if (const auto& glossy = ExtensionOf(material.extensions, "KHR_materials_pbrSpecularGlossiness");
        glossy.IsObject()) {
        const tinygltf::Value& texture = MemberOf(glossy, "diffuseTexture");
        return {VectorOr(MemberOf(glossy, "diffuseFactor"), glm::vec4(1)), IntegerOr(MemberOf(texture, "index"), kNone),
                IntegerOr(MemberOf(texture, "texCoord"), 0), &MemberOf(MemberOf(texture, "extensions"), transform)};
    }
    const std::vector<double>& factor = material.pbrMetallicRoughness.baseColorFactor;
    const tinygltf::TextureInfo& texture = material.pbrMetallicRoughness.baseColorTexture;
    return {glm::vec4(factor.at(0), factor.at(1), factor.at(2), factor.at(3)), texture.index, texture.texCoord,
            &ExtensionOf(texture.extensions, transform)};
}

UvMapping MappingOf(const BaseColor& color) {
    const tinygltf::Value& transform = *color.uv_transform;
    const glm::vec2 scale = VectorOr(MemberOf(transform, "scale"), glm::vec2(1));
    const double radians = NumberOr(MemberOf(transform, "rotation"), 0);
    const glm::vec2 turn(Cos(radians), Sin(radians));
    return {IntegerOr(MemberOf(transform, "texCoord"), color.uv_set),
            {scale.x * glm::vec2(turn.x, -turn.y), scale.y * glm::vec2(turn.y, turn.x),
             VectorOr(MemberOf(transform, "offset"), glm::vec2(0))}};
}

AlphaMode AlphaModeOf(const std::string& name) {
    if (name == "BLEND") return AlphaMode::Blend;
    return name == "MASK" ? AlphaMode::Mask : AlphaMode::Opaque;
}

Wrap WrapOf(int mode) {
    if (mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE) return Wrap::Clamp;
    return mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? Wrap::Mirror : Wrap::Repeat;
}

Sampler SamplerOf(const tinygltf::Model& model, const tinygltf::Texture& texture) {
    if (texture.sampler < 0) return {};
    const tinygltf::Sampler& sampler = ItemAt(model.samplers, texture.sampler, "sampler");
    return {WrapOf(sampler.wrapS), WrapOf(sampler.wrapT), sampler.magFilter == TINYGLTF_TEXTURE_FILTER_NEAREST};
}

/// Returns its index among the asset's textures, or kNone if its file is missing.
int AddImage(GltfFile& file, int index, const ProjectFiles& files, Asset& asset) {
    const tinygltf::Image& image = ItemAt(file.model.images, index, "image");
    const std::span<const unsigned char> bytes = image.bufferView >= 0 ? file.View(image.bufferView) : image.image;
    file.Charge(bytes.size(), 1);
    std::string name = image.uri.empty() ? image.name : image.uri;
    if (name.empty()) name = fmt::format("images[{}]", index);
    return AddTexture(asset, std::move(name), {bytes.begin(), bytes.end()}, files, image.uri);
}

}  // namespace

std::vector<UvMapping> ReadMaterials(GltfFile& file, const ProjectFiles& files, Asset& asset) {
    std::vector<UvMapping> mappings;
    std::map<int, int> texture_of_image;
    for (const tinygltf::Material& source : file.model.materials) {
        const BaseColor color = BaseColorOf(source);
        ImportedMaterial material{{.color = color.factor, .linear_colors = true, .two_sided = source.doubleSided}};
        material.alpha_mode = AlphaModeOf(source.alphaMode);
        material.alpha_cutoff = static_cast<float>(source.alphaCutoff);
        if (color.texture >= 0) {
            const tinygltf::Texture& texture = ItemAt(file.model.textures, color.texture, "texture");
            const auto [known, is_new] = texture_of_image.try_emplace(texture.source, kNone);
            if (is_new && texture.source >= 0) known->second = AddImage(file, texture.source, files, asset);
            material.texture = known->second;
            material.sampler = SamplerOf(file.model, texture);
        }
        asset.materials.push_back(material);
        mappings.push_back(MappingOf(color));
    }
    asset.materials.push_back({{.linear_colors = true, .alpha_mode = AlphaMode::Opaque}});
    mappings.emplace_back();
    return mappings;
}

}  // namespace tickwork::model
