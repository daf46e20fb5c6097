#include "tickwork/ai/bending.h"

#include "ai/fixture.h"
#include "support/data.h"
#include "support/rig.h"
#include "tickwork/ai/forces.h"

namespace tickwork::test {
namespace {

double DegreesBetween(vec3 a, vec3 b) { return glm::degrees(Atan2(glm::length(glm::cross(a, b)), glm::dot(a, b))); }

class Heads : public AiTest {
protected:
    /// A figure with a neck of entities, and a target 45 degrees to its left.
    Ref<HeadTracker> BeginFigure() {
        const Entity figure = Begin(R"(
- rotation: [0, 90, 0]
  components:
    HeadTracker: {bones: [{entity: ./Neck, share: 1}, {entity: ./Neck/Head, share: 2}], target: Ball, max_speed: 60}
  children: [{name: Neck, position: [0, 1, 0], children: [{name: Head, position: [0, 1, 0]}]}]
- {name: Ball, position: [5, 2, -5]})");
        return Of<HeadTracker>(figure);
    }

    [[nodiscard]] float YawOf(const char* name) const { return ToEuler(world->Find(name).local_rotation()).y; }
};

TEST_F(Heads, ShareTheTurnWithinTheLimits) {
    const Ref<HeadTracker> tracker = BeginFigure();
    Run(30);
    EXPECT_NEAR(tracker->angle(), 30, 0.01);
    ExpectRewinds(30, [&] { return world->Find("Head").rotation(); });
    EXPECT_NEAR(YawOf("Neck"), 15, 0.01);
    EXPECT_NEAR(YawOf("Head"), 30, 0.01);
    tracker->LookAt(vec3(-1, 2, -5));
    Run(60);
    EXPECT_NEAR(tracker->angle(), 70, 0.01);
}

TEST_F(Heads, StayLevelAndAtTheTargetsHeightAllTheWayRound) {
    const Ref<HeadTracker> tracker = BeginFigure();
    const Entity head = world->Find("Head");
    for (const float rise : {-3.0F, 0.0F, 4.0F}) {
        for (int degrees = 0; degrees < 360; degrees += 45) {
            const vec3 target = AngleAxis(static_cast<float>(degrees), {0, 1, 0}) * vec3(5, 2 + rise, 0);
            tracker->LookAt(target);
            for (int tick = 0; tick < 150; ++tick) {
                Run(1);
                ASSERT_NEAR((head.rotation() * vec3(1, 0, 0)).y, 0, 0.02) << rise << " m up at " << degrees;
            }
            EXPECT_NEAR(head.forward().y, glm::normalize(target - head.position()).y, 0.01);
            EXPECT_LT(tracker->angle(), 70.01);
        }
    }
}

TEST_F(Heads, EaseBackWhenTheTargetLeavesOrDies) {
    for (const bool dies : {false, true}) {
        const Ref<HeadTracker> tracker = BeginFigure();
        Run(60);
        EXPECT_TRUE(tracker->tracking());
        dies ? world->Find("Ball").Destroy() : world->Find("Ball").Translate({50, 0, 0});
        Run(45);
        EXPECT_FALSE(tracker->tracking());
        EXPECT_GT(tracker->angle(), 1);
        EXPECT_LT(tracker->angle(), 10);
        Run(120);
        EXPECT_EQ(world->Find("Head").local_rotation(), quat(1, 0, 0, 0));
    }
}

TEST_F(Heads, TurnOnTopOfWhatOthersSet) {
    const Ref<HeadTracker> tracker = BeginFigure();
    tracker->Setup({"Neck/Head"});
    world->Find("Head").set_local_rotation(FromEuler({0, 40, 0}));
    Run(60);
    EXPECT_NEAR(YawOf("Head"), 45, 0.01);
    EXPECT_NEAR(tracker->angle(), 5, 0.01);
    tracker.set_enabled(false);
    EXPECT_NEAR(YawOf("Head"), 40, 0.01);
}

TEST_F(Heads, TheWalkingFoxLooksAtItsTarget) {
    if (!std::filesystem::exists(DataFolder() / "Fox.glb")) GTEST_SKIP() << "there is no Fox.glb";
    folder.Write("models/Fox.glb", ReadFile(DataFolder() / "Fox.glb"));
    const Entity fox = Begin(R"(
- scale: [0.01, 0.01, 0.01]
  components: {Model: {file: Fox.glb}, Animator: {loop: true}, HeadTracker: {}})");
    const Ref<Model> model = Of<Model>(fox);
    const vec3 face = glm::conjugate(model->BoneRotation("b_Head_05")) * vec3(0, 0, 1);
    const vec3 target(1, 1, 2.5);
    Of<Animator>(fox)->Play("Walk");
    Of<HeadTracker>(fox)->Setup({"b_Spine02_03", "b_Neck_04", "b_Head_05"}, {1, 2, 2});
    Of<HeadTracker>(fox)->LookAt(target);
    Run(30);
    for (int frame = 0; frame < 100; ++frame) {
        fox.Translate({0, 0, 0.01});
        Run(1);
        EXPECT_LT(DegreesBetween(model->BoneRotation("b_Head_05") * face, target - model->BonePosition("b_Head_05")),
                  0.5);
    }
}

TEST_F(Heads, BadNecksAreRefused) {
    WriteRig(folder);
    const auto with = [](std::string_view bones) {
        return fmt::format("- components: {{Model: {{file: rig.gltf}}, HeadTracker: {{bones: [{}]}}}}", bones);
    };
    EXPECT_ERROR(Load(with("{bone: Nek}")), "did you mean 'Neck'?");
    EXPECT_ERROR(Load(with("{bone: Head}, {bone: Neck}")), "from the shoulders to the head");
    EXPECT_ERROR(Load(with("{bone: Head, share: 0}")), "a share above 0");
    EXPECT_ERROR(Load("- components: {HeadTracker: {bones: [{bone: Head}]}}"), "needs a Model");
    const Ref<HeadTracker> tracker = Of<HeadTracker>(Begin(with("{bone: Head}")));
    EXPECT_ERROR(tracker->Setup({"Neck", "Head"}, {1}), "2 names but 1 shares");
    EXPECT_ERROR(tracker->Setup({"Tail"}), "no bone 'Tail'");
    EXPECT_EQ(tracker->bones.size(), 1);
}

class ForceFields : public AiTest {
protected:
    [[nodiscard]] vec3 At(vec3 point) const { return world->System<Forces>().Sample(point); }
};

TEST_F(ForceFields, FallOffAndAddUp) {
    const Entity first = Begin(R"(
- components: {ForceEmitter: {radius: 4, strength: 8, falloff: 2}}
- {position: [2, 0, 30], components: {ForceEmitter: {radius: 40, strength: -4, falloff: 0}}})");
    Run(1);
    EXPECT_TRUE(Near(At({2, 0, 0}), {2, 0, 4}));
    first.Translate({-3, 0, 0});
    EXPECT_TRUE(Near(At({2, 0, 0}), {0, 0, 4}));
    first.SetActive(false);
    EXPECT_TRUE(Near(At({-2, 0, 0}), glm::normalize(vec3(4, 0, 30)) * 4.0F));
}

TEST_F(ForceFields, FadeAndPulse) {
    const Ref<ForceEmitter> emitter =
        Of<ForceEmitter>(Begin("- components: {ForceEmitter: {strength: 4, fade_in: 1}}"));
    Run(15);
    EXPECT_NEAR(emitter->current_strength(), 1, 1e-4);
    ExpectRewinds(60, [&] { return At({1, 0, 0}); });
    emitter->pulse_frequency = 2;
    emitter->pulse_depth = 0.25;
    Run(15);
    EXPECT_NEAR(emitter->current_strength(), 3, 1e-4);
    emitter->FadeOut(0.5);
    Run(15);
    EXPECT_NEAR(emitter->current_strength(), 2, 1e-4);
    Run(16);
    EXPECT_EQ(At({1, 0, 0}), vec3(0));
}

TEST_F(ForceFields, FollowTheSpeedOfABodyOrCharacter) {
    const Entity ball = Begin(R"(
- components:
    RigidBody: {shape: sphere, gravity_scale: 0, linear_damping: 0, velocity: [1, 0, 0]}
    ForceEmitter: {strength: 8, max_force_speed: 4}
- position: [0, 0, 9]
  components: {Character: {gravity_scale: 0, wanted_velocity: [6, 0, 0]}}
  children: [{name: Legs, components: {ForceEmitter: {strength: 8, max_force_speed: 4}}}])");
    Run(2);
    EXPECT_NEAR(Of<ForceEmitter>(ball)->current_strength(), 2, 1e-3);
    EXPECT_NEAR(Of<ForceEmitter>(world->Find("Legs"))->current_strength(), 8, 1e-3);
}

TEST_F(ForceFields, GrassLeansAwayAndSpringsBack) {
    const Entity wind = Begin(R"(
- components: {ForceEmitter: {radius: 2}}
- {name: Grass, position: [1, 0, 0], rotation: [0, 33, 0], components: {Sway: {bend: 60}}})");
    const Entity grass = world->Find("Grass");
    const quat upright = grass.rotation();
    const auto top = [&] { return grass.rotation() * vec3(0, 1, 0); };
    Run(5);
    ExpectRewinds(5, top);
    Run(240);
    EXPECT_TRUE(Near(top(), {0.5, 0.866, 0}, 1e-3F));
    wind.Destroy();
    Run(16);
    EXPECT_LT(top().x, 0);
    Run(300);
    EXPECT_EQ(grass.rotation(), upright);
}

}  // namespace
}  // namespace tickwork::test
