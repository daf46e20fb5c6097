#include <future>
#include <random>

#include "physics/rig.h"
#include "tickwork/state/state.h"

namespace tickwork::test {
namespace {

/// Folds the events that its entity hears into the world's state.
struct Tally {
    int sum = 0;

    void Add(int event) { sum = ((sum * 31) + event) % 1'000'003; }
    void OnContact(const Contact& contact) { Add(static_cast<int>(contact.other.id())); }
    void OnContactEnd(Entity /*other*/) { Add(2); }
    void OnTouch(Entity /*other*/) { Add(3); }
    void OnTouchEnd(Entity /*other*/, TouchEnd reason) { Add(4 + static_cast<int>(reason)); }
    void OnJointBreak(Entity /*other*/) { Add(7); }
    void OnPhysicsActive(bool awake) { Add(awake ? 8 : 9); }
};

Project Workshop(const TempFolder& folder) {
    folder.Write("tickwork.yaml", "physics: {max_bodies: 1024, max_contacts: 2048}");
    folder.Write("prefabs/crate.yaml", "components: {RigidBody: {linear_damping: 2, angular_damping: 2}, Tally: }");
    folder.Write("prefabs/wall.yaml", "components: {RigidBody: {motion: static, size: [2, 1, 1]}, Tally: }");
    folder.Write("prefabs/walker.yaml", "components: {Character: {wanted_velocity: [1, 0, 0]}, Tally: }");
    folder.Write("prefabs/zone.yaml", "components: {Trigger: {size: [4, 3, 4]}, Tally: }");
    std::string scene = fmt::format(R"(entities:
{}- name: Lift
  position: [-9, 0.25, 0]
  components: {{RigidBody: {{motion: kinematic, size: [4, 0.5, 4]}}}}
  children: [{{name: Rider, position: [0, 0.3, 0], components: {{Character: }}}}]
)",
                                    kFloor);
    for (int i = 0; i < 24; ++i)
        scene += fmt::format("- {{prefab: crate, position: [{}, {}.5, {}]}}\n", i % 4 * 2, i / 12, i / 4 % 3 * 2);
    folder.Write("scenes/main.yaml", scene);
    Registry types;
    AddPhysics(types);
    types.Component<Tally>("Tally").Field("sum", &Tally::sum);
    return LoadProject(folder.path(), types);
}

WorldOptions Checking() {
    return {.report = [](const Diagnostic& error) { ADD_FAILURE() << error.ToString(); }, .check_writes = true};
}

void Join(Entity entity, Entity other, int kind) {
    if (entity == other || !Of<RigidBody>(entity) || !Of<RigidBody>(other)) return;
    const Ref<Joint> joint = AddTo<Joint>(entity);
    joint->kind = static_cast<JointKind>(kind % 5);
    joint->break_force = kind < 5 ? 40 : 0;
    joint->Attach(other);
}

void ReverseMotor(const Ref<Joint>& joint) {
    if (joint->kind != JointKind::Hinge) return;
    joint->motor_force = 5;
    joint->motor_speed = joint->motor_speed > 0 ? -20 : 20;
}

void ForSomeJoints(const std::vector<Entity>& entities, std::mt19937& random, void (*change)(const Ref<Joint>&)) {
    for (const Entity entity : entities) {
        if (const Ref<Joint> joint = Of<Joint>(entity); joint && random() % 3 == 0) change(joint);
    }
}

/// Does one thing to the world, which `seed` and the world's state decide.
void Meddle(World& world, std::uint32_t seed) {
    std::mt19937 random(seed);
    const auto below = [&](std::size_t count) { return random() % count; };
    std::vector<Entity> things = world.Entities();
    std::erase_if(things, [](Entity entity) { return entity.prefab().empty(); });
    const Entity thing = things[below(things.size())];
    const Entity other = things[below(things.size())];
    const vec3 place{below(8), 0.6, below(6)};
    const Ref<RigidBody> body = Of<RigidBody>(thing);
    const std::size_t choice = below(24);
    if (choice < 4) world.Spawn(std::array{"crate", "wall", "walker", "zone"}[choice], {.position = place});
    if ((choice == 4 || choice == 5) && things.size() > 12) thing.Destroy();
    if (choice == 6) thing.SetActive(!thing.active());
    if (choice == 7) thing.Teleport(place);
    if (choice == 8) thing.set_position(place);
    if (choice == 9 && body) body->AddForceAt({0, 200, 0}, thing.position() + vec3(0.3F));
    if (choice == 10 && body) body->size *= 0.9F;
    if (choice == 11 && body) body->friction = static_cast<float>(below(10)) / 10;
    if (choice == 12 && body) body->motion = static_cast<Motion>(below(3));
    if (choice >= 13 && choice <= 15) Join(thing, other, static_cast<int>(below(10)));
    if (choice == 16 || choice == 17) world.Find("Lift").Translate({0.02, 0, 0});
    if (choice == 18) world.System<Physics>().set_gravity({0, -5.0F - static_cast<float>(below(9)), 0});
    if (choice == 19) ForSomeJoints(things, random, [](const Ref<Joint>& joint) { joint.Remove(); });
    if (choice == 20) ForSomeJoints(things, random, ReverseMotor);
}

/// A frame with no tick, one or two, and a change that is still pending when it returns. Every other 80 frames are
/// left in peace, for bodies to fall asleep.
void Advance(World& world, std::uint32_t seed) {
    seed = (seed * 7919) + static_cast<std::uint32_t>(world.frame());
    world.RunFrame(static_cast<double>(std::mt19937(~seed)() % 5) / 120);
    if (world.frame() / 80 % 2 == 0) Meddle(world, seed);
}

struct Hashes {
    std::uint64_t checksum = 0;
    std::uint64_t state = 0;
    bool operator==(const Hashes&) const = default;
};

Hashes HashesOf(const World& world) {
    const std::uint64_t hash = StateHash(world);  // First, so that the checksum has put nothing in order for it.
    return {Checksum(world), hash};
}

class Rewinding : public testing::TestWithParam<std::uint32_t> {
protected:
    static constexpr std::size_t kFrames = 260;

    void SetUp() override {
        for (World world(project, Checking()); straight.size() <= kFrames; Advance(world, GetParam()))
            straight.push_back(HashesOf(world));
    }

    /// Runs on for some frames, each of which must be the straight run's.
    testing::AssertionResult Follows(World& world, std::size_t frames) const {
        for (auto frame = static_cast<std::size_t>(world.frame());; ++frame, --frames) {
            const Hashes hashes = HashesOf(world);
            if (hashes != straight[frame]) {
                return testing::AssertionFailure()
                       << (hashes.state != straight[frame].state ? "the state" : "the checksum") << " differs at "
                       << frame;
            }
            if (frames == 0 || frame == kFrames) return testing::AssertionSuccess();
            Advance(world, GetParam());
        }
    }

    TempFolder folder;
    Project project = Workshop(folder);
    std::vector<Hashes> straight;  ///< By frame.
};

TEST_P(Rewinding, ToAnySnapshotFromAnyFutureGivesTheStraightRun) {
    std::mt19937 random(GetParam());
    std::array worlds{std::make_unique<World>(project, Checking()), std::make_unique<World>(project, Checking())};
    std::vector<WorldSnapshot> snapshots;
    for (World& world = *worlds[0]; std::cmp_less(world.frame(), kFrames);) {
        snapshots.push_back(world.Snapshot());
        ASSERT_TRUE(Follows(world, 1 + (random() % 12)));
    }
    for (int round = 0; round < 60; ++round) {
        World& world = *worlds[random() % 2];
        world.Restore(snapshots[random() % snapshots.size()]);
        ASSERT_TRUE(Follows(world, random() % 10)) << "round " << round;
        world.Snapshot(snapshots[random() % snapshots.size()]);
        // Another future gives the same slots and ids to other things.
        for (std::size_t detour = random() % 20; detour > 0; --detour) {
            Meddle(world, static_cast<std::uint32_t>(random()));
            if (detour % 2 == 0) world.RunFrame(1.0 / 60);
            if (detour % 7 == 0) static_cast<void>(world.Snapshot());
            if (detour % 5 == 0) static_cast<void>(Checksum(world));
        }
    }
}

TEST_P(Rewinding, ClonesGoOnAlikeOnOtherThreads) {
    World world(project, Checking());
    std::vector<std::future<testing::AssertionResult>> clones;
    while (std::cmp_less(world.frame(), kFrames)) {
        clones.push_back(std::async(std::launch::async, [this, snapshot = world.Snapshot()] {
            World clone(snapshot, Checking());
            return Follows(clone, 30);
        }));
        ASSERT_TRUE(Follows(world, 37));
    }
    for (auto& clone : clones) EXPECT_TRUE(clone.get());
}

TEST_P(Rewinding, ALoadedWorldHasTheSameChecksumsAndTakesEarlierSnapshots) {
    World world(project, Checking());
    World loaded(project, Checking());
    while (std::cmp_less(world.frame(), kFrames)) {
        const WorldSnapshot earlier = world.Snapshot();
        ASSERT_TRUE(Follows(world, 23));
        LoadFromBytes(loaded, SaveToBytes(world));
        ASSERT_TRUE(Follows(loaded, 5));
        loaded.Restore(earlier);
        ASSERT_TRUE(Follows(loaded, 5));
    }
}

INSTANTIATE_TEST_SUITE_P(Seeds, Rewinding, testing::Range(1U, 5U));

using Rewind = RigTest;

TEST_F(Rewind, ToBeforeTheFirstBodyAndOnAgain) {
    folder.Write("prefabs/crate.yaml", "components: {RigidBody: }");
    Start("- {name: Nothing}");
    const WorldSnapshot empty = world->Snapshot();
    const Hashes before = HashesOf(*world);
    const auto drop = [&] {
        world->Spawn("crate");
        world->Spawn("crate", {.position = vec3(0, 0.9, 0)});
        const Hashes spawned = HashesOf(*world);
        Run(3);
        return std::pair(spawned, HashesOf(*world));
    };
    const auto first = drop();
    physics().set_gravity({1, 0, 0});
    world->Restore(empty);
    EXPECT_TRUE(HashesOf(*world) == before);
    EXPECT_FALSE(physics().Raycast({0, 9, 0}, {0, -1, 0}, 99).found);
    EXPECT_TRUE(drop() == first);
}

TEST_F(Rewind, BringsBackABodyWhoseFieldsWereRefused) {
    StartOnFloor("- {name: Box, position: [0, 3, 0], components: {RigidBody: }}");
    Run();
    Get("Box").mass = -1;
    Run(2);
    const WorldSnapshot snapshot = world->Snapshot();
    Run(60);
    const vec3 landed = At("Box");
    Find("Box").Destroy();
    Run();
    world->Restore(snapshot);
    Run(60);
    EXPECT_EQ(At("Box"), landed);
    EXPECT_TRUE(Contains(std::exchange(errors, ""), "mass"));
}

TEST_F(Rewind, TheChecksumSeesWhatOnlyPhysicsHolds) {
    StartOnFloor("- {name: Box, position: [0, 0.5, 0], components: {RigidBody: }}");
    Run(5);
    const std::uint64_t before = Checksum(*world);
    physics().Load({}, {});  // The same fields, without the contact and the time that it has rested.
    EXPECT_NE(Checksum(*world), before);
}

/// Notes whether the last restore had any component of physics to look at.
struct Witness final : System {
    explicit Witness(World& /*world*/) {}
    void Restore(const SystemSnapshot* /*from*/, const Restoration& restoration) override {
        touched = restoration.Touched<RigidBody>() || restoration.Touched<Character>() ||
                  restoration.Touched<Joint>() || restoration.Touched<Trigger>();
    }

    bool touched = false;
};

TEST_F(Rewind, WhatRestsIsNotMarked) {
    folder.Write("scenes/main.yaml", fmt::format(R"(entities:
{}- {{name: Box, position: [0, 0.5, 0], components: {{RigidBody: , Joint: }}}}
- {{position: [5, 0, 0], components: {{Character: }}}}
- {{position: [5, 0, 0], components: {{Trigger: }}}}
)",
                                                 kFloor));
    Registry types;
    AddPhysics(types);
    types.System<Witness>("Witness", "witness");
    world.emplace(LoadProject(folder.path(), types), Checking());
    Run(90);
    const WorldSnapshot snapshot = world->Snapshot();
    Run(5);
    world->Restore(snapshot);
    EXPECT_FALSE(world->System<Witness>().touched);
    Find("Box").Translate({0, 1, 0});
    Run(5);
    world->Restore(snapshot);
    EXPECT_TRUE(world->System<Witness>().touched);
}

}  // namespace
}  // namespace tickwork::test
