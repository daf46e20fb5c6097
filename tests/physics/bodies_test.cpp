#include <limits>

#include "physics/rig.h"

namespace tickwork::test {
namespace {

using Bodies = RigTest;
using Joints = RigTest;
using Queries = RigTest;
using BadInput = RigTest;

constexpr float kNaN = std::numeric_limits<float>::quiet_NaN();

TEST_F(Bodies, EachShapeRestsAtItsOwnHeight) {
    StartOnFloor(R"(
- {name: Box, position: [0, 2, 0], scale: [1, 3, 1], components: {RigidBody: {size: [2, 0.5, 2]}}}
- {name: Ball, position: [5, 2, 0], scale: [2, 2, 2], components: {RigidBody: {shape: sphere, radius: 0.3}}}
- {name: Pill, position: [10, 2, 0], components: {RigidBody: {shape: capsule, radius: 0.4, height: 3}}}
- {name: Raised, position: [20, 2, 0], components: {RigidBody: {offset: [0, 0.5, 0]}}}
- name: Table
  position: [25, 2, 0]
  components:
    RigidBody:
      parts:
        - {size: [2, 0.2, 1]}
        - {size: [1, 0.2, 1], position: [-0.9, -0.6, 0], rotation: [0, 0, 90]}
        - {size: [0.2, 1, 1], position: [0.9, -0.6, 0]}
)");
    Run(120);
    EXPECT_TRUE(Near(At("Box"), {0, 0.75, 0}));
    EXPECT_TRUE(Near(At("Ball"), {5, 0.6, 0}));
    EXPECT_TRUE(Near(At("Pill"), {10, 1.5, 0}));
    EXPECT_TRUE(Near(At("Raised"), {20, 0, 0}));
    EXPECT_TRUE(Near(At("Table"), {25, 1.1, 0}));
}

TEST_F(Bodies, ForcesLastOneTickAndImpulsesActAtOnce) {
    Start(
        "- {name: A, position: [500, 0, 0], components: {RigidBody: {mass: 2, linear_damping: 0, angular_damping: 0}}}",
        kSpace);
    Get("A").AddForce({120, 0, 0});
    Run(5);
    EXPECT_TRUE(Near(Get("A").velocity, {1, 0, 0}, 1e-5F));
    Get("A").AddImpulse({-2, 0, 0});
    EXPECT_TRUE(Near(Get("A").velocity, {0, 0, 0}, 1e-5F));

    // A couple: 1 N m s on a cube whose moment of inertia is 1/3.
    Get("A").AddImpulseAt({0, 0, -1}, At("A") + vec3(0.5, 0, 0));
    Get("A").AddImpulseAt({0, 0, 1}, At("A") - vec3(0.5, 0, 0));
    Run();
    EXPECT_TRUE(Near(Get("A").velocity, {0, 0, 0}, 1e-5F));
    EXPECT_TRUE(Near(Get("A").angular_velocity, {0, glm::degrees(3.0F), 0}, 0.1F));
}

TEST_F(Bodies, ASleepingBodyFollowsItsFieldsHoweverTheyAreReached) {
    StartOnFloor("- {name: Box, position: [0, 0.5, 0], components: {RigidBody: {}}}");
    const auto settle = [&] {
        Run(120);
        EXPECT_FALSE(Get("Box").awake);
        return At("Box").y;
    };
    settle();
    Get("Box").size = vec3(0.5);
    EXPECT_NEAR(settle(), 0.25, 0.03);
    Of<RigidBody>(Find("Box")).Set("size", vec3(2));
    EXPECT_NEAR(settle(), 1, 0.03);
    Find("Box").set_scale(vec3(0.25));
    EXPECT_NEAR(settle(), 0.25, 0.03);
    for (const auto& [self, body] : world->View<RigidBody>()) {
        EXPECT_FALSE(physics().Raycast({50, 50, 50}, {0, 1, 0}, 1).found);  // Which looks at the fields too early.
        body.gravity_scale = -1;
    }
    Run(60);
    EXPECT_GT(At("Box").y, 4);
    Get("Box").motion = Motion::Static;
    const vec3 frozen = At("Box");
    Run(10);
    EXPECT_EQ(At("Box"), frozen);
}

TEST_F(Bodies, WhatRestsOnSomethingFallsWhenThatGoes) {
    const std::array<std::function<void(Entity)>, 4> removals{
        [](Entity floor) { floor.Destroy(); }, [](Entity floor) { floor.SetActive(false); },
        [](Entity floor) { floor.Teleport({500, 0, 0}); }, [](Entity floor) { Of<RigidBody>(floor).Remove(); }};
    for (const auto& remove : removals) {
        StartOnFloor("- {name: Box, position: [0, 0.5, 0], components: {RigidBody: {}}}");
        Run(60);
        ASSERT_FALSE(Get("Box").awake);
        remove(Find("Floor"));
        Run(30);
        EXPECT_LT(At("Box").y, -0.5);
    }
}

TEST_F(Bodies, AnInactiveBodyKeepsItsPoseAndVelocity) {
    Start("- {name: A, components: {RigidBody: {velocity: [6, 0, 0], linear_damping: 0}}}", kSpace);
    const Entity a = Find("A");
    Run(10);
    a.SetActive(false);
    Run(10);
    EXPECT_TRUE(physics().OverlapSphere(a.position(), 1).empty());
    a.SetActive(true);
    Run(10);
    EXPECT_TRUE(Near(a.position(), {2, 0, 0}, 1e-4F));
}

TEST_F(Bodies, ADynamicChildMovesByItselfAndOthersRideAlong) {
    Start(R"(
- name: Parent
  components: {RigidBody: {velocity: [6, 0, 0], linear_damping: 0}}
  children: [{name: Rider, position: [0, 5, 0], components: {RigidBody: {motion: kinematic}}}]
- {name: Free, position: [0, 0, 5], components: {RigidBody: {velocity: [0, 0, 6], linear_damping: 0}}}
- {name: Still, position: [0, 0, -5], components: {RigidBody: {awake: false}}}
)",
          kSpace);
    Run(10);
    Find("Free").SetParent(Find("Parent"));
    Find("Still").SetParent(Find("Free"));
    Run(50);
    EXPECT_TRUE(Near(At("Free"), {0, 0, 11}, 1e-3F));
    EXPECT_TRUE(Near(At("Still"), {0, 0, -5}, 1e-3F));
    EXPECT_EQ(physics().OverlapSphere({6, 5, 0}, 0.1F), std::vector{Find("Rider")});
}

TEST_F(Bodies, AKinematicBodyCarriesWhatLiesOnIt) {
    Start(R"(
- {name: Tray, components: {RigidBody: {motion: kinematic, size: [4, 1, 4], friction: 2}}}
- {name: Cup, position: [0, 1, 0], components: {RigidBody: {friction: 2}}}
)");
    Run(60);
    for (int i = 0; i < 60; ++i) {
        Find("Tray").Translate({1.0F / 60, 0, 0});
        Run();
    }
    Get("Tray").velocity = {1, 0, 0};
    Run(60);
    EXPECT_TRUE(Near(At("Tray"), {2, 0, 0}, 1e-4F));
    EXPECT_TRUE(Near(At("Cup"), {2, 1, 0}, 0.1F));
}

TEST_F(Bodies, LayersThatIgnoreEachOtherPassThrough) {
    StartOnFloor(R"(
- {name: Ghost, position: [0, 1, 0], components: {RigidBody: {layer: ghost}}}
- {name: Crate, position: [5, 1, 0], components: {RigidBody: {layer: cargo}}}
)",
                 "physics: {layers: [{name: ghost, ignores: [default]}, {name: cargo}]}");
    Run(60);
    EXPECT_LT(At("Ghost").y, -2);
    EXPECT_NEAR(At("Crate").y, 0.5, 0.03);
}

TEST_F(Bodies, OnlyAContinuousBodyIsStoppedByAThinWall) {
    Start(R"(
- {name: Wall, position: [10, 0, 0], components: {RigidBody: {motion: static, size: [0.1, 20, 20]}}}
- {name: Plain, position: [1, 0, 0], components: {RigidBody: {shape: sphere, radius: 0.1, velocity: [300, 0, 0]}}}
- name: Swept
  position: [1, 3, 0]
  components: {RigidBody: {shape: sphere, radius: 0.1, velocity: [300, 0, 0], continuous: true}, Ears: {}}
)",
          kSpace);
    EXPECT_TRUE(Contains(Run(10), "Swept hits Wall"));
    EXPECT_GT(At("Plain").x, 10);
    EXPECT_LT(At("Swept").x, 10);
}

TEST_F(Bodies, PosesAreInterpolatedButTeleportsAreNot) {
    Start(R"(
- name: A
  components: {RigidBody: {velocity: [60, 0, 0], linear_damping: 0}}
  children: [{name: Hat, position: [0, 1, 0]}]
)",
          kSpace);
    world->RunFrame(2.25 / 60);
    EXPECT_TRUE(Near(physics().InterpolatedTransform(Find("A")).position, {1.25, 0, 0}, 1e-4F));
    EXPECT_TRUE(Near(physics().InterpolatedTransform(Find("Hat")).position, {1.25, 1, 0}, 1e-4F));
    EXPECT_TRUE(Near(physics().InterpolatedTransform(Find("A"), 0.75F).position, {1.75, 0, 0}, 1e-4F));
    Find("A").Teleport({0, 9, 0});
    EXPECT_EQ(physics().InterpolatedTransform(Find("A")).position, vec3(0, 9, 0));
    Run();
    EXPECT_TRUE(Near(physics().InterpolatedTransform(Find("A")).position, {0.25, 9, 0}, 1e-4F));
}

TEST_F(Joints, EachKindHoldsAsItShould) {
    Start(R"(
- {name: Door, components: {RigidBody: {}, Joint: {kind: hinge, anchor: [1, 0, 0], max_limit: 90, motor_speed: 90, motor_force: 99}}}
- {name: Lift, position: [5, 0, 0], components: {RigidBody: {}, Joint: {kind: slider, min_limit: -2}}}
- {name: Lamp, position: [10, 0, 0], components: {RigidBody: {linear_damping: 4}, Joint: {kind: point, anchor: [0, 0, 1]}}}
- {name: Hook, position: [15, 0, 0], components: {RigidBody: {motion: static}}}
- {name: Bob, position: [15, -1, 0], components: {RigidBody: {mass: 10}, Joint: {kind: distance, other: Hook, max_limit: 3}}}
- {name: Shelf, position: [15, 0, 0.8], components: {RigidBody: {}, Joint: {other: Hook}}}
)");
    Run(30);
    EXPECT_NEAR(Get<Joint>("Door").position, 45, 2);
    Run(300);
    EXPECT_TRUE(Near(At("Door"), {1, 0, 1}));
    EXPECT_TRUE(Near(At("Lift"), {5, -2, 0}));
    EXPECT_TRUE(Near(At("Lamp"), {10, -1, 1}, 0.1F));
    EXPECT_TRUE(Near(At("Bob"), {15, -3, 0}));
    EXPECT_NEAR(Get<Joint>("Bob").force, 98.1, 1);
    EXPECT_TRUE(Near(At("Shelf"), {15, 0, 0.8}, 1e-3F)) << "joined bodies do not push each other apart";

    Get<Joint>("Door").motor_speed = -90;
    Run(30);
    EXPECT_NEAR(Get<Joint>("Door").position, 45, 2);
}

TEST_F(Joints, BreakOnceAndOutliveEitherEnd) {
    Start(R"(
- {name: Beam, components: {RigidBody: {motion: static}, Ears: {}}}
- {name: A, position: [0, -2, 0], components: {RigidBody: {}, Joint: {other: Beam, break_force: 20}, Ears: {}}}
- {name: B, position: [3, 0, 0], components: {RigidBody: {}, Joint: {other: Beam}}}
- {name: C, position: [6, 0, 0], components: {RigidBody: {}, Joint: {other: B}}}
)");
    EXPECT_EQ(Run(5), "");
    Get("A").mass = 3;
    EXPECT_EQ(Run(5), "Beam breaks A; A breaks Beam; ");
    Get<Joint>("A").break_force = 0;
    Get<Joint>("A").Attach(Find("Beam"));
    const vec3 mended = At("A");
    Find("C").Destroy();
    Run(60);
    EXPECT_TRUE(Near(At("A"), mended));
    Find("Beam").Destroy();
    EXPECT_EQ(Run(60), "A wakes; ");
    EXPECT_LT(At("B").y, -4);
}

constexpr std::string_view kRow = R"(
- {name: Far, position: [9, 0, 0], components: {RigidBody: {motion: static}}}
- {name: Twin, position: [9, 0, 0], components: {RigidBody: {motion: static}}}
- {name: Near, position: [3, 0, 0], components: {RigidBody: {layer: cargo}}}
- {name: Walker, position: [6, -1, 0], components: {Character: {}}}
- {name: Zone, position: [1, 0, 0], components: {Trigger: {}}}
)";
constexpr std::string_view kCargo = "physics: {layers: [{name: cargo}]}";

TEST_F(Queries, RaysFindTheNearestAndFilter) {
    Start(kRow, kCargo);
    const Hit hit = physics().Raycast({0, 0, 0}, {5, 0, 0}, 20);
    EXPECT_EQ(hit.entity, Find("Near"));
    EXPECT_NEAR(hit.distance, 2.5, 1e-5);
    EXPECT_TRUE(Near(hit.position, {2.5, 0, 0}, 1e-5F));
    EXPECT_EQ(hit.normal, vec3(-1, 0, 0));
    EXPECT_FALSE(physics().Raycast({0, 0, 0}, {1, 0, 0}, 2).found);
    EXPECT_EQ(physics().Raycast({0, 0, 0}, {1, 0, 0}, 20, {.ignore = Find("Near")}).entity, Find("Walker"));
    EXPECT_EQ(physics().Raycast({0, 0, 0}, {1, 0, 0}, 20, {.only_static = true}).entity, Find("Far"));
    EXPECT_EQ(physics().Raycast({20, 0, 0}, {-1, 0, 0}, 20, {.layers = {"cargo"}}).entity, Find("Near"));

    Find("Walker").Destroy();
    std::string names;
    for (const Hit& each : physics().RaycastAll({0, 0, 0}, {1, 0, 0}, 20)) names += each.entity.name() + ' ';
    EXPECT_EQ(names, "Near Far Twin ");
}

TEST_F(Queries, ShapesCastAndOverlap) {
    Start(kRow, kCargo);
    const Hit hit = physics().SphereCast({0, 0, 0}, 0.5F, {1, 0, 0}, 20);
    EXPECT_EQ(hit.entity, Find("Near"));
    EXPECT_NEAR(hit.distance, 2, 1e-3);
    EXPECT_TRUE(Near(hit.position, {2.5, 0, 0}));
    EXPECT_TRUE(Near(hit.normal, {-1, 0, 0}));
    const Collider plank{.size = {0.2, 0.2, 8}, .position = {6, 5, 0}, .rotation = FromEuler({0, 90, 0})};
    EXPECT_NEAR(physics().ShapeCast(plank, {0, -1, 0}, 9, {.only_static = true}).distance, 4.4, 1e-3);
    EXPECT_EQ(physics().OverlapSphere({6, 0, 0}, 9),
              (std::vector{Find("Far"), Find("Twin"), Find("Near"), Find("Walker")}));
    Find("Far").Teleport({0, 50, 0});
    EXPECT_EQ(physics().Overlap({.position = {0, 50, 0}}), std::vector{Find("Far")});
}

TEST_F(BadInput, IsALoadErrorWithItsPlace) {
    const std::initializer_list<std::pair<const char*, const char*>> cases{
        {"RigidBody: {size: [1, 0, 1]}", "out of range"},
        {"Trigger: {shape: sphere, radius: -1}", "out of range"},
        {"RigidBody: {parts: [{size: [1, -1, 1]}]}", "out of range"},
        {"RigidBody: {mass: .inf}", "out of range"},
        {"RigidBody: {shape: mesh, model: pyramid.obj}", "a dynamic body cannot be a triangle mesh"},
        {"RigidBody: {parts: [{}, {shape: mesh, model: pyramid.obj}]}", "part 2: a dynamic body cannot"},
        {"RigidBody: {shape: convex}", "needs a `model`"},
        {"RigidBody: {layer: defualt}", "did you mean 'default'"},
        {"Character: {radius: 1, height: 1}", "at least twice the radius"},
        {"Character: {}, RigidBody: {}", "cannot have both"},
        {"RigidBody: {}, second: {type: RigidBody}", "only one RigidBody"},
        {"Joint: {}", "needs a RigidBody"},
        {"RigidBody: {}, Joint: {kind: hinge, min_limit: 10}", "0 or less"}};
    for (const auto& [components, cause] : cases) {
        const std::string scene = fmt::format("- components: {{{}}}", components);
        const std::string error = ErrorOf([&] { return Load(scene); });
        EXPECT_TRUE(Contains(error, "scenes/main.yaml:2:"));
        EXPECT_TRUE(Contains(error, cause));
    }
    EXPECT_ERROR(Load("", "physics:\n  layers:\n  - name: a\n    ignores: [b]"),
                 "tickwork.yaml:4:14: error: unknown layer 'b'");
    EXPECT_ERROR(Load("", "physics: {layers: [{name: a}, {name: a}]}"), "listed twice");
}

TEST_F(BadInput, NeverReachesTheSolver) {
    StartOnFloor("- {name: Box, position: [0, 0.5, 0], components: {RigidBody: {}}}");
    Run();
    EXPECT_ERROR(Get("Box").AddForce({kNaN, 0, 0}), "a force must be finite");
    EXPECT_ERROR(physics().Raycast({0, 0, 0}, {0, 0, 0}, 1), "a direction needs a length");
    EXPECT_ERROR(physics().OverlapSphere({0, 0, 0}, kNaN), "a radius must be");
    EXPECT_ERROR(physics().set_gravity({0, kNaN, 0}), "gravity must be finite");
    Get("Box").friction = kNaN;
    Run(5);
    EXPECT_TRUE(Contains(std::exchange(errors, ""), "field 'friction'"));
    Get("Box").friction = 1;
    Get("Box").velocity.x = kNaN;
    Run(5);
    EXPECT_TRUE(Contains(std::exchange(errors, ""), "velocity of a body must be finite"));
    EXPECT_TRUE(Near(At("Box"), {0, 0.5, 0}));
}

TEST_F(BadInput, AFullTableNamesItsSetting) {
    std::string boxes;
    for (int i = 0; i < 40; ++i) boxes += fmt::format("- {{position: [{}, 0.5, 0], components: {{RigidBody: }}}}\n", i);
    StartOnFloor(boxes, "physics: {max_bodies: 8}");
    Run();
    EXPECT_TRUE(Contains(std::exchange(errors, ""), "raise physics.max_bodies"));
    StartOnFloor(boxes, "physics: {max_contacts: 16}");
    Run();
    EXPECT_TRUE(Contains(std::exchange(errors, ""), "raise physics.max_contacts"));
}

TEST_F(BadInput, EndlessRebuildingBetweenTwoTicksIsSafe) {
    for (const char* settings : {"physics: {max_bodies: 2}", "physics: {max_bodies: 600}"}) {
        StartOnFloor("- {name: Box, position: [0, 5, 0], components: {RigidBody: {}}}", settings);
        for (int i = 1; i < 3000; ++i) {
            const float height = static_cast<float>(i) / 1000;
            Get("Box").size.y = height;
            ASSERT_NEAR(physics().Raycast({0, 9, 0}, {0, -1, 0}, 9).distance, 4 - (height / 2), 1e-4);
        }
    }
}

TEST(Bounces, DependOnNeitherOrderNorWhatHoldsTheFloor) {
    // The highest that a ball from 2.5 m gets after its first second.
    const auto top = [](const std::string& ball, std::string_view floor_fields, bool ball_first, vec3 force) {
        const std::string floor = fmt::format(
            "- {{position: [0, -0.5, 0], components: {{RigidBody: {{size: [9, 1, 9], {}}}}}}}\n", floor_fields);
        const std::string line = fmt::format(
            "- {{name: Ball, position: [0, 2.5, 0], components: {{RigidBody: {{restitution: 1, linear_damping: 0, "
            "{}}}}}}}\n",
            ball);
        Rig rig;
        rig.Start(ball_first ? line + floor : floor + line);
        float highest = 0;
        for (int tick = 0; tick < 400; ++tick) {
            rig.Get("Ball").AddForce(force);
            rig.Run();
            if (tick > 60) highest = std::max(highest, rig.At("Ball").y);
        }
        return highest;
    };
    for (const char* ball :
         {"shape: sphere", "shape: sphere, continuous: true", "shape: sphere, radius: 0.03, continuous: true"}) {
        const float expected = top(ball, "motion: static", false, vec3(0));
        EXPECT_NEAR(expected, 2.45, 0.15) << ball;
        EXPECT_NEAR(top(ball, "motion: static", true, vec3(0)), expected, 0.01) << ball;
        EXPECT_NEAR(top(ball, "motion: kinematic", true, vec3(0)), expected, 0.01) << ball;
        EXPECT_NEAR(top(ball, "motion: kinematic", false, vec3(0)), expected, 0.01) << ball;
    }
    EXPECT_NEAR(top("shape: sphere, gravity_scale: 0", "motion: static", true, {0, -9.81F, 0}), 2.5, 0.02);
}

TEST(Damping, IsARate) {
    Rig rig;
    rig.Start("- {name: Ball, components: {RigidBody: {linear_damping: 1, velocity: [10, 0, 0]}}}", kSpace);
    rig.Run(60);
    EXPECT_NEAR(rig.Get("Ball").velocity.x, 3.68, 0.04);
}

}  // namespace
}  // namespace tickwork::test
