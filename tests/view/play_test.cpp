// `tickwork play`, on a display of the test's own.

#include <stb_image.h>
#include <stb_image_write.h>

#include "../cli/fixture.h"
#include "support/data.h"
#include "support/display.h"
#include "support/rig.h"
#include "tickwork/base/math.h"

namespace tickwork::test {
namespace {

class Picture {
public:
    explicit Picture(const std::filesystem::path& file)
        : pixels_(stbi_load(file.c_str(), &width_, &height_, nullptr, 3), stbi_image_free) {
        if (!pixels_) Fail("{} is no picture", file.string());
    }

    [[nodiscard]] int width() const { return width_; }

    [[nodiscard]] vec3 At(int x, int y) const {
        const stbi_uc* pixel = pixels_.get() + (3 * ((std::ptrdiff_t{y} * width_) + x));
        return vec3(pixel[0], pixel[1], pixel[2]) / 255.F;
    }

    /// Of the pixels for which `test(x, y)` holds.
    template <class Test>
    [[nodiscard]] int Count(Test test) const {
        int count = 0;
        for (int i = 0; i < width_ * height_; ++i) count += test(i % width_, i / width_) ? 1 : 0;
        return count;
    }

private:
    int width_ = 0;
    int height_ = 0;
    std::unique_ptr<stbi_uc, void (*)(void*)> pixels_;
};

/// Whether one channel is well above both others.
bool IsMostly(int channel, vec3 color) {
    return color[channel] > 0.15F + std::max(color[(channel + 1) % 3], color[(channel + 2) % 3]);
}

class Play : public Cli {
protected:
    /// Looks along +Z from 10 m, so that a metre at z = 0 is 10 pixels, and +X is to the left of (100, 100).
    void WriteScene(const std::string& entities) const {
        folder.Write("scenes/main.yaml", R"(entities:
          - {position: [0, 0, -10], components: {Camera: {field_of_view: 90}}}
          - {rotation: [0, 45, 0], components: {Sun: {sky: [0, 0, 0], horizon: [0, 0, 0], color: [1, 1, 1]}}}
          )" + entities);
    }

    Picture Shoot(const std::string& frames, std::vector<std::string> arguments = {},
                  const std::string& size = "200x200") {
        arguments.insert(arguments.begin(), {TICKWORK_COMMAND, "play", ".", "--size", size, "--frames", frames,
                                             "--screenshot", "shot.png"});
        outcome = display.Start(arguments, folder.path()).Wait();
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return Picture(folder.path() / "shot.png");
    }

public:
    Display display{"640x480"};
    Outcome outcome;
};

TEST_F(Play, DrawsShapesShadowsTextAndLines) {
    WriteScene(R"(- {position: [0, 0, 5], components: {Model: {size: [40, 40, 1], color: [0.8, 0.8, 0.8]}, Painter: }}
          - {position: [-4, 0, 0], components: {Model: {size: [2, 2, 2], color: [1, 0, 0]}}}
          - {position: [5, 5, 0], scale: [-1, 1, 1], components: {Model: {shape: sphere, size: [2, 2, 2], color: [0, 1, 0]}}}
          - {position: [5, -5, 0], components: {Model: {size: [2, 2, 2], color: [0, 1, 0], visible: false}}}
    )");
    folder.Write("scripts/main.as", R"(class Painter : Component {
        void OnUpdate(float dt) override { draw.Text("HH", 0.6, 0, 144, vec3(0, 0, 1)); }
        void OnDiag(float dt) override { draw.Line(vec3(-9, -8.05, 0), vec3(9, -8.05, 0), vec3(0, 0, 1)); }
    })");
    const Picture picture = Shoot("1", {"--diag"});
    EXPECT_EQ(picture.width(), 200);
    EXPECT_TRUE(IsMostly(0, picture.At(143, 100)));
    EXPECT_TRUE(IsMostly(1, picture.At(50, 50)));
    EXPECT_FALSE(IsMostly(1, picture.At(50, 150)));
    EXPECT_LT(picture.At(97, 100).r, picture.At(97, 130).r - 0.15F) << "the red box's shadow";
    EXPECT_TRUE(IsMostly(2, picture.At(100, 180)));
    EXPECT_GT(picture.Count([&](int x, int y) { return x > 120 && y < 40 && IsMostly(2, picture.At(x, y)); }), 150);
}

TEST_F(Play, DrawsTexturesUprightAndMeshesAsTheyAreAnimated) {
    WriteRig(folder);
    const std::array<stbi_uc, 6> green_over_blue{0, 255, 0, 0, 0, 255};
    stbi_write_png((folder.path() / "models/flag.png").c_str(), 1, 2, 3, green_over_blue.data(), 3);
    folder.Write("models/flag.mtl", "newmtl cloth\nKd 1 1 1\nmap_Kd flag.png\n");
    folder.Write("models/flag.obj",
                 "mtllib flag.mtl\nusemtl cloth\nv 8 -4 0\nv 4 -4 0\nv 4 4 0\nv 8 4 0\n"
                 "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n");
    WriteScene(R"(- {components: {Model: {file: flag.obj}}}
          - {rotation: [0, 180, 0], scale: [2, 2, 0.01], components: {Model: {file: rig.gltf}, Animator: {clip: Rise, speed: 100}}}
    )");
    const Picture picture = Shoot("3");
    EXPECT_TRUE(IsMostly(1, picture.At(40, 80)));
    EXPECT_TRUE(IsMostly(2, picture.At(40, 120)));
    EXPECT_GT(picture.At(104, 55).r, 0.3F) << "risen by 4 m";
    EXPECT_LT(picture.At(104, 95).r, 0.1F);
}

TEST_F(Play, DrawsGltfMaterialsAndMirrorsAsSpecified) {
    // Green, then a blue that is wholly transparent.
    const std::array<stbi_uc, 8> texels{0, 255, 0, 255, 0, 0, 255, 0};
    folder.Write("models/.keep", "");
    stbi_write_png((folder.path() / "models/two.png").c_str(), 2, 1, 4, texels.data(), 8);
    // A square of 2 m that faces the camera. All of its first UVs are on the green, and its second on the blue.
    const std::array<float, 28> numbers{1,    -1,  0,    -1,  -1,   0,   1,    1,   0,    -1,  1,    0,   0.25, 0.5,
                                        0.25, 0.5, 0.25, 0.5, 0.25, 0.5, 0.75, 0.5, 0.75, 0.5, 0.75, 0.5, 0.75, 0.5};
    folder.Write("models/square.bin", {reinterpret_cast<const char*>(numbers.data()), sizeof(numbers)});
    const auto shifted = [](int texture, float by) {
        return fmt::format(R"("pbrMetallicRoughness": {{"baseColorTexture": {{"index": {},
            "extensions": {{"KHR_texture_transform": {{"offset": [{}, 0]}}}}}}}})",
                           texture, by);
    };
    constexpr int kHole = -1;
    const std::string second_uvs = R"("pbrMetallicRoughness": {"baseColorTexture": {"index": 0, "texCoord": 1}})";
    const std::string faint_red = R"("pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 0.3]})";
    const std::vector<std::tuple<std::string, std::string, int>> squares{
        {second_uvs, "", 2},
        {second_uvs + R"(, "alphaMode": "MASK")", "", kHole},
        {shifted(0, 1), "", 1},
        {shifted(1, 1), "", 2},
        {shifted(2, -1), "", 2},
        {faint_red + R"(, "alphaMode": "MASK")", "", kHole},
        {faint_red + R"(, "alphaMode": "MASK", "alphaCutoff": 0.2)", "", 0},
        {faint_red, R"(, "scale": [-1, 1, 1])", 0},
        {second_uvs + R"(, "alphaMode": "BLEND")", "", kHole},
        {faint_red + R"(, "alphaMode": "BLEND")", "", 0},
    };
    std::string scene;
    for (int i = 0; i < std::ssize(squares); ++i) {
        folder.Write(fmt::format("models/{}.gltf", i), R"({"asset": {"version": "2.0"}, "materials": [{)" +
                                                           std::get<0>(squares[i]) + R"(}], "nodes": [{"mesh": 0)" +
                                                           std::get<1>(squares[i]) + R"(}],
            "meshes": [{"primitives": [{"mode": 5, "material": 0,
                                        "attributes": {"POSITION": 0, "TEXCOORD_0": 1, "TEXCOORD_1": 2}}]}],
            "images": [{"uri": "two.png"}], "samplers": [{"wrapS": 33071}, {"wrapS": 33648}],
            "textures": [{"source": 0}, {"source": 0, "sampler": 0}, {"source": 0, "sampler": 1}],
            "buffers": [{"uri": "square.bin", "byteLength": 112}], "bufferViews": [{"buffer": 0, "byteLength": 112}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
                          {"bufferView": 0, "byteOffset": 48, "componentType": 5126, "count": 4, "type": "VEC2"},
                          {"bufferView": 0, "byteOffset": 80, "componentType": 5126, "count": 4, "type": "VEC2"}]})");
        scene += fmt::format("- {{position: [{}, 0, 0], components: {{Model: {{file: {}.gltf}}}}}}\n          ",
                             9 - (2 * i), i);
    }
    WriteScene(scene);
    const Picture picture = Shoot("1");
    for (int i = 0; i < std::ssize(squares); ++i) {
        const vec3 color = picture.At(10 + (20 * i), 100);
        const int channel = std::get<2>(squares[i]);
        EXPECT_TRUE(channel == kHole ? glm::length(color) < 0.15F : IsMostly(channel, color)) << "square " << i;
    }
    EXPECT_NEAR(picture.At(190, 100).r, 0.3F * picture.At(150, 100).r, 0.05) << "blended with the black sky";
}

TEST_F(Play, BlendsFromBackToFrontGlowsAndLightsWhatIsNearALamp) {
    folder.Write("scenes/main.yaml", R"(entities:
      - {position: [0, 0, -10], components: {Camera: {field_of_view: 90}}}
      - components: {Sun: {sky: [0, 0, 0], horizon: [0, 0, 0], color: [0, 0, 0], ambient: [0, 0, 0]}}
      - {position: [0, -5, 0.5], components: {Model: {size: [20, 8, 1]}}}
      - {position: [5, -5, -1], components: {PointLight: {color: [0, 1, 0], range: 4}}}
      - {position: [-7, 5, 0], components: {Model: {shape: capsule, size: [2, 5, 2], emission: [1, 0, 0], opacity: 0.5}}}
      - {position: [0, 5, -1], components: {Model: {size: [4, 4, 0.1], emission: [1, 0, 0], opacity: 0.5}}}
      - {position: [0, 5, 0], components: {Model: {shape: sphere, size: [9, 9, 0.1], emission: [0, 0, 1], opacity: 0.5}}}
    )");
    const Picture picture = Shoot("1");
    EXPECT_LT(glm::distance(picture.At(100, 45), vec3(0.5, 0, 0.25)), 0.03);
    EXPECT_LT(glm::distance(picture.At(50, 150), vec3(0, 0.75, 0)), 0.03);
    EXPECT_LT(glm::length(picture.At(100, 150)), 0.03);
    EXPECT_LT(glm::distance(picture.At(170, 40), vec3(0.5, 0, 0)), 0.03) << "its inner parts do not show";
}

TEST_F(Play, DrawsTheHudInCallOrderWithImagesAnchorsAndWrappedText) {
    const std::array<stbi_uc, 3> green{0, 255, 0};
    folder.Write("images/.keep", "");
    stbi_write_png((folder.path() / "images/leaf.png").c_str(), 1, 1, 3, green.data(), 3);
    folder.Write("fonts/cut.ttf", std::string("\0\1\0\0\0\7", 6) + std::string(20, 'x'));
    WriteScene("- components: {Painter: }");
    folder.Write("scripts/main.as", R"(class Painter : Component {
        void OnPreFrame() override {
            draw.Text("HHHHHHHH", 0, 0, 400, vec3(0, 1, 0));
            draw.Panel(0, 0, 1, 1, vec3(1, 0, 0), 1, rounding: 100);
            draw.Image("leaf", 0.9, 0, 0.1, anchor: ScreenAnchor::top_right);
            draw.Image("laef", 0, 0, 1);
            draw.Panel(0.4, 0, 0.1, 0.2, vec3(), 0.5);
            draw.Paragraph("HHH HHH HHH", 0, 0.3, 0.2, 120, vec3(0, 0, 1), font: "cut");
        }
    })");
    const Picture picture = Shoot("2", {}, "480x180");
    const auto count = [&](int channel, glm::ivec2 from, glm::ivec2 to) {
        return picture.Count([&](int x, int y) {
            return x >= from.x && y >= from.y && x < to.x && y < to.y && IsMostly(channel, picture.At(x, y));
        });
    };
    EXPECT_EQ(picture.At(0, 179), vec3(1, 0, 0)) << "a square corner";
    EXPECT_NEAR(picture.At(216, 18).r, 0.5, 0.01);
    EXPECT_EQ(count(1, {0, 0}, {480, 180}), 32 * 32) << "the text is hidden";
    EXPECT_EQ(count(1, {448, 0}, {480, 32}), 32 * 32) << "the image is square, in its corner";
    EXPECT_GT(count(2, {0, 114}, {96, 144}), 50) << "a third line";
    EXPECT_EQ(count(2, {96, 0}, {480, 180}) + count(2, {0, 144}, {96, 180}), 0);
    EXPECT_EQ(outcome.err.substr(0, outcome.err.find("outlines")),
              "warning: cannot draw the image 'laef': there is no such file below images/; did you mean 'leaf'?\n"
              "warning: cannot use the font 'cut': it is damaged, or no TrueType or OpenType font with ");
}

TEST_F(Play, DrawsAnyGlyphOfTheProjectsFonts) {
    for (const std::string weight : {"Thin", "Black"}) {
        const std::filesystem::path font = TICKWORK_FONT_FOLDER "/Inter-" + weight + ".otf";
        if (!exists(font)) GTEST_SKIP() << font << " is not installed";
        folder.Write("fonts/" + weight + ".otf", ReadFile(font));
    }
    folder.Write("tickwork.yaml", "ui: {font: Thin}");
    WriteScene("- components: {Painter: }");
    folder.Write("scripts/main.as", R"(class Painter : Component {
        void OnPreFrame() override {
            draw.Text("ỞỞ", 0, 0.1, 250, vec3(1, 0, 0));
            draw.Text("ỞỞ", 0, 0.6, 250, vec3(0, 1, 0), font: "Black");
        }
    })");
    const Picture picture = Shoot("1");
    const auto ink = [&](int channel) {
        return picture.Count([&](int x, int y) { return IsMostly(channel, picture.At(x, y)); });
    };
    EXPECT_GT(ink(0), 100);
    EXPECT_GT(ink(1), 3 * ink(0));
}

TEST_F(Play, AMenuIsClickedAndTypedIntoAndReplaysWithoutAWindow) {
    WriteGame(R"(
        string name;
        bool was_typing = false;
        void OnPreFrame() override {
            name = ui.TextField("Name", name);
            if (ui.Button("Start")) { Print("go " + name); world.Quit(); }
            if (world.frame == 1) Print("ready");
            if (ui.typing && was_typing && !has_said) { Print("typing"); has_said = true; }
            was_typing = ui.typing;
        }
        bool has_said = false;)");
    Process game =
        display.Start({TICKWORK_COMMAND, "play", ".", "--size", "320x360", "--record", "run.replay"}, folder.path());
    ASSERT_TRUE(Eventually([&] { return game.out() == "ready\n"; })) << game.err();
    display.Focus(folder.path().filename().string());
    display.Do({"mousemove", "160", "150", "click", "1"});
    ASSERT_TRUE(Eventually([&] { return game.out() == "ready\ntyping\n"; })) << game.err();
    display.Do({"key", "B", "o", "space", "o", "x", "BackSpace", "mousemove", "160", "166", "click", "1"});
    const Outcome played = game.Wait();
    EXPECT_EQ(played.out, "ready\ntyping\ngo Bo o\n") << played.err;

    const Outcome replayed = Run({"replay", ".", "run.replay"});
    EXPECT_EQ(replayed.status, 0) << replayed.err;
    EXPECT_EQ(replayed.out, played.out);
}

TEST_F(Play, ASkinWhoseJointsMirrorItShowsTheSameSide) {
    WriteRig(folder);
    std::string gltf = ReadFile(folder.path() / "models/rig.gltf");
    folder.Write("models/rig.gltf", gltf.insert(gltf.find(R"("name": "Hips")"), R"("scale": [-1, 1, 1], )"));
    WriteScene("- {rotation: [0, 180, 0], scale: [2, 2, 0.01], components: {Model: {file: rig.gltf}}}");
    EXPECT_GT(Shoot("1").At(96, 95).r, 0.3F);
}

TEST_F(Play, TheFoxIsOrangeAndMovesItsLegs) {
    if (!std::filesystem::exists(DataFolder() / "Fox.glb")) GTEST_SKIP() << "no Fox.glb in " << DataFolder();
    folder.Write("models/Fox.glb", ReadFile(DataFolder() / "Fox.glb"));
    WriteScene(
        R"(- {rotation: [0, 90, 0], scale: [0.1, 0.1, 0.1], components: {Model: {file: Fox.glb}, Animator: {clip: Walk}}})");
    const Picture first = Shoot("1");
    const Picture later = Shoot("12");
    for (const Picture* picture : {&first, &later}) {
        EXPECT_GT(picture->Count([&](int x, int y) { return IsMostly(0, picture->At(x, y)); }), 2000);
        EXPECT_EQ(picture->Count([&](int x, int y) { return y > 112 && picture->At(x, y).r > 0.05F; }), 0)
            << "nothing sinks into the ground";
    }
    EXPECT_GT(first.Count([&](int x, int y) { return y > 75 && glm::distance(first.At(x, y), later.At(x, y)) > 0.1F; }),
              200);
}

#ifdef TICKWORK_PHYSICS
TEST_F(Play, TheOverlayShowsCollidersAndChangesNothing) {
    WriteScene(R"(- {position: [5, -3, 0], components: {RigidBody: {motion: static, size: [8, 1, 8]}}}
          - {position: [5, -2, 0], rotation: [20, 0, 30], components: {RigidBody: , Model: {color: [0.2, 0.2, 0.2]}}}
          - {position: [5, 0, 0], components: {RigidBody: {shape: sphere}}}
    )");
    const Picture picture = Shoot("40", {"--overlay", "--hash"}, "600x200");
    EXPECT_GT(picture.Count([&](int x, int y) { return IsMostly(1, picture.At(x, y)); }), 40);
    EXPECT_EQ(HashIn(outcome.err), HashIn(Run({"run", ".", "--frames", "40", "--hash"}).err));
}
#endif

TEST_F(Play, ARunRecordedInTheWindowReplaysWithoutOne) {
    WriteGame(R"(
        void OnStart() override { Camera::AddTo(entity); Print("ready"); }
        void OnUpdate(float dt) override {
            if (input.Pressed("jump")) Print("jump at " + world.time + " after " + world.Random());
            audio.Play("none", entity.position);
        }
        void OnDestroy() override { Print("over at " + world.tick); })");
    Process game =
        display.Start({TICKWORK_COMMAND, "play", ".", "--size", "320x200", "--record", "run.replay"}, folder.path());
    ASSERT_TRUE(Eventually([&] { return game.out().starts_with("ready"); })) << game.err();
    display.Focus(folder.path().filename().string());
    display.Do({"key", "F1", "space"});
    ASSERT_TRUE(Eventually([&] { return game.out().find("jump at") != std::string::npos; })) << game.err();
    display.Do({"key", "Escape"});
    const Outcome played = game.Wait();
    EXPECT_EQ(played.status, 0) << played.err;

    const Outcome replayed = Run({"replay", ".", "run.replay"});
    EXPECT_EQ(replayed.status, 0) << replayed.err;
    EXPECT_EQ(replayed.out, played.out);
}

TEST_F(Play, ARecordingIsShownAtItsPaceAndKeysDoNotReachIt) {
    WriteGame(R"(
        void OnStart() override { Print("ready"); }
        void OnUpdate(float dt) override { if (input.Pressed("jump")) Print("jump in frame " + world.frame); })");
    folder.Write("keys.yaml", "- {frame: 7, action: jump, value: 1}");
    const Outcome recorded =
        Run({"run", ".", "--fps", "4", "--frames", "8", "--input", "keys.yaml", "--record", "run.replay", "--hash"});
    ASSERT_EQ(recorded.out, "ready\njump in frame 7\n");
    const auto start = std::chrono::steady_clock::now();
    const Outcome shown =
        display
            .Start({TICKWORK_COMMAND, "play", ".", "--size", "64x64", "--replay", "run.replay", "--hash"},
                   folder.path())
            .Wait();
    EXPECT_GE(std::chrono::steady_clock::now() - start, std::chrono::seconds(2));
    EXPECT_EQ(shown.status, 0) << shown.err;
    EXPECT_EQ(shown.out, recorded.out);
    EXPECT_EQ(HashIn(shown.err), HashIn(recorded.err));

    // This one is ten minutes long, so the keys are sure to come while it plays.
    ASSERT_EQ(Run({"run", ".", "--fps", "4", "--frames", "2400", "--record", "long.replay"}).status, 0);
    Process game =
        display.Start({TICKWORK_COMMAND, "play", ".", "--size", "64x64", "--replay", "long.replay"}, folder.path());
    display.Focus(folder.path().filename().string());
    ASSERT_TRUE(Eventually([&] { return game.out() == "ready\n"; })) << game.err();
    display.Do({"keydown", "space", "sleep", "0.6", "keyup", "space", "key", "Escape"});
    const Outcome disturbed = game.Wait();
    EXPECT_EQ(disturbed.out, "ready\n");
    EXPECT_TRUE(Contains(disturbed.err, " matched the recording"));
}

TEST_F(Play, ARecordingEndsWhereItDiffersUnlessOnlyItsInputCounts) {
    WriteGame("int count = 0; void OnUpdate(float dt) override { count++; }");
    WriteScene("- components: {Game: , Model: {size: [4, 4, 4], color: [1, 0, 0]}}");
    ASSERT_EQ(Run({"run", ".", "--frames", "5", "--record", "run.replay"}).status, 0);
    EXPECT_TRUE(IsMostly(0, Shoot("2", {"--replay", "run.replay"}).At(100, 100)));
    EXPECT_TRUE(Contains(outcome.err, "2 frames matched"));

    WriteGame("int count = 0; void OnUpdate(float dt) override { if (world.frame != 3) count++; }");
    WriteScene("- components: {Game: , Model: {size: [4, 4, 4], color: [1, 0, 0]}}");
    const Outcome differed =
        display.Start({TICKWORK_COMMAND, "play", ".", "--size", "64x64", "--replay", "run.replay"}, folder.path())
            .Wait();
    EXPECT_EQ(differed.status, 1);
    EXPECT_TRUE(Contains(differed.err, "Game.count: recorded 4, replayed 3"));

    WriteScene("- components: {Game: , Model: {size: [4, 4, 4], color: [0, 1, 0]}}");
    EXPECT_TRUE(IsMostly(1, Shoot("5", {"--replay", "run.replay", "--inputs-only"}).At(100, 100)));
}

TEST_F(Play, AClickHasAPlaceAndADirection) {
    WriteGame(R"(
        void OnStart() override { Camera::AddTo(entity).field_of_view = 90; Print("ready"); }
        void OnUpdate(float dt) override {
            if (!input.Pressed("click")) return;
            Camera::Of(entity).aspect = input.Axis("aspect");
            vec3 way = Camera::Of(entity).DirectionAt(input.Axis("x"), input.Axis("y"));
            Print(input.Axis("x") + " " + input.Axis("y") + " " + way / way.z);
            world.Quit();
        })");
    folder.Write("tickwork.yaml", "input: {click: mouse_left, x: pointer_x, y: pointer_y, aspect: screen_aspect}");
    Process game = display.Start({TICKWORK_COMMAND, "play", ".", "--size", "400x200"}, folder.path());
    ASSERT_TRUE(Eventually([&] { return game.out().starts_with("ready"); })) << game.err();
    display.Focus(folder.path().filename().string());
    display.Do({"getwindowfocus", "mousemove", "--window", "%1", "100", "50", "click", "--window", "0", "1"});
    ASSERT_TRUE(Eventually([&] { return game.out() != "ready\n"; })) << game.err();
    EXPECT_EQ(game.Wait().out, "ready\n0.25 0.25 (1, 0.5, 1)\n");
}

TEST_F(Cli, PlayingWithoutADisplayIsAClearError) {
    WriteGame("");
    const Outcome outcome = Process({"env", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", "-u", "SDL_VIDEODRIVER",
                                     TICKWORK_COMMAND, "play", "."},
                                    folder.path())
                                .Wait();
    EXPECT_EQ(outcome.status, 2);
    EXPECT_TRUE(Contains(outcome.err, "error: there is no display"));
    EXPECT_TRUE(Contains(Run({"play", ".", "--size", "large"}).err, "--size takes a width and a height"));
    EXPECT_TRUE(Contains(Run({"play", ".", "--screenshot", "no/shot.png"}).err, "there is no folder 'no'"));
}

}  // namespace
}  // namespace tickwork::test
