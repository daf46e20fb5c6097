#include <set>

#include "physics/rig.h"

namespace tickwork::test {
namespace {

using Contacts = RigTest;

TEST_F(Contacts, BeginOnceOutlastSleepAndEndOnce) {
    Start(R"(
- {name: Box, position: [3, 1.75, 0], components: {RigidBody: {linear_damping: 0}, Ears: }}
- {name: Floor, position: [0, -0.5, 0], components: {RigidBody: {motion: static, size: [20, 1, 20]}, Ears: }}
)");
    EXPECT_EQ(Run(120), "Box hits Floor; Floor hits Box; Box sleeps; ");
    EXPECT_TRUE(Near(log.last_contact.normal, {0, -1, 0}));
    EXPECT_TRUE(Near(log.last_contact.position, {3, 0, 0}, 0.1F));
    EXPECT_NEAR(log.last_contact.speed, 4.95, 0.3);

    log.moves = 0;
    EXPECT_EQ(Run(10), "");
    EXPECT_EQ(log.moves, 0);
    Get("Box").Wake();
    EXPECT_EQ(Run(120), "Box wakes; Box sleeps; ");
    Find("Box").Teleport({0, 50, 0});
    log.moves = 0;
    EXPECT_EQ(Run(3), "Box parts Floor; Floor parts Box; Box wakes; ");
    EXPECT_EQ(log.moves, 3);
}

TEST_F(Contacts, AreOnePerPairHoweverManyPartsMeet) {
    StartOnFloor(R"(
- name: Bench
  position: [0, 0.5, 0]
  components: {RigidBody: {parts: [{position: [-1, 0, 0]}, {shape: sphere, position: [1, 0, 0]}]}, Ears: }
)");
    EXPECT_EQ(Run(10), "Bench hits Floor; ");
    Get("Bench").mass = 5;
    EXPECT_EQ(Run(10), "");
    Find("Floor").SetActive(false);
    EXPECT_EQ(Run(0), "Bench parts Floor; ");
}

class Touches : public RigTest {
protected:
    void SetUp() override {
        folder.Write("prefabs/ball.yaml", "components: {RigidBody: {shape: sphere, linear_damping: 0}, Ears: }");
        Start("- {name: Zone, components: {Trigger: {size: [4, 4, 4]}, Ears: }}", kSpace);
        zone = Find("Zone");
    }

    Entity Ball(const char* name, vec3 position) { return world->Spawn("ball", {.name = name, .position = position}); }
    Entity BallInside() {
        const Entity ball = Ball("A", vec3(0));
        EXPECT_EQ(Run(), "Zone touches A; A touches Zone; ");
        return ball;
    }

    Entity zone;
};

TEST_F(Touches, ComeInEntityOrderAndOutlastSleep) {
    const Entity a = Ball("A", {9, 0, 0});
    const Entity b = Ball("B", {1, 0, 0});
    a.Teleport({-1, 0, 0});
    EXPECT_EQ(Run(60), "Zone touches A; Zone touches B; A touches Zone; B touches Zone; A sleeps; B sleeps; ");
    EXPECT_EQ(Of<Trigger>(zone)->Contents(), (std::vector{a, b}));
    zone.Translate({3, 0, 0});
    EXPECT_EQ(Run(), "Zone left A; A left Zone; ");
    Of<Trigger>(zone)->layers = {"ghost"};
    EXPECT_EQ(Run(), "Zone left B; B left Zone; ");
}

TEST_F(Touches, EndWithTheirReason) {
    Entity ball = BallInside();
    ball.SetActive(false);
    EXPECT_EQ(Run(0), "Zone disabled A; A disabled Zone; ");
    ball.SetActive(true);
    EXPECT_EQ(Run(), "Zone touches A; A touches Zone; ");
    Of<Trigger>(zone).set_enabled(false);
    EXPECT_EQ(Run(0), "Zone disabled A; A disabled Zone; ");
    Of<Trigger>(zone).set_enabled(true);
    Run();
    ball.Destroy();
    EXPECT_EQ(Run(0), "");
    EXPECT_EQ(Run(), "Zone destroyed A; A destroyed Zone; ");

    ball = BallInside();
    world->DestroyAll();
    EXPECT_EQ(Run(), "");
}

TEST_F(Touches, ASweepIsCaughtAndATeleportIsNot) {
    const Entity ball = Ball("A", {-9, 0, 0});
    Run();
    ball.Teleport({9, 0, 0});
    EXPECT_EQ(Run(), "");
    const std::string both = "Zone touches A; A touches Zone; Zone left A; A left Zone; ";
    ball.set_position({-9, 0, 0});
    EXPECT_EQ(Run(), both);
    zone.set_position({-18, 0, 0});
    EXPECT_EQ(Run(), both);
    // They cross in the middle, and end far from each other's path.
    zone.set_position({0, 0, 0});
    ball.Teleport({-9, 0, -9});
    EXPECT_EQ(physics().OverlapSphere({-9, 0, -9}, 1), std::vector{ball});
    ball.set_position({-9, 0, 9});
    EXPECT_EQ(Run(), both);
}

TEST_F(Touches, ATumblingBoxEntersAndLeavesOnce) {
    for (int spin = 0; spin < 20; ++spin) {
        const Entity box = Ball("A", {-4, 0, 0});
        RigidBody& body = *Of<RigidBody>(box);
        body.shape = ColliderShape::Box;
        body.velocity = {6, 0, 0};
        body.angular_velocity = {0, 23 * spin, 0};
        EXPECT_EQ(Run(80), "Zone touches A; A touches Zone; Zone left A; A left Zone; ") << spin;
        box.Destroy();
    }
}

TEST_F(Touches, AreOnePerPairOfEntities) {
    const Component second = AddTo<Trigger>(zone, {{"offset", vec3(2, 0, 0)}});
    const Entity ball = BallInside();
    ball.set_position({2, 0, 0});
    EXPECT_EQ(Run(), "");
    Of<Trigger>(zone).set_enabled(false);
    EXPECT_EQ(Run(), "");
    second.Remove();
    EXPECT_EQ(Run(), "Zone disabled A; A disabled Zone; ");
}

TEST_F(Touches, ACoinThatGoesInItsHandlerIsPickedUpOnce) {
    Ball("A", {-1, 0, 0});
    Ball("B", {1, 0, 0});
    log.react = [&](std::string_view event, Entity self, Entity /*other*/) {
        if (self == zone && event == "touches") zone.SetActive(false);
    };
    EXPECT_EQ(Run(), "Zone touches A; A touches Zone; Zone disabled A; A disabled Zone; ");
    zone.SetActive(true);
    log.react = [&](std::string_view /*event*/, Entity /*self*/, Entity /*other*/) { zone.Destroy(); };
    EXPECT_EQ(Run(), "Zone touches A; A touches Zone; Zone destroyed A; A destroyed Zone; ");
}

/// Does random things to a world, also from its handlers, and keeps the books of what each entity was told.
class Storm : public Rig {
public:
    explicit Storm(std::uint64_t seed) {
        folder.Write("prefabs/0.yaml", "components: {RigidBody: {shape: sphere}, Ears: }");
        folder.Write("prefabs/1.yaml", "components: {RigidBody: {motion: kinematic, velocity: [3, 0, 0]}, Ears: }");
        folder.Write("prefabs/2.yaml", "components: {Character: {wanted_velocity: [0, 0, 2]}, Ears: }");
        folder.Write("prefabs/3.yaml", "components: {Trigger: {size: [4, 4, 4]}, Ears: }");
        folder.Write("prefabs/4.yaml", "components: {Trigger: {shape: sphere, radius: 2}, RigidBody: {}, Ears: }");
        StartOnFloor("", fmt::format("seed: {}", seed));
        log.react = [this](std::string_view event, Entity self, Entity other) { Hear(event, self, other); };
    }

    void Blow(int frames) {
        std::optional<std::pair<WorldSnapshot, Books>> kept;
        for (int frame = 0; frame < frames && !testing::Test::HasFailure(); ++frame) {
            Meddle();
            if (frame % 40 == 10) kept = {world->Snapshot(), open_};
            if (frame % 40 == 25) {
                world->Restore(kept->first);
                open_ = kept->second;
            }
            world->RunFrame(world->Random() / 20);
            ExpectBothSidesKnow();
        }
        calm_ = true;
        Run(2);
        ExpectTouchesAreContents();
        for (const Entity entity : world->Entities()) entity.SetActive(false);
        ExpectBothSidesKnow();
        EXPECT_TRUE(open_.empty());
    }

    int touches = 0;

private:
    using Books = std::set<std::tuple<bool, std::int64_t, std::int64_t>>;  // Is a touch, who was told, of whom.

    void Hear(std::string_view event, Entity self, Entity other) {
        if (other == Entity()) return;
        const std::tuple entry(event != "hits" && event != "parts", self.id(), other.id());
        if (event == "hits" || event == "touches") {
            EXPECT_TRUE(open_.insert(entry).second) << self.id() << ' ' << event << ' ' << other.id() << " twice";
        } else {
            EXPECT_EQ(open_.erase(entry), 1U) << self.id() << ' ' << event << ' ' << other.id() << " unasked";
        }
        touches += event == "touches" ? 1 : 0;
        if (!calm_ && world->Random() < 0.1) Meddle(world->Random() < 0.5 ? self : other);
    }

    vec3 Somewhere() { return vec3(world->RandomInt(-4, 4), world->RandomInt(1, 3), world->RandomInt(-4, 4)); }

    void Meddle() {
        const std::vector<Entity> all = world->Entities();
        if (all.size() < 15) world->Spawn(std::to_string(world->RandomInt(0, 4)), {.position = Somewhere()});
        Meddle(all[static_cast<std::size_t>(world->RandomInt(0, static_cast<int>(all.size()) - 1))]);
    }

    void Meddle(Entity entity) {
        if (!entity.alive() || entity.name() == "Floor") return;
        const Component first = entity.Components().front();
        switch (world->RandomInt(0, 6)) {
            case 0:
                return entity.Destroy();
            case 1:
                return entity.SetActive(!entity.active());
            case 2:
                return first.set_enabled(!first.enabled());
            case 3:
                return entity.set_position(Somewhere());
            case 4:
                return entity.SetParent(entity.parent() == Entity() ? Find("Floor") : Entity());
            case 5:
                return entity.set_scale(vec3(static_cast<float>(world->RandomInt(1, 2))));
            default:
                return entity.Teleport(Somewhere());
        }
    }

    /// Only a pair that was destroyed together goes untold.
    void ExpectBothSidesKnow() {
        std::erase_if(open_, [&](const auto& entry) {
            return !world->FindById(std::get<1>(entry)).alive() && !world->FindById(std::get<2>(entry)).alive();
        });
        for (const auto& [is_touch, self, other] : open_) {
            const Entity counterpart = world->FindById(other);
            ASSERT_TRUE(world->FindById(self).alive() && counterpart.alive()) << self << " never lost " << other;
            EXPECT_TRUE(counterpart.name() == "Floor" || open_.contains({is_touch, other, self}));
        }
    }

    void ExpectTouchesAreContents() {
        Books expected;
        for (const auto& [self, trigger] : world->View<Trigger>()) {
            for (const Entity inside : trigger.Contents())
                expected.insert({{true, self.entity().id(), inside.id()}, {true, inside.id(), self.entity().id()}});
        }
        Books told = open_;
        std::erase_if(told, [](const auto& entry) { return !std::get<0>(entry); });
        EXPECT_EQ(told, expected);
    }

    Books open_;
    bool calm_ = false;
};

TEST(Pairs, PairUpUnderRandomSpawnsTeleportsTogglesAndRestores) {
    int touches = 0;
    for (std::uint64_t seed = 0; seed < 40 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Storm storm(seed);
        storm.Blow(200);
        touches += storm.touches;
    }
    EXPECT_GT(touches, 5000);
}

}  // namespace
}  // namespace tickwork::test
