#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "support/temp_folder.h"

namespace tickwork::test {

/// Writes models/rig.gltf. Its bones are Hips, Neck and Head, each a metre above the last, and its one triangle has a
/// corner on Head. In `Rise`, Hips goes up 2 m in 2 s. In `Turn`, Neck turns 90 degrees about Y in 1 s.
inline void WriteRig(const TempFolder& folder) {
    constexpr float kHalf = 0.70710678F;
    struct {
        std::array<float, 9> positions{0, 0, 0, 1, 0, 0, 0, 2, 1};
        std::array<float, 12> weights{1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0};
        std::array<std::uint8_t, 12> joints{0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0};
        std::array<float, 32> inverse_binds{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0,  0, 1,
                                            1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -2, 0, 1};
        std::array<float, 8> rise{0, 2, 0, 0, 0, 0, 2, 0};
        std::array<float, 10> turn{0, 1, 0, 0, 0, 1, 0, kHalf, 0, kHalf};
    } const buffer;
    folder.Write("models/rig.bin", {reinterpret_cast<const char*>(&buffer), sizeof(buffer)});
    folder.Write("models/rig.gltf", R"({
      "asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0, 3]}],
      "nodes": [{"name": "Hips", "children": [1]}, {"name": "Neck", "translation": [0, 1, 0], "children": [2]},
                {"name": "Head", "translation": [0, 1, 0]}, {"name": "Skin", "mesh": 0, "skin": 0}],
      "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "WEIGHTS_0": 1, "JOINTS_0": 2}, "material": 0}]}],
      "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [1, 0.5, 0.25, 1]}}],
      "skins": [{"joints": [0, 2], "inverseBindMatrices": 3}],
      "animations": [
        {"name": "Rise", "samplers": [{"input": 4, "output": 5}],
         "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]},
        {"name": "Turn", "samplers": [{"input": 6, "output": 7}],
         "channels": [{"sampler": 0, "target": {"node": 1, "path": "rotation"}}]}],
      "buffers": [{"uri": "rig.bin", "byteLength": 296}], "bufferViews": [{"buffer": 0, "byteLength": 296}],
      "accessors": [
        {"bufferView": 0, "byteOffset": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
        {"bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 3, "type": "VEC4"},
        {"bufferView": 0, "byteOffset": 84, "componentType": 5121, "count": 3, "type": "VEC4"},
        {"bufferView": 0, "byteOffset": 96, "componentType": 5126, "count": 2, "type": "MAT4"},
        {"bufferView": 0, "byteOffset": 224, "componentType": 5126, "count": 2, "type": "SCALAR"},
        {"bufferView": 0, "byteOffset": 232, "componentType": 5126, "count": 2, "type": "VEC3"},
        {"bufferView": 0, "byteOffset": 256, "componentType": 5126, "count": 2, "type": "SCALAR"},
        {"bufferView": 0, "byteOffset": 264, "componentType": 5126, "count": 2, "type": "VEC4"}]})");
}

}  // namespace tickwork::test
