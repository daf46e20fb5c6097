#include "physics/for_modules.h"
#include "physics/rig.h"

namespace tickwork::test {
namespace {

class Characters : public RigTest {
protected:
    /// With a character called Ada at the origin.
    void StartWith(std::string_view entities, std::string_view fields = "") {
        StartOnFloor(fmt::format("- {{name: Ada, components: {{Character: {{{}}}, Ears: }}}}\n{}", fields, entities));
    }
    [[nodiscard]] Character& ada() const { return Get<Character>("Ada"); }
};

TEST_F(Characters, StandOnTheirFeetWalkAndJump) {
    StartWith("");
    Find("Ada").Teleport({0, 2, 0});
    Run(5);
    EXPECT_FALSE(ada().on_ground);
    EXPECT_EQ(Run(60), "Ada hits Floor; ");
    EXPECT_TRUE(Near(At("Ada"), {0, 0, 0}, 0.002F));
    EXPECT_EQ(ada().ground, Find("Floor"));

    ada().wanted_velocity = {3, 9, 0};
    EXPECT_EQ(Run(60), "");
    EXPECT_TRUE(Near(At("Ada"), {3, 0, 0}, 0.002F));
    EXPECT_TRUE(Near(ada().velocity, {3, 0, 0}, 0.002F));

    ada().Jump(4.905F);
    EXPECT_EQ(Run(30), "Ada parts Floor; ");
    EXPECT_NEAR(At("Ada").y, 1.23, 0.06);
    EXPECT_EQ(Run(35), "Ada hits Floor; ");
    EXPECT_TRUE(ada().on_ground);
}

TEST_F(Characters, ClimbStepsButNotWalls) {
    StartWith(R"(
- {name: Step, position: [3, 0, 0], components: {RigidBody: {motion: static, size: [4, 0.6, 4]}}}
- {name: Wall, position: [5, 0, 0], components: {RigidBody: {motion: static, size: [2, 2, 4]}}}
)",
              "wanted_velocity: [2, 0, 0]");
    EXPECT_TRUE(Contains(Run(180), "Ada hits Wall"));
    EXPECT_TRUE(Near(At("Ada"), {3.68, 0.3, 0}));
    EXPECT_TRUE(Near(ada().velocity, {0, 0, 0}));
    EXPECT_TRUE(Near(log.last_contact.normal, {-1, 0, 0}));
}

TEST_F(Characters, RestOnGentleSlopesAndSlideOffSteepOnes) {
    const auto ramp = [](int degrees) {
        return fmt::format(
            "- {{position: [4, 0, 0], rotation: [0, 0, {}], components: {{RigidBody: {{motion: static, "
            "size: [20, 0.1, 4]}}}}}}",
            degrees);
    };
    StartWith(ramp(30), "wanted_velocity: [3, 0, 0]");
    Run(180);
    EXPECT_GT(At("Ada").y, 1.5);
    EXPECT_TRUE(Near(ada().ground_normal, {-0.5, 0.866, 0}));
    ada().wanted_velocity = vec3(0);
    Run(2);
    const vec3 stopped = At("Ada");
    Run(120);
    EXPECT_TRUE(Near(At("Ada"), stopped, 0.002F));
    ada().wanted_velocity = {-3, 0, 0};
    for (int i = 0; i < 120; ++i) {
        Run();
        ASSERT_TRUE(ada().on_ground) << "on the way down, in tick " << i;
    }

    StartWith(ramp(60), "wanted_velocity: [3, 0, 0]");
    Run(180);
    EXPECT_LT(At("Ada").y, 0.45);
    ada().wanted_velocity = vec3(0);
    Find("Ada").Teleport({6, 5, 0});
    Run(180);
    EXPECT_LT(At("Ada").y, 0.05);
}

TEST_F(Characters, RideMovingPlatforms) {
    StartWith("- {name: Lift, position: [0, 9.5, 0], components: {RigidBody: {motion: kinematic, size: [3, 1, 3]}}}");
    Find("Ada").Teleport({0, 10, 0});
    Run(5);
    for (const vec3 velocity : {vec3(2, 0, 0), vec3(0, 2, 1), vec3(0, -2, 0), vec3(0)}) {
        Get("Lift").velocity = velocity;
        Run(60);
        EXPECT_TRUE(Near(At("Ada"), At("Lift") + vec3(0, 0.5, 0), 0.06F));
        EXPECT_TRUE(ada().on_ground);
    }
}

TEST_F(Characters, PushLightBodiesAndAreStoppedByHeavyOnesAndEachOther) {
    StartWith("- {name: Crate, position: [2, 0.5, 0], components: {RigidBody: {mass: 20}}}",
              "wanted_velocity: [2, 0, 0]");
    Run(180);
    EXPECT_GT(At("Crate").x, 4);
    StartWith("- {name: Safe, position: [2, 0.5, 0], components: {RigidBody: {mass: 2000}}}",
              "wanted_velocity: [2, 0, 0]");
    Run(180);
    EXPECT_LT(At("Ada").x, 1.3);
    StartWith("- {name: Bo, position: [2, 0, 0], components: {Character: }}", "wanted_velocity: [2, 0, 0]");
    EXPECT_TRUE(Contains(Run(60), "Ada hits Bo"));
    EXPECT_GT(glm::distance(At("Ada"), At("Bo")), 0.59);
}

TEST_F(Characters, AreSeenByTriggersAndCanCrouchAndFly) {
    StartWith("- {name: Beam, position: [2, 1.5, 0], components: {Trigger: {size: [0.1, 0.1, 4]}}}");
    Run();
    ada().wanted_velocity = {4, 0, 0};
    EXPECT_EQ(Run(60), "Ada touches Beam; Ada left Beam; ");
    ada().height = 1;
    ada().wanted_velocity = {-4, 0, 0};
    EXPECT_EQ(Run(60), "");
    ada().gravity_scale = 0;
    ada().wanted_velocity = {0, 2, 0};
    Run(60);
    EXPECT_TRUE(Near(At("Ada"), {0, 2, 0}));
}

TEST_F(Characters, CanBeRewoundAndSteppedAlone) {
    StartWith("- {name: Ball, position: [0, 9, 9], components: {RigidBody: }}", "wanted_velocity: [2, 0, 0]");
    ada().Jump(3);
    Run(10);
    const Character fields = ada();
    const vec3 from = At("Ada");
    Run(40);
    const vec3 to = At("Ada");
    const vec3 ball = At("Ball");
    ada() = fields;
    Find("Ada").set_position(from);
    for (int i = 0; i < 40; ++i) physics::StepCharacterAlone(Find("Ada"));
    EXPECT_EQ(At("Ada"), to);
    EXPECT_EQ(At("Ball"), ball);
}

TEST_F(Characters, ClimbExactlyTheirStepHeight) {
    for (const float radius : {0.3F, 0.6F}) {
        for (const float step_height : {0.05F, 0.25F, 0.4F}) {
            for (const vec3 velocity : {vec3(1, 0, 0), vec3(8, 0, 0), vec3(2, 0, 2)}) {
                for (const float excess : {-0.02F, 0.0F, 0.03F, 0.1F}) {
                    const float ledge = step_height + excess;
                    StartWith(fmt::format("- {{position: [21, 0, 0], components: {{RigidBody: {{motion: static, size: "
                                          "[40, {}, 40]}}}}}}",
                                          2 * ledge),
                              fmt::format("radius: {}, step_height: {}", radius, step_height));
                    ada().wanted_velocity = velocity;
                    Run(120);
                    EXPECT_NEAR(At("Ada").y, excess > 0 ? 0 : ledge, 0.01)
                        << "radius " << radius << ", step " << step_height << ", ledge " << ledge << ", speed "
                        << velocity.x;
                }
            }
        }
    }
}

TEST_F(Characters, NeedNoStepHeightForARampAndItsCrest) {
    StartWith(R"(
- {position: [4.25, 0.567, 0], rotation: [0, 0, 30], components: {RigidBody: {motion: static, size: [4, 1, 4]}}}
- {position: [15.732, 1, 0], components: {RigidBody: {motion: static, size: [20, 2, 4]}}}
)",
              "step_height: 0, wanted_velocity: [6, 0, 0]");
    Run(120);
    EXPECT_NEAR(At("Ada").y, 2, 0.01);
    EXPECT_GT(At("Ada").x, 9);
}

TEST_F(Characters, GetFreeWhenTheyStartWedged) {
    const auto slab = [](float x, int degrees) {
        return fmt::format(
            "- {{position: [{}, 10, 0], rotation: [0, 0, {}], components: {{RigidBody: {{motion: static, size: [6, "
            "0.2, 40]}}}}}}\n",
            x, degrees);
    };
    for (const std::string& other : {slab(-0.1F, -60), slab(-0.1F, -80), slab(-0.3F, 90)}) {
        StartWith(slab(0.1F, 60) + other, "wanted_velocity: [0, 0, 2]");
        Find("Ada").Teleport({0, 10, 0});
        Run(120);
        EXPECT_GT(At("Ada").z, 3.5) << other;
        EXPECT_GT(At("Ada").y, 10) << other;
    }
}

}  // namespace
}  // namespace tickwork::test
