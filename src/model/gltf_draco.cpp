#include "model/gltf_draco.h"

#include <array>
#include <cstring>

#include <draco/attributes/attribute_quantization_transform.h>
#include <draco/compression/decode.h>

namespace tickwork::model {
namespace {

/// Adds an accessor like `accessor` for tightly packed `bytes`, and returns its index.
int AddAccessor(tinygltf::Model& model, tinygltf::Accessor accessor, std::vector<unsigned char> bytes) {
    tinygltf::BufferView& view = model.bufferViews.emplace_back();
    view.buffer = static_cast<int>(model.buffers.size());
    view.byteLength = bytes.size();
    model.buffers.emplace_back().data = std::move(bytes);
    accessor.bufferView = static_cast<int>(model.bufferViews.size()) - 1;
    accessor.byteOffset = 0;
    model.accessors.push_back(std::move(accessor));
    return static_cast<int>(model.accessors.size()) - 1;
}

int AddIndices(GltfFile& file, const draco::Mesh& mesh) {
    constexpr std::size_t kFaceSize = 3 * sizeof(std::uint32_t);
    file.Charge(mesh.num_faces(), kFaceSize);
    std::vector<unsigned char> bytes(mesh.num_faces() * kFaceSize);
    for (std::uint32_t i = 0; i < mesh.num_faces(); ++i) {
        const draco::Mesh::Face& face = mesh.face(draco::FaceIndex(i));
        const std::array corners{face[0].value(), face[1].value(), face[2].value()};
        std::memcpy(&bytes[i * kFaceSize], corners.data(), kFaceSize);
    }
    tinygltf::Accessor accessor;
    accessor.type = TINYGLTF_TYPE_SCALAR;
    accessor.componentType = TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT;
    accessor.count = std::size_t{3} * mesh.num_faces();
    return AddAccessor(file.model, std::move(accessor), std::move(bytes));
}

/// Turns each of the whole numbers in `bytes` into the float that it stands for, in place.
void Dequantize(const draco::AttributeQuantizationTransform& grid, std::span<unsigned char> bytes) {
    const float step = grid.range() / static_cast<float>((1U << static_cast<unsigned>(grid.quantization_bits())) - 1);
    const std::vector<float>& origin = grid.min_values();
    for (std::size_t i = 0; i < bytes.size() / sizeof(float); ++i) {
        std::int32_t steps = 0;
        std::memcpy(&steps, &bytes[i * sizeof(float)], sizeof(steps));
        const float value = (static_cast<float>(steps) * step) + origin[i % origin.size()];
        std::memcpy(&bytes[i * sizeof(float)], &value, sizeof(value));
    }
}

/// An attribute whose last step was skipped has 32-bit integers, whatever the accessor's type is.
int AddAttribute(GltfFile& file, const draco::Mesh& mesh, const draco::PointAttribute& attribute, int described_by) {
    tinygltf::Accessor accessor = ItemAt(file.model.accessors, described_by, "accessor");
    draco::AttributeQuantizationTransform grid;
    const bool is_quantized = grid.InitFromAttribute(attribute);
    const int components = attribute.num_components();
    const int stored_size = draco::DataTypeLength(attribute.data_type());
    const int size = tinygltf::GetComponentSizeInBytes(static_cast<std::uint32_t>(accessor.componentType));
    const bool is_widened = !is_quantized && attribute.data_type() == draco::DT_INT32 && size < stored_size;
    if (size <= 0 || components * size != accessor.ByteStride({}) || (size != stored_size && !is_widened))
        Fail("the Draco data of accessor {} is of another type than it says", described_by);

    accessor.count = mesh.num_points();
    file.Charge(accessor.count, static_cast<std::size_t>(components) * size);
    std::vector<unsigned char> bytes;
    bytes.reserve(accessor.count * components * size);
    for (std::uint32_t point = 0; point < mesh.num_points(); ++point) {
        const std::uint8_t* stored = attribute.GetAddressOfMappedIndex(draco::PointIndex(point));
        for (int i = 0; i < components; ++i, stored += stored_size)
            bytes.insert(bytes.end(), stored, stored + size);  // The low bytes come first.
    }
    if (is_quantized) Dequantize(grid, bytes);
    return AddAccessor(file.model, std::move(accessor), std::move(bytes));
}

void Decompress(GltfFile& file, const tinygltf::Value& compression, tinygltf::Primitive& primitive) {
    const tinygltf::Value& view = MemberOf(compression, "bufferView");
    const std::span<const unsigned char> bytes = file.View(view.IsInt() ? view.GetNumberAsInt() : -1);
    draco::DecoderBuffer buffer;
    buffer.Init(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    // Draco's own last step is a multiply-add, which some processors fuse. Positions and weights reach the game.
    draco::Decoder decoder;
    decoder.SetSkipAttributeTransform(draco::GeometryAttribute::POSITION);
    decoder.SetSkipAttributeTransform(draco::GeometryAttribute::GENERIC);
    const auto decoded = decoder.DecodeMeshFromBuffer(&buffer);
    if (!decoded.ok()) Fail("its Draco data is damaged: {}", decoded.status().error_msg_string());
    const draco::Mesh& mesh = *decoded.value();

    for (auto& [name, accessor] : primitive.attributes) {
        const tinygltf::Value& id = MemberOf(MemberOf(compression, "attributes"), name);
        if (!id.IsInt()) continue;
        const draco::PointAttribute* attribute =
            mesh.GetAttributeByUniqueId(static_cast<std::uint32_t>(id.GetNumberAsInt()));
        if (attribute == nullptr) Fail("its Draco data lacks {}", name);
        accessor = AddAttribute(file, mesh, *attribute, accessor);
    }
    primitive.attributes[kIndicesAttribute] = AddIndices(file, mesh);
    primitive.mode = TINYGLTF_MODE_TRIANGLES;
}

}  // namespace

void DecompressMeshes(GltfFile& file) {
    for (tinygltf::Mesh& mesh : file.model.meshes) {
        for (tinygltf::Primitive& primitive : mesh.primitives) {
            const tinygltf::Value& compression = ExtensionOf(primitive.extensions, "KHR_draco_mesh_compression");
            if (compression.IsObject()) Decompress(file, compression, primitive);
        }
    }
}

}  // namespace tickwork::model
