#include "physics/rig.h"

namespace tickwork::test {
namespace {

/// Piles, chains that break, platforms, and characters on the seams of a tiled floor, with things coming and going.
class Yard : public Rig {
public:
    explicit Yard(int threads) {
        folder.Write("prefabs/crate.yaml", "components: {RigidBody: {restitution: 0.2}, Ears: }");
        folder.Write(
            "prefabs/shot.yaml",
            "components: {RigidBody: {shape: sphere, radius: 0.2, continuous: true, velocity: [80, -9, 0]}, Ears: }");
        std::string scene = R"(
- {name: Zone, position: [0, 1, 0], components: {Trigger: {size: [5, 2, 5]}, Ears: }}
- {name: Sweeper, position: [8, 0.5, 8], components: {RigidBody: {motion: kinematic, size: [6, 1, 1], angular_velocity: [0, 40, 0]}}}
- {name: Mill, position: [-8, 2, 8], components: {RigidBody: {size: [3, 1, 1]}, Joint: {kind: hinge, motor_speed: 50, motor_force: 9}}}
- {name: Link0, position: [-8, 7, 0], components: {RigidBody: {motion: static}}}
)";
        for (int i = 0; i < 36; ++i) {
            scene += fmt::format(
                "- {{position: [{}, -0.5, {}], components: {{RigidBody: {{motion: static, size: [6, 1, 6]}}}}}}\n",
                (i % 6 * 6) - 15, (i / 6 * 6) - 15);
        }
        for (int i = 0; i < 150; ++i)
            scene += fmt::format("- {{prefab: crate, position: [{}, {}.5, {}]}}\n", i % 5, i / 25, i / 5 % 5);
        for (int i = 1; i < 6; ++i) {
            scene += fmt::format(
                "- {{name: Link{0}, prefab: crate, position: [-8, 7, -{0}.2], components: {{Joint: "
                "{{kind: point, other: Link{1}, anchor: [0, 0, 0.5], break_force: {2}}}}}}}\n",
                i, i - 1, 60 + (i * 10));
            scene += fmt::format(
                "- {{position: [{}, 1, -12], components: {{Character: {{wanted_velocity: [0, 0, 3]}}, Ears: }}}}\n",
                (i * 3) - 9);
        }
        Start(scene, "", threads);
    }

    /// Runs frames, some with no tick and some with several, and returns all that came of each.
    std::vector<std::string> Play(int frames) {
        std::vector<std::string> outcomes;
        for (int i = 0; i < frames; ++i) {
            const std::vector<Entity> crates = world->FindAll("crate");
            const Entity crate = crates[static_cast<std::size_t>(world->RandomInt(0, 99))];
            const bool lull = world->frame() / 60 == 1;
            const int choice = lull ? -1 : world->RandomInt(0, 12);
            if (choice == 0) crate.Destroy();
            if (choice == 1) world->Spawn("shot", {.position = vec3(-12, 3, world->RandomInt(0, 4))});
            if (choice == 2) crate.SetActive(!crate.active());
            if (choice == 3) Of<RigidBody>(crate)->AddForceAt({0, 90, 0}, crate.position() + vec3(0.3F));
            if (choice == 4) Of<RigidBody>(crate)->size *= 0.9F;
            if (choice == 5) crate.Teleport({9, 3, world->RandomInt(-9, 9)});
            if (choice == 6) Get<Joint>("Mill").motor_speed *= -1;
            if (before_frame) before_frame();
            world->RunFrame(world->Random() / 25);
            outcomes.push_back(Outcome());
        }
        return outcomes;
    }

    std::function<void()> before_frame;

private:
    std::string Outcome() {
        std::string text = std::exchange(log.text, "");
        for (const Entity entity : world->Entities()) {
            const Transform pose = physics().InterpolatedTransform(entity);
            text += fmt::format("{:a} {:a} {:a}\n", pose.position.x, pose.position.y, pose.rotation.x);
        }
        return text + physics().Save({})["simulation"]["checksum"].ToString();
    }
};

void ExpectSame(const std::vector<std::string>& a, const std::vector<std::string>& b) {
    ASSERT_EQ(a.size(), b.size());
    EXPECT_EQ(std::ranges::mismatch(a, b).in1 - a.begin(), std::ssize(a)) << "the first frame that differs";
}

TEST(State, IsTheSameAtAnyThreadCountAndAfterARestoreBeforeEveryFrame) {
    const std::vector<std::string> plain = Yard(1).Play(200);
    for (const char* event : {"breaks", "sleeps", "wakes", "touches", "parts"})
        EXPECT_TRUE(std::ranges::any_of(plain, [&](const std::string& text) { return Contains(text, event); }))
            << event;
    ExpectSame(plain, Yard(4).Play(200));

    Yard restless(2);
    restless.before_frame = [&] {
        const Value saved = restless.physics().Save({});
        restless.world->Restore(restless.world->Snapshot());
        EXPECT_TRUE(restless.physics().Save({}) == saved);
    };
    ExpectSame(plain, restless.Play(200));
}

TEST(State, RewindsAcrossSpawnsAndBreaks) {
    Yard yard(1);
    yard.Play(10);
    const WorldSnapshot snapshot = yard.world->Snapshot();
    const std::vector<std::string> first = yard.Play(80);
    yard.world->Restore(snapshot);
    ExpectSame(first, yard.Play(80));
}

class Loading : public RigTest {
protected:
    void SetUp() override {
        StartOnFloor(R"(
- {name: Zone, components: {Trigger: {size: [4, 4, 4]}}}
- {name: Box, position: [0, 0.5, 0], components: {RigidBody: {}, Ears: }}
- {name: Dart, position: [0, 9, 0], components: {RigidBody: {velocity: [6, 0, 0], gravity_scale: 0, linear_damping: 0}}}
)");
        EXPECT_EQ(Run(60), "Box hits Floor; Box touches Zone; Box sleeps; ");
        saved = physics().Save({});
    }

    Value& Part(std::string_view key) { return *saved.Find("simulation")->Find(key); }

    Value saved;
};

TEST_F(Loading, AfterAJoltUpgradeGoesOnFromTheFields) {
    Part("jolt") = 1;
    physics().Load(saved, {});
    EXPECT_EQ(Run(60), "Box wakes; Box sleeps; ");
    EXPECT_TRUE(Near(At("Dart"), {12, 9, 0}, 1e-3F));
}

TEST_F(Loading, WithoutStateFindsEveryBody) {
    physics().Load({}, {});
    Run(60);
    EXPECT_TRUE(Near(At("Dart"), {12, 9, 0}, 1e-3F));
    EXPECT_EQ(Get<Trigger>("Zone").Contents(), std::vector{Find("Box")});
}

TEST_F(Loading, FollowsChangedFieldsAndDroppedComponents) {
    Get("Floor").size.y = 0.2F;
    Of<Trigger>(Find("Zone")).Remove();
    physics().Load(saved, {});
    EXPECT_TRUE(Contains(Run(90), "Box disabled Zone"));
    EXPECT_TRUE(Near(At("Box"), {0, 0.1, 0}));
}

TEST_F(Loading, RefusesDamage) {
    Part("bytes").As<Value::Bytes>().pop_back();
    EXPECT_ERROR(physics().Load(saved, {}), "the saved physics is damaged");
}

}  // namespace
}  // namespace tickwork::test
