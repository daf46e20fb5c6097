// What is very small, very slow or very many, where Jolt's defaults would let a game down.

#include "physics/rig.h"

namespace tickwork::test {
namespace {

using Extremes = RigTest;

TEST_F(Extremes, APingPongBallRollsLikeAHeavyOne) {
    StartOnFloor(R"(
- {name: Light, position: [0, 0.02, 0], components: {RigidBody: {shape: sphere, radius: 0.02, mass: 0.0027, velocity: [0.4, 0, 0]}}}
- {name: Heavy, position: [0, 0.02, 1], components: {RigidBody: {shape: sphere, radius: 0.02, velocity: [0.4, 0, 0]}}})");
    Run(30);
    EXPECT_GT(At("Heavy").x, 0.13);
    EXPECT_NEAR(At("Light").x, At("Heavy").x, 0.005);
}

TEST_F(Extremes, ASlowMotorKeepsTurning) {
    Start("- {name: Hand, components: {RigidBody: , Joint: {kind: hinge, motor_speed: 2, motor_force: 1000}}}");
    Run(300);
    EXPECT_NEAR(Get<Joint>("Hand").position, 10, 0.2);
}

TEST_F(Extremes, ASlowlyTurningPlatformCarriesWhatIsOnIt) {
    Start(R"(
- {position: [0, -0.5, 0], components: {RigidBody: {motion: kinematic, size: [100, 1, 100], angular_velocity: [0, 1, 0]}}}
- {name: Box, position: [-20, 0.5, 0], components: {RigidBody: }})");
    Run(300);
    EXPECT_NEAR(At("Box").z, 20 * Sin(glm::radians(5.0)), 0.05);
}

TEST_F(Extremes, ASleepingBodyFollowsWhatItIsJoinedTo) {
    StartOnFloor(R"(
- {name: Hook, position: [0, 10, 5], components: {RigidBody: {motion: static}}}
- {name: Lamp, position: [0, 7, 5], components: {RigidBody: , Joint: {other: Hook}}}
- {name: Walker, components: {Character: }}
- {name: Hat, position: [0, 3, 0], components: {RigidBody: , Joint: {other: Walker}}})");
    Run(100);
    ASSERT_FALSE(Get("Lamp").awake || Get("Hat").awake);
    Find("Hook").Teleport({5, 10, 5});
    Get<Character>("Walker").wanted_velocity = {2, 0, 0};
    Run(90);
    EXPECT_TRUE(Near(At("Lamp"), {5, 7, 5}));
    EXPECT_TRUE(Near(At("Hat"), {3, 3, 0}, 0.2F));
}

TEST_F(Extremes, ABodyUnderAnIdleCharacterDoesNotFlicker) {
    StartOnFloor(R"(
- {position: [0, 1, 0], components: {Character: }}
- {name: Box, position: [0, 0.5, 0], components: {Ears: , RigidBody: {mass: 20}}})");
    EXPECT_FALSE(Contains(Run(120), "wakes"));
}

TEST_F(Extremes, ManyBodiesComeAndGoWithinOneTick) {
    std::string group = "- name: Group\n  children:\n";
    for (int i = 0; i < 200; ++i)
        group += fmt::format("  - {{position: [{}, 0, 0], components: {{RigidBody: {{motion: static}}}}}}\n", 2 * i);
    Start(group, "physics: {max_bodies: 256}");
    for (int i = 0; i < 12; ++i) {
        Find("Group").SetActive(false);
        Find("Group").SetActive(true);
        EXPECT_TRUE(physics().Raycast({0, 5, 0}, {0, -1, 0}, 10).found);
    }
}

TEST_F(Extremes, AJointThatCannotDoWhatItSaysIsAnError) {
    EXPECT_ERROR(Load("- components: {RigidBody: , Joint: {kind: hinge, max_limit: 270}}"), "within 180 degrees");
    Start("- {name: Nail}\n- {components: {RigidBody: , Joint: {other: Nail}}}");
    Run();
    EXPECT_TRUE(Contains(std::exchange(errors, ""), "Nail, has no RigidBody or Character"));
}

}  // namespace
}  // namespace tickwork::test
