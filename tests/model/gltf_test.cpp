#include <nlohmann/json.hpp>

#include "model/import.h"
#include "support/stage.h"

namespace tickwork::test {
namespace {

using Json = nlohmann::json;

constexpr int kByte = 5120;
constexpr int kUnsignedByte = 5121;
constexpr int kUnsignedShort = 5123;
constexpr int kFloat = 5126;

/// Starts as one node with one triangle, whose positions are accessor 0.
class Gltf : public Staged {
protected:
    Gltf() {
        AddModels(types);
        Add<float>("VEC3", 3, kFloat, {0, 0, 0, 1, 0, 0, 0, 1, 0});
    }

    template <class T>
    std::size_t AddView(std::initializer_list<T> numbers) {
        const std::size_t size = numbers.size() * sizeof(T);
        json["bufferViews"].push_back({{"buffer", 0}, {"byteOffset", bytes.size()}, {"byteLength", size}});
        bytes.append(reinterpret_cast<const char*>(numbers.begin()), size).resize((bytes.size() + 3) / 4 * 4);
        json["buffers"][0]["byteLength"] = bytes.size();
        return json["bufferViews"].size() - 1;
    }

    /// Returns the accessor's index.
    template <class T>
    std::size_t Add(const char* type, int count, int component, std::initializer_list<T> numbers,
                    bool normalized = false) {
        json["accessors"].push_back({{"bufferView", AddView(numbers)},
                                     {"type", type},
                                     {"count", count},
                                     {"componentType", component},
                                     {"normalized", normalized}});
        return json["accessors"].size() - 1;
    }

    Json& primitive() { return json["meshes"][0]["primitives"][0]; }

    model::Asset Import() {
        folder.Write("models/a+b.bin", bytes + "more than is asked for");
        folder.Write("models/m.gltf", json.dump());
        return model::Import(ProjectFiles(FolderFiles(folder.path())), "models/m.gltf");
    }

    Ref<Model> Place() {
        Import();
        return Of<Model>(Begin("- components: {Model: {file: m.gltf}}\n- name: Hat"));
    }

public:
    Json json = Json::parse(R"({"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}], "buffers": [{"uri": "a+b.bin"}],
                                "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}]})");
    std::string bytes;
};

TEST_F(Gltf, AccessorsMayBeNormalisedStridedSparseOrWithoutAView) {
    primitive()["attributes"]["POSITION"] =
        Add<std::int8_t>("VEC3", 3, kByte, {-128, 0, 0, 9, 127, 0, 0, 9, 0, 0, 0, 9}, true);
    json["bufferViews"][1]["byteStride"] = 4;
    const Json last = {{"bufferView", AddView<std::uint8_t>({2})}, {"componentType", kUnsignedByte}};
    json["accessors"][1]["sparse"] = {
        {"count", 1}, {"indices", last}, {"values", {{"bufferView", AddView<std::int8_t>({0, 127, 0})}}}};
    primitive()["attributes"]["TEXCOORD_0"] =
        Add<std::uint16_t>("VEC2", 3, kUnsignedShort, {0, 65535, 0, 0, 0, 0}, true);
    primitive()["indices"] = Add<std::uint8_t>("SCALAR", 3, kUnsignedByte, {1, 2});
    Json& indices = json["accessors"].back();
    indices["sparse"] = {{"count", 2},
                         {"indices", {{"bufferView", indices["bufferView"]}, {"componentType", kUnsignedByte}}},
                         {"values", {{"bufferView", indices["bufferView"]}}}};
    indices.erase("bufferView");
    const model::Asset asset = Import();
    EXPECT_EQ(asset.collision.vertices, (std::vector<vec3>{{-1, 0, 0}, {1, 0, 0}, {0, 1, 0}}));
    EXPECT_EQ(asset.meshes.at(0).vertices.at(0).uv, glm::vec2(0, 1));
    EXPECT_EQ(asset.meshes[0].vertices[0].normal, vec3(0, 0, 1));
}

TEST_F(Gltf, AnIndexMayBeWrittenWithAPoint) {
    json["nodes"][0]["mesh"] = 0.0;
    EXPECT_EQ(Import().bounds.max, vec3(1, 1, 0));
}

TEST_F(Gltf, DefaultMorphWeightsShapeTheMesh) {
    primitive()["targets"] = {{{"POSITION", 0}}};
    json["meshes"][0]["weights"] = {0.5};
    EXPECT_EQ(Import().bounds.max, vec3(1.5, 1.5, 0));
}

TEST_F(Gltf, ASkinFindsItsJointsByIndexAndKeepsTheHeaviest) {
    json["nodes"] = Json::parse(R"([{"mesh": 0, "skin": 0, "translation": [9, 9, 9]}, {"name": "Twin"},
                                    {"name": "Twin", "translation": [0, 5, 0]}])");
    json["skins"] = {{{"joints", {1, 2}}}};
    Json& attributes = primitive()["attributes"];
    attributes["JOINTS_0"] = Add<std::uint8_t>("VEC4", 3, kUnsignedByte, {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0});
    attributes["WEIGHTS_0"] =
        Add<std::uint8_t>("VEC4", 3, kUnsignedByte, {51, 0, 0, 0, 51, 0, 0, 0, 51, 0, 0, 0}, true);
    attributes["JOINTS_1"] = Add<std::uint8_t>("VEC4", 3, kUnsignedByte, {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0});
    attributes["WEIGHTS_1"] = Add<float>("VEC4", 3, kFloat, {0.8F, 0, 0, 0, 0.8F, 0, 0, 0, 0.8F, 0, 0, 0});
    EXPECT_TRUE(Near(Import().bounds.min, {0, 4, 0}));
    json["skins"][0]["joints"] = {1};
    EXPECT_ERROR(Import(), "bound to joint 1, and its skin has only 1");
}

TEST_F(Gltf, KeysAreJoinedByStepsLinesOrSplines) {
    const std::size_t times = Add<float>("SCALAR", 2, kFloat, {0, 2});
    const std::size_t points = Add<float>("VEC3", 2, kFloat, {0, 0, 0, 8, 0, 0});
    const std::size_t spline = Add<float>("VEC3", 6, kFloat, {7, 7, 7, 0, 0, 0, 0, 4, 0, 0, 0, 4, 8, 0, 0, 7, 7, 7});
    const auto at_half_a_second = [&](const char* interpolation, std::size_t output) {
        json["animations"][0]["samplers"] = {{{"input", times}, {"output", output}, {"interpolation", interpolation}}};
        json["animations"][0]["channels"] = {{{"sampler", 0}, {"target", {{"node", 0}, {"path", "translation"}}}}};
        return Import().RequireClip("Clip0").Sample(1, {}, FromSeconds(0.5)).position;
    };
    EXPECT_TRUE(Near(at_half_a_second("STEP", points), {0, 0, 0}));
    EXPECT_TRUE(Near(at_half_a_second("LINEAR", points), {2, 0, 0}));
    EXPECT_TRUE(Near(at_half_a_second("CUBICSPLINE", spline), {1.25, 1.125, -0.375}));
    EXPECT_ERROR(at_half_a_second("CUBICSPLINE", points), "too few values");
}

TEST_F(Gltf, ATextureTransformScalesThenTurnsThenMoves) {
    primitive()["material"] = 0;
    primitive()["attributes"]["TEXCOORD_1"] = Add<float>("VEC2", 3, kFloat, {1, 0, 0, 1, 0, 0});
    json["textures"] = Json::array({Json::object()});
    json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"] = Json::parse(R"({"index": 0, "extensions":
        {"KHR_texture_transform": {"texCoord": 1, "offset": [5, 5], "rotation": 1.5707963, "scale": [2, 3]}}})");
    const model::Mesh mesh = Import().meshes.at(0);
    EXPECT_TRUE(Near(vec3(mesh.vertices.at(0).uv, 0), {5, 3, 0}));
    EXPECT_TRUE(Near(vec3(mesh.vertices.at(1).uv, 0), {8, 5, 0}));
}

TEST_F(Gltf, BonesAreWhereTheMeshIsBelowAStretchOrAMirror) {
    json["nodes"] = Json::parse(R"([{"scale": [-2, 1, 1], "children": [1]},
        {"name": "Arm", "rotation": [0, 0, 0.70710678, 0.70710678], "children": [2]},
        {"name": "Hand", "translation": [1, 1, 0], "mesh": 0}])");
    const Ref<Model> model = Place();
    EXPECT_TRUE(Near(model->BonePosition("Hand"), {2, 1, 0}));
    EXPECT_TRUE(Near(model->bounds().min, {2, 1, 0}));
    EXPECT_TRUE(Near(model->BoneRotation("Arm") * vec3(0, 1, 0), {1, 0, 0}));
    model->Attach(world->Find("Hat"), "Hand", {0, 1, 0});
    EXPECT_TRUE(Near(world->Find("Hat").position(), {4, 1, 0}));
    model->AdjustBone("Arm", AngleAxis(90, {0, 0, 1}));
    EXPECT_TRUE(Near(model->BonePosition("Hand"), {-2, 1, 0}));
}

TEST_F(Gltf, AMatrixMayMirrorOrFlatten) {
    json["nodes"][0]["matrix"] = {0, 2, 0, 0, 3, 0, 0, 0, 0, 0, 1, 0, 0, 0, 4, 1};
    EXPECT_TRUE(Near(Import().bounds.max, {3, 2, 4}));
    json["nodes"][0]["matrix"] = {0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1};
    EXPECT_TRUE(Near(Import().bounds.max, {0, 0, 2}));
}

TEST_F(Gltf, ABadFileIsRefusedWithItsCause) {
    const Json good = json;
    const std::vector<std::tuple<std::string, Json, std::string>> faults{
        {"/extensionsRequired", Json::array({"EXT_unheard_of"}), "requires the extension EXT_unheard_of"},
        {"/asset/version", "1.0", "it is glTF 1.0"},
        {"/accessors/0/count", 4, "accessor 0 reaches past the end of buffer view 0"},
        {"/accessors/0/byteOffset", 40, "accessor 0 reaches past"},
        {"/accessors/0/count", 4'000'000'000'000, "more than the limit of 2 GiB"},
        {"/accessors/0/type", "VEC2", "have 2 numbers, where 3 are needed"},
        {"/accessors/0/sparse", Json::parse(R"({"count": 1, "values": {"bufferView": 0},
                         "indices": {"bufferView": 0, "byteOffset": 15, "componentType": 5121}})"),
         "replaces element 63, and has only 3"},
        {"/bufferViews/0/byteOffset", 4, "buffer view 0 reaches past the end of its buffer"},
        {"/buffers/0/byteLength", 999, "of its 999 bytes"},
        {"/buffers/0/uri", "gone.bin", "its buffer 'gone.bin' is not in the project"},
        {"/meshes/0/primitives/0/indices", 0, "where 1 are needed"},
        {"/meshes/0/primitives/0/material", 0, "no such material"},
        {"/nodes/0/mesh", "0", "a 'mesh' in it is not a whole number"},
        {"/nodes/0/skin", 3, "no such skin"},
        {"/nodes/0/children", Json::array({0}), "form a loop"},
        {"/nodes/0/translation", Json::array({1, 2}), "needs 3 numbers"},
    };
    for (const auto& [pointer, value, cause] : faults) {
        json = good;
        json[Json::json_pointer(pointer)] = value;
        EXPECT_ERROR(Import(), cause);
    }
}

TEST_F(Gltf, AGlbThatIsCutShortIsRefused) {
    json["buffers"][0].erase("uri");
    const auto sized = [](std::size_t size) { return std::string(reinterpret_cast<const char*>(&size), 4); };
    const std::string chunks =
        sized(json.dump().size()) + "JSON" + json.dump() + sized(bytes.size()) + "BIN" + '\0' + bytes;
    const std::string glb = "glTF" + sized(2) + sized(12 + chunks.size()) + chunks;
    const auto import = [&](std::size_t size) {
        folder.Write("m.glb", glb.substr(0, size));
        return model::Import(ProjectFiles(FolderFiles(folder.path())), "m.glb");
    };
    EXPECT_EQ(import(glb.size()).bounds.max, vec3(1, 1, 0));
    for (const std::size_t size : {std::size_t{6}, std::size_t{30}, glb.size() - 1})
        EXPECT_ERROR(import(size), "cut short");
}

}  // namespace
}  // namespace tickwork::test
