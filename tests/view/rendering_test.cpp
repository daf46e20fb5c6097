// What a host's renderer gets.

#include "support/process.h"
#include "support/rig.h"
#include "support/stage.h"
#include "tickwork/model/model.h"
#include "tickwork/state/state.h"
#include "tickwork/view/view.h"

namespace tickwork::test {
namespace {

struct Climber {
    static void OnTick(Self self, float /*dt*/) { self.entity().Translate({0, 1, 0}); }
};

class Rendering : public Staged {
protected:
    Rendering() {
        AddModels(types);
        AddView(types);
        types.Component<Climber>("Climber");
        WriteRig(folder);
    }

    /// Every vertex of the entity's Model, in the entity's space.
    static std::vector<vec3> VerticesOf(Entity entity, float fraction = 1) {
        std::vector<vec3> positions;
        Of<const Model>(entity)->ForEachPart(fraction, [&](const model::Part& part) {
            for (const model::Vertex& vertex : part.mesh.vertices)
                positions.emplace_back(part.MatrixOf(vertex) * glm::vec4(vertex.position, 1));
        });
        return positions;
    }

    static const model::Mesh* MeshOf(Entity entity) {
        const model::Mesh* mesh = nullptr;
        Of<const Model>(entity)->ForEachPart(1, [&](const model::Part& part) { mesh = &part.mesh; });
        return mesh;
    }
};

TEST_F(Rendering, EachPrimitiveFillsItsSizeAndFacesOutwards) {
    const Entity entity = Begin("- components: {Model: {size: [2, 6, 1]}}");
    using enum ModelShape;
    for (const ModelShape shape : {Box, Sphere, Capsule, Cylinder, Cone}) {
        Of<Model>(entity)->shape = shape;
        Bounds box;
        for (const vec3 at : VerticesOf(entity)) box = {glm::min(box.min, at), glm::max(box.max, at)};
        EXPECT_TRUE(Near(box.min, {-1, -3, -0.5F}));
        EXPECT_TRUE(Near(box.max, {1, 3, 0.5F}));

        const model::Mesh& mesh = *MeshOf(entity);
        const auto corner = [&](std::size_t index) { return mesh.vertices[mesh.indices[index]].position; };
        for (std::size_t i = 0; i < mesh.indices.size(); i += 3)
            EXPECT_GT(glm::dot(corner(i), glm::cross(corner(i + 1), corner(i + 2))), -1e-6F);
    }
}

TEST_F(Rendering, AHostsFractionPlacesPosesCamerasAndSkins) {
    const Entity rig = Begin(R"(
      - {name: Rig, components: {Model: {file: rig.gltf}, Animator: {clip: Rise, speed: 60}, Climber: }}
      - {name: Eye, components: {Camera: {follows: Rig}}}
    )");
    auto& interpolation = world->System<Interpolation>();
    static_cast<void>(interpolation.PoseOf(rig));
    Run(1);
    ASSERT_EQ(world->tick_fraction(), 0);
    const std::uint64_t hash = StateHash(*world);
    for (const auto& [given, used] : {std::pair(0.F, 0.F), {0.25F, 0.25F}, {1, 1}, {-3, 0}, {7, 1}, {NAN, 1}}) {
        EXPECT_TRUE(Near(interpolation.PoseOf(rig, given).position, {0, used, 0}));
        EXPECT_TRUE(Near(interpolation.ViewpointOf(*MainCamera(*world), given).position, {0, used - 1, 0}));
        EXPECT_TRUE(Near(world->System<LocalView>().ViewpointAt(given)->position, {0, used - 1, 0}));
        EXPECT_TRUE(Near(VerticesOf(rig, given).at(2), {0, 2 + used, 1}));
    }
    EXPECT_EQ(StateHash(*world), hash);
}

TEST_F(Rendering, APartHasItsMaterialAndItsTexture) {
    folder.Write("models/wall.obj", "mtllib wall.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl brick\nf 1 2 3\n");
    folder.Write("models/wall.mtl", "newmtl brick\nKd 1 0.5 0\nmap_Kd brick.png\n");
    folder.Write("models/brick.png", "the image's bytes");
    const Project project = Load("- name: Nothing");
    EXPECT_EQ(ModelFiles(project), (std::vector<std::string>{"rig.gltf", "wall.obj"}));

    int parts = 0;
    ForEachPartOfFile(project, "wall.obj", [&](const model::Part& part) {
        ++parts;
        EXPECT_TRUE(part.skin.empty());
        EXPECT_FALSE(part.material.linear_colors);
        ASSERT_NE(part.texture, nullptr);
        EXPECT_EQ(part.texture->name(), "brick.png");
        EXPECT_EQ(part.texture->Read(), "the image's bytes");
    });
    ForEachPartOfFile(project, "rig.gltf", [&](const model::Part& part) {
        ++parts;
        EXPECT_EQ(part.skin.size(), 3U);
        EXPECT_EQ(part.material.color, glm::vec4(1, 0.5, 0.25, 1));
        EXPECT_TRUE(part.material.linear_colors);
        EXPECT_EQ(part.texture, nullptr);
    });
    EXPECT_EQ(parts, 2);
    EXPECT_ERROR(ForEachPartOfFile(project, "wal.obj", {}), "did you mean 'wall.obj'");
}

TEST_F(Rendering, AMeshKeepsItsAddressForAsLongAsTheProjectIsTheSame) {
    Begin(R"(
      - {name: One, components: {Model: {file: rig.gltf}}}
      - {name: Two, components: {Model: {file: rig.gltf}, Animator: {clip: Turn}}}
    )");
    const Project project = world->project();
    const model::Mesh* mesh = MeshOf(world->Find("One"));
    Run(2);
    LoadFromBytes(*world, SaveToBytes(*world));
    EXPECT_TRUE(world->project() == project);
    EXPECT_EQ(MeshOf(world->Find("Two")), mesh);
    EXPECT_EQ(MeshOf(world->Clone()->Find("One")), mesh);

    Reload(*world);
    EXPECT_FALSE(world->project() == project);
    EXPECT_NE(MeshOf(world->Find("One")), mesh);
}

TEST_F(Rendering, OnlyEnabledComponentsOfActiveEntitiesAreShown) {
    Begin("- {name: A, components: {Model: }}\n- {name: B, components: {Model: }}\n- {name: C, components: {Model: }}");
    world->Find("A").SetActive(false);
    Of<Model>(world->Find("C")).set_enabled(false);
    std::string shown;
    ForEachShown<Model>(*world, [&](Entity entity, const Model& /*model*/) { shown += entity.name(); });
    EXPECT_EQ(shown, "B");
}

TEST(RenderExample, IsAsTheManualShowsIt) {
    const std::string page = ReadText(TICKWORK_SOURCE_DIR "/docs/rendering.md");
    const std::string program = ReadText(TICKWORK_SOURCE_DIR "/examples/render/main.cpp");
    const auto block_after = [&](std::string_view opening) {
        const std::size_t begin = page.find('\n', page.find(opening)) + 1;
        return page.substr(begin, page.find("```", begin) - begin);
    };
    EXPECT_TRUE(Contains(program, block_after("void DrawWorld")));
    EXPECT_TRUE(Contains(program, block_after("void DrawPart")));
    const Outcome outcome = Process({TICKWORK_RENDER}, TICKWORK_SOURCE_DIR "/examples/render").Wait();
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(outcome.out, block_after("```text"));
}

}  // namespace
}  // namespace tickwork::test
