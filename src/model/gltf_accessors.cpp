#include "model/gltf_accessors.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <limits>

#include <glm/mat4x4.hpp>

namespace tickwork::model {
namespace {

static_assert(std::endian::native == std::endian::little, "glTF's numbers are copied as they are");

/// Of a type whose numbers are of four bytes each.
template <class T>
constexpr std::size_t kComponents = sizeof(T) / 4;

/// Evenly spaced elements in a buffer view, all of which lie inside it.
class Elements {
public:
    struct Format {
        int component_type = 0;
        std::size_t components = 1;
        bool normalized = false;
    };

    Elements(const GltfFile& file, int accessor, int view, std::size_t offset, std::size_t count, Format format)
        : bytes_(file.View(view)), format_(format) {
        const int size = tinygltf::GetComponentSizeInBytes(static_cast<std::uint32_t>(format.component_type));
        if (size <= 0 || size > 4)
            Fail("accessor {} has the unknown component type {}", accessor, format.component_type);
        component_size_ = static_cast<std::size_t>(size);
        const std::size_t element_size = component_size_ * format.components;
        const std::size_t stated = ItemAt(file.model.bufferViews, view, "buffer view").byteStride;
        stride_ = stated != 0 ? stated : element_size;
        if (count == 0) return;
        if (offset > bytes_.size() || element_size > bytes_.size() - offset ||
            count - 1 > (bytes_.size() - offset - element_size) / stride_) {
            Fail("accessor {} reaches past the end of buffer view {}", accessor, view);
        }
        bytes_ = bytes_.subspan(offset);
    }

    template <class T>
    [[nodiscard]] T At(std::size_t index) const {
        const unsigned char* first = &bytes_[index * stride_];
        if constexpr (std::is_integral_v<T>) {
            return static_cast<T>(Component(first));
        } else {
            std::array<float, kComponents<T>> numbers{};
            for (std::size_t i = 0; i < numbers.size(); ++i)
                numbers[i] = static_cast<float>(Component(first + (i * component_size_)));
            return std::bit_cast<T>(numbers);
        }
    }

private:
    template <class Stored>
    [[nodiscard]] double Decode(const unsigned char* bytes) const {
        Stored stored{};
        std::memcpy(&stored, bytes, sizeof(stored));
        const auto number = static_cast<double>(stored);
        if (!format_.normalized || std::is_floating_point_v<Stored>) return number;
        return std::max(number / static_cast<double>(std::numeric_limits<Stored>::max()), -1.0);
    }

    [[nodiscard]] double Component(const unsigned char* bytes) const {
        switch (format_.component_type) {
            case TINYGLTF_COMPONENT_TYPE_BYTE:
                return Decode<std::int8_t>(bytes);
            case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
                return Decode<std::uint8_t>(bytes);
            case TINYGLTF_COMPONENT_TYPE_SHORT:
                return Decode<std::int16_t>(bytes);
            case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
                return Decode<std::uint16_t>(bytes);
            case TINYGLTF_COMPONENT_TYPE_FLOAT:
                return Decode<float>(bytes);
            default:
                return Decode<std::uint32_t>(bytes);
        }
    }

    std::span<const unsigned char> bytes_;
    Format format_;
    std::size_t component_size_ = 0;
    std::size_t stride_ = 0;
};

void RequireUnsigned(int accessor, int component_type) {
    if (component_type != TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE &&
        component_type != TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT &&
        component_type != TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT) {
        Fail("the indices of accessor {} are not unsigned integers", accessor);
    }
}

}  // namespace

template <class T>
std::vector<T> ReadAccessor(GltfFile& file, int index) {
    const tinygltf::Accessor& accessor = ItemAt(file.model.accessors, index, "accessor");
    const int components = tinygltf::GetNumComponentsInType(static_cast<std::uint32_t>(accessor.type));
    if (components != static_cast<int>(kComponents<T>))
        Fail("the elements of accessor {} have {} numbers, where {} are needed", index, components, kComponents<T>);
    if (std::is_integral_v<T>) RequireUnsigned(index, accessor.componentType);
    const Elements::Format format{accessor.componentType, kComponents<T>,
                                  accessor.normalized && !std::is_integral_v<T>};

    file.Charge(accessor.count, sizeof(T));
    std::vector<T> values;
    if (accessor.bufferView < 0) {
        values.assign(accessor.count, T(0));
    } else {
        const Elements dense(file, index, accessor.bufferView, accessor.byteOffset, accessor.count, format);
        values.reserve(accessor.count);
        for (std::size_t i = 0; i < accessor.count; ++i) values.push_back(dense.At<T>(i));
    }
    if (!accessor.sparse.isSparse) return values;

    const auto& sparse = accessor.sparse;
    const auto count = static_cast<std::size_t>(sparse.count);
    if (count > values.size()) Fail("accessor {} replaces more elements than it has", index);
    RequireUnsigned(index, sparse.indices.componentType);
    const Elements places(file, index, sparse.indices.bufferView, static_cast<std::size_t>(sparse.indices.byteOffset),
                          count, {.component_type = sparse.indices.componentType});
    const Elements replacements(file, index, sparse.values.bufferView,
                                static_cast<std::size_t>(sparse.values.byteOffset), count, format);
    for (std::size_t i = 0; i < count; ++i) {
        const auto place = places.At<std::uint32_t>(i);
        if (place >= values.size())
            Fail("accessor {} replaces element {}, and has only {}", index, place, values.size());
        values[place] = replacements.At<T>(i);
    }
    return values;
}

template std::vector<std::uint32_t> ReadAccessor(GltfFile&, int);
template std::vector<float> ReadAccessor(GltfFile&, int);
template std::vector<glm::vec2> ReadAccessor(GltfFile&, int);
template std::vector<glm::vec3> ReadAccessor(GltfFile&, int);
template std::vector<glm::vec4> ReadAccessor(GltfFile&, int);
template std::vector<glm::mat4> ReadAccessor(GltfFile&, int);

}  // namespace tickwork::model
