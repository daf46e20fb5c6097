#include <algorithm>

#include "base/text.h"
#include "model/import.h"
#include "support/data.h"
#include "support/rig.h"
#include "support/stage.h"

namespace tickwork::test {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kSquare = "v 0 0 0\nv 0 0 1\nv 1 0 1\nv 1 0 0\nvt 0 0\nusemtl red\nf 1/1 2/1 3/1 4/1\n";

class Files : public Staged {
protected:
    Files() { AddModels(types); }

    Project Using(std::string_view file) { return Load(fmt::format("- components: {{Model: {{file: '{}'}}}}", file)); }
};

TEST_F(Files, AreReadOnceWithWeldedTrianglesAndBounds) {
    folder.Write("models/floors/square.obj", kSquare);
    const Project project = Using("floors/square.obj");
    const CollisionMesh& mesh = CollisionMeshOf(project, "floors/square.obj");
    EXPECT_EQ(&mesh, &CollisionMeshOf(project, ".\\floors\\square.obj"));
    EXPECT_EQ(mesh.vertices.size(), 4);
    ASSERT_EQ(mesh.indices.size(), 6);
    const auto corner = [&](int i) { return mesh.vertices[mesh.indices[i]]; };
    EXPECT_TRUE(Near(glm::cross(corner(1) - corner(0), corner(2) - corner(0)), {0, 1, 0}));
    EXPECT_TRUE(Near(model::AssetOf(project, "floors/square.obj").bounds.max, {1, 0, 1}));
}

TEST_F(Files, KeepWhatARendererNeeds) {
    WriteRig(folder);
    folder.Write("models/square.obj", "mtllib square.mtl\n" + std::string(kSquare));
    folder.Write("models/square.mtl", "newmtl red\nKd 1 0 0\nmap_Kd C:\\art\\red.png\n");
    folder.Write("models/red.png", "an image");
    const Project project = Using("square.obj");
    const model::Asset& square = model::AssetOf(project, "square.obj");
    const model::ImportedMaterial& red = square.materials.at(square.meshes.at(0).material);
    EXPECT_EQ(red.color, glm::vec4(1, 0, 0, 1));
    EXPECT_EQ(square.textures.at(red.texture).Read(), "an image");
    EXPECT_TRUE(Near(square.meshes[0].vertices.at(0).normal, {0, 1, 0}));
    EXPECT_EQ(square.meshes[0].vertices[0].uv, glm::vec2(0, 1));
    EXPECT_EQ(model::AssetOf(project, "rig.gltf").materials.at(0).color, glm::vec4(1, 0.5, 0.25, 1));
}

TEST_F(Files, APrimitiveHasBoundsAndNoBones) {
    const Ref<Model> model = Of<Model>(Begin("- components: {Model: {shape: sphere, size: [2, 4, 6]}}"));
    EXPECT_TRUE(Near(model->bounds().min, {-1, -2, -3}));
    EXPECT_ERROR(model->BonePosition("Head"), "the Model has no file");
}

TEST_F(Files, MissingOrBrokenOnesAreErrorsWhereTheyAreUsed) {
    folder.Write("models/square.obj", kSquare);
    folder.Write("models/junk.glb", "This is no model at all.");
    folder.Write("models/points.obj", "v 0 0 0\nv 1 0 0\nl 1 2\n");
    folder.Write("models/shape.stl", "solid");
    EXPECT_EQ(Using("square.obj").warnings().size(), 2);
    EXPECT_ERROR(Using("sqare.obj"), "scenes/main.yaml:2:");
    EXPECT_ERROR(Using("sqare.obj"), "did you mean 'square.obj'?");
    EXPECT_ERROR(Using("models/square.obj"), "write 'square.obj'");
    EXPECT_ERROR(Using("junk.glb"), "cannot load models/junk.glb");
    EXPECT_ERROR(Using("points.obj"), "no triangle");
    EXPECT_ERROR(Using("shape.stl"), "not a .gltf, .glb, .obj or .fbx");
}

TEST_F(Files, LoadHoweverTheyWereSaved) {
    folder.Write("models/square.obj", "\xEF\xBB\xBFv 0 0 0\r\n  v 0 0 1\r\n\tv 1 0 1\r\nv 9 9 9\r\nf 1 2 3\r\n");
    WriteRig(folder);
    std::string gltf = ReadFile(folder.path() / "models/rig.gltf");
    folder.Write("models/rig.gltf", "\xEF\xBB\xBF" + gltf.insert(gltf.find("rig.bin"), "caf%C3%A9%20"));
    fs::rename(folder.path() / "models/rig.bin", folder.path() / "models/café rig.bin");
    const Project project = Using("rig.gltf");
    EXPECT_FALSE(model::AssetOf(project, "rig.gltf").meshes.empty());
    EXPECT_TRUE(Near(model::AssetOf(project, "square.obj").bounds.max, {1, 0, 1}));
}

TEST_F(Files, ASkinNeedsNoBindMatrices) {
    WriteRig(folder);
    std::string gltf = ReadFile(folder.path() / "models/rig.gltf");
    folder.Write("models/rig.gltf", gltf.insert(gltf.find("inverseBindMatrices"), "no_"));
    const Project project = Using("rig.gltf");
    EXPECT_EQ(model::AssetOf(project, "rig.gltf").meshes.at(0).joints.at(1).inverse_bind, glm::mat4(1));
}

TEST_F(Files, ThoseThatWouldCrashTheImporterAreRefused) {
    std::string chain;
    for (int i = 1; i < 20'000; ++i) chain += fmt::format(R"({{"children": [{}]}}, )", i);
    folder.Write("models/deep.gltf", R"({"asset": {"version": "2.0"}, "nodes": [)" + chain + "{}]}");
    folder.Write("models/nested.gltf", std::string(200'000, '['));
    folder.Write("models/twice.gltf", R"({"asset": {"version": "2.0"}, "nodes": [{"children": [1, 1]}, {}]})");
    folder.Write("models/other.fbx", "OFF\n3 1 0\n0 0 0\n1 0 0\n0 1 0\n3 0 1 2\n");
    EXPECT_ERROR(Using("deep.gltf"), "nest deeper than the limit of 256");
    EXPECT_ERROR(Using("nested.gltf"), "nests deeper than the limit of 256");
    EXPECT_ERROR(Using("twice.gltf"), "node 1 has two parents");
    EXPECT_ERROR(Using("other.fbx"), "cannot load models/other.fbx");
}

TEST_F(Files, NothingOutsideTheProjectIsRead) {
    const TempFolder outside;
    WriteRig(outside);
    outside.Write("square.obj", kSquare);
    outside.Write("red.mtl", "newmtl red\nKd 1 0 0\n");
    outside.Write("red.png", "");
    const std::string way_out = fmt::format("../../{}/", outside.path().filename().string());
    EXPECT_ERROR(Using(way_out + "square.obj"), "not a path below models/");
    EXPECT_ERROR(Using((outside.path() / "square.obj").string()), "not a path below models/");

    std::string gltf = ReadFile(outside.path() / "models/rig.gltf");
    folder.Write("models/rig.gltf", gltf.insert(gltf.find("rig.bin"), way_out + "models/"));
    EXPECT_ERROR(Using("rig.gltf"), "cannot load models/rig.gltf");
    fs::create_symlink(outside.path() / "square.obj", folder.path() / "models/link.obj");
    EXPECT_ERROR(Using("link.obj"), "leads out of the project");

    folder.Write("models/a.obj", fmt::format("mtllib {}red.mtl\n{}", way_out, kSquare));
    folder.Write("models/b.obj", fmt::format("mtllib b.mtl\n{}", kSquare));
    folder.Write("models/b.mtl", fmt::format("newmtl red\nmap_Kd {}red.png\n", way_out));
    const Project project = Using("a.obj");
    for (const model::Material& material : model::AssetOf(project, "a.obj").materials) EXPECT_GT(material.color.g, 0);
    EXPECT_TRUE(model::AssetOf(project, "b.obj").textures.empty());
}

TEST(RealModels, TheFoxHasItsSkinClipsAndTexture) {
    if (!fs::exists(DataFolder() / "Fox.glb")) GTEST_SKIP() << "there is no Fox.glb";
    const model::Asset fox = model::Import(ProjectFiles(FolderFiles(DataFolder())), "Fox.glb");
    EXPECT_NEAR(ToSeconds(fox.RequireClip("Walk").length), 0.708, 0.001);
    EXPECT_TRUE(fox.textures.at(0).Read().starts_with("\x89PNG"));
    // It was bound at rest, so there the skin must leave every vertex where it is.
    vec3 highest(0);
    for (const model::Vertex& vertex : fox.meshes.at(0).vertices) highest = glm::max(highest, vertex.position);
    EXPECT_GT(highest.y, 0);
    EXPECT_TRUE(Near(fox.bounds.max, highest, 0.01F));
}

// Debian's assimp-testmodels.
TEST(RealModels, OrdinaryFilesLoadAndBrokenOnesAreRefused) {
    const fs::path models = "/usr/share/assimp/models";
    if (!fs::exists(models)) GTEST_SKIP() << "assimp-testmodels is not installed";
    // Broken on purpose, damaged (transparentTest), in UTF-16, with an unknown extension, or nothing but points and
    // lines.
    const auto unusable = Split(
        "transparentTest UTF16 point_cloud testline testpoints Infinites OutOfRange MissingBin Recursive "
        "SchemaFailures TestNoRootNode Mode_00 Mode_01 Mode_02 Mode_03 Mode_07 Mode_08 Mode_09 Mode_10 badArray "
        "badNumber "
        "badObject "
        "techniqueWebGL",
        ' ');
    for (const char* format : {"FBX", "OBJ", "glTF2"}) {
        for (const std::string& file : ListFiles(models, format, {".fbx", ".obj", ".gltf", ".glb"})) {
            const std::string error = ErrorOf([&] { return model::Import(ProjectFiles(FolderFiles(models)), file); });
            const auto is_named = [&](std::string_view part) { return file.find(part) != std::string::npos; };
            EXPECT_EQ(error != "(no error)", std::ranges::any_of(unusable, is_named)) << file << ": " << error;
        }
    }
    const Bounds plain =
        model::Import(ProjectFiles(FolderFiles(models)), "glTF2/2CylinderEngine-glTF-Binary/2CylinderEngine.glb")
            .bounds;
    EXPECT_TRUE(Near(model::Import(ProjectFiles(FolderFiles(models)), "glTF2/draco/2CylinderEngine.gltf").bounds.max,
                     plain.max, 1));
    const Bounds centimetre_cube = model::Import(ProjectFiles(FolderFiles(models)), "FBX/phong_cube.fbx").bounds;
    EXPECT_TRUE(Near(centimetre_cube.max - centimetre_cube.min, vec3(0.01F)));
}

}  // namespace
}  // namespace tickwork::test
