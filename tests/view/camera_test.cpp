// The parts of the view module that need no window.

#include "support/game.h"
#include "support/stage.h"
#include "tickwork/model/model.h"
#include "tickwork/standard/standard.h"
#include "tickwork/state/state.h"
#include "tickwork/view/view.h"

namespace tickwork::test {
namespace {

struct Seen {
    static void OnVisible(Self self) { self.world().Print(self.entity().name()); }
};

/// A metre and a quarter turn in each tick.
struct Stepper {
    bool teleports = false;

    void OnTick(Self self, float /*dt*/) const {
        if (teleports) self.entity().Teleport(self.entity().position());
        self.entity().Translate({0, 0, 1});
        self.entity().Rotate(AngleAxis(90, {0, 1, 0}));
    }
};

class Viewing : public Staged {
protected:
    Viewing() {
        AddModels(types);
        AddView(types);
        types.Component<Seen>("Seen");
        types.Component<Stepper>("Stepper").Field("teleports", &Stepper::teleports);
    }

    Transform PoseOf(std::string_view name) { return world->System<Interpolation>().PoseOf(world->Find(name)); }
};

TEST_F(Viewing, OnVisibleGoesByBoundsAndTheCamerasOwnAspect) {
    const Entity eye = Begin(R"(
      - {name: Eye, components: {Camera: {field_of_view: 90, aspect: 1, far_clip: 50}}}
      - {name: Ahead, position: [0, 0, 10], components: {Seen: }}
      - {name: Behind, position: [0, 0, -10], components: {Seen: , Model: }}
      - {name: Far, position: [0, 0, 51], components: {Seen: , Model: }}
      - {name: Aside, position: [15, 0, 10], components: {Seen: , Model: }}
      - {name: Wide, position: [15, 0, 10], components: {Seen: , Model: {size: [12, 1, 1]}}}
      - {name: Off, position: [0, 0, 10], active: false, components: {Seen: }}
      - name: Parent
        position: [0, 0, -10]
        components: {Seen: }
        children: [{position: [0, 0, 20], components: {Model: }}]
    )");
    EXPECT_EQ(Run(1), "Ahead Wide Parent ");
    Of<Camera>(eye)->aspect = 2;
    EXPECT_EQ(Run(1), "Ahead Aside Wide Parent ");
    AddTo<Camera>(eye);
    EXPECT_EQ(Run(1), "Ahead Far Aside Wide Parent ") << "once each, however many cameras see it";
    eye.SetActive(false);
    EXPECT_EQ(Run(1), "");
}

TEST_F(Viewing, TheMainCameraIsTheFirstActiveOneOfHighestPriority) {
    Begin(R"(
      - {name: Low, components: {Camera: }}
      - {name: First, components: {Camera: {priority: 1}}}
      - {name: Second, components: {Camera: {priority: 1}}}
      - {name: Off, components: {Camera: {priority: 2, enabled: false}}}
    )");
    EXPECT_EQ(MainCamera(*world).entity().name(), "First");
    EXPECT_ERROR(Load("- components: {Camera: {near_clip: 5, far_clip: 2}}"), "beyond near_clip");
}

TEST_F(Viewing, PicturePointsAgreeWithTheMatrices) {
    const Viewpoint viewpoint{{1, 2, 3}, FromEuler({20, 50, 5}), 70, 1.5F};
    const vec3 place = viewpoint.position + (9.F * viewpoint.DirectionAt({0.75F, 0.1F}));
    EXPECT_TRUE(Near(vec3(*viewpoint.PointOf(place), 0), {0.75F, 0.1F, 0}));
    const glm::vec4 clip = viewpoint.ProjectionMatrix() * viewpoint.ViewMatrix() * glm::vec4(place, 1);
    EXPECT_TRUE(Near({clip.x / clip.w, clip.y / clip.w, 0}, {0.5F, 0.8F, 0}));
    EXPECT_FALSE(viewpoint.PointOf(viewpoint.position - viewpoint.DirectionAt({0.5F, 0.5F})));
}

TEST_F(Viewing, PosesLieBetweenTicksButTeleportsDoNot) {
    const Entity walker = Begin(R"(
      - {name: Walker, components: {Stepper: }, children: [{name: Nose, position: [0, 0, 1]}]}
      - {name: Jumper, components: {Stepper: {teleports: true}}}
      - {name: Eye, position: [0, 5, 0], components: {Camera: {follows: Walker}}}
    )");
    static_cast<void>(PoseOf("Walker"));
    Run(3, 120);
    EXPECT_TRUE(Near(PoseOf("Walker").position, {0, 0, 0.5F}));
    EXPECT_TRUE(Near(PoseOf("Nose").position, {std::sqrt(0.5F), 0, 0.5F + std::sqrt(0.5F)}));
    EXPECT_TRUE(Near(PoseOf("Jumper").position, {0, 0, 1}));
    EXPECT_TRUE(Near(world->System<Interpolation>().ViewpointOf(*MainCamera(*world)).position, {0, 5, -0.5F}));

    walker.Translate({10, 0, 0});
    EXPECT_TRUE(Near(PoseOf("Walker").position, {10, 0, 0.5F}));
    walker.Teleport({0, 7, 0});
    EXPECT_TRUE(Near(PoseOf("Walker").position, {0, 7, 0}));
}

TEST_F(Viewing, ADrawingLastsOneFrame) {
    Begin("- name: Empty");
    Draw& draw = world->System<Draw>();
    draw.Text("Lap 1", 0.5F, 0.1F);
    draw.Box({0, 0, 0}, {2, 4, 6});
    EXPECT_ERROR(draw.Line({0, 0, 0}, {0, NAN, 0}), "finite");
    Run(1);
    ASSERT_EQ(draw.shown().texts.size(), 1U);
    EXPECT_EQ(draw.shown().texts[0].text, "Lap 1");
    ASSERT_EQ(draw.shown().lines.size(), 12U);
    EXPECT_EQ(draw.shown().lines[0].from, vec3(-1, -2, -3));
    Run(1);
    EXPECT_TRUE(draw.shown().texts.empty());
}

TEST_F(Viewing, AnUnknownKeyIsAWarningWithItsPlace) {
    folder.Write("tickwork.yaml", "input:\n  jump: [Left Shift, spcae]\n  steer: {positive: left_stick_x}");
    const std::vector<Diagnostic> warnings = Load("- name: Empty").warnings();
    ASSERT_EQ(warnings.size(), 1U);
    EXPECT_TRUE(
        Contains(warnings[0].ToString(),
                 "tickwork.yaml:2:22: warning: no key, button or axis is called 'spcae'; did you mean 'space'?"));
}

TEST(SavedModels, HaveOpacityAndEmissionOnlyIfTheyUseThem) {
    Game game(StandardTypes(), {{"prefabs/ghost.yaml", "components: {Model: {opacity: 0.5}}"},
                                MainScene("{name: Ghost, prefab: ghost}")});
    const auto model = [&] { return Of<Model>(game->Find("Ghost")); };
    const std::string faint = SaveToBytes(*game);
    model()->opacity = 1;
    const std::string solid = SaveToBytes(*game);
    const Value fields = Read(model().type(), &*model());
    EXPECT_EQ(fields.Find("opacity"), nullptr);
    EXPECT_EQ(fields.Find("emission"), nullptr);
    LoadFromBytes(*game, faint);
    EXPECT_EQ(model()->opacity, 0.5F);
    LoadFromBytes(*game, solid);
    EXPECT_EQ(model()->opacity, 1) << "and not the prefab's";
}

}  // namespace
}  // namespace tickwork::test
