#include "tickwork/physics/physics.h"

#include "bare_jolt.h"
#include "base/fail.h"
#include "rows.h"
#include "scenery.h"

namespace tickwork::bench {
namespace {

struct Drifter {
    vec3 velocity{1, 0, 0};
    void OnUpdate(Self self, float dt) const { self.transform().position += velocity * dt; }
};

std::shared_ptr<World> WorldOnFloor(int threads) {
    Registry types;
    AddPhysics(types);
    types.Component<Drifter>("Drifter").Field("velocity", &Drifter::velocity);
    const std::string floor = fmt::format(
        "entities: [{{position: [0, -0.5, 0], components: {{RigidBody: {{motion: static, size: [{0}, 1, {0}]}}}}}}]",
        kFloorSize);
    return std::make_shared<World>(ProjectOf(types, {{"scenes/main.yaml", floor},
                                                     {"prefabs/box.yaml", "components: {RigidBody: }"},
                                                     {"prefabs/drifter.yaml", "components: {Drifter: }"},
                                                     {"prefabs/walker.yaml", "components: {Character: }"}}),
                                   WorldOptions{.threads = threads});
}

Step WarmedUp(const Step& step) {
    for (int i = 0; i < (Quick() ? 2 : 30); ++i) step();
    return step;
}

Step Ticks(const std::shared_ptr<World>& world) {
    return [world] { world->RunFrame(FrameLength(0, 60)); };
}

/// A pyramid of boxes, each lying across four below it.
std::vector<vec3> Pile(int count) {
    std::vector<vec3> positions;
    for (int layer = 0; std::ssize(positions) < count; ++layer) {
        for (int i = 0; i < (29 - layer) * (25 - layer) && std::ssize(positions) < count; ++i) {
            const vec3 cell(i % (29 - layer), layer, i / (29 - layer));
            positions.push_back(cell * vec3(1.1, 1, 1.1) + vec3(0.55, 0, 0.55) * cell.y + vec3(0, 0.5, 0));
        }
    }
    return positions;
}

Step AwakePile(int count, int threads) {
    const auto world = WorldOnFloor(threads);
    for (const vec3 position : Pile(count))
        world->Spawn("box", SpawnOptions{.position = position}.Set("RigidBody.always_active", true));
    return WarmedUp(Ticks(world));
}

/// With one body apart that stays awake, so that the tick takes no short cut.
Step SleepingPile(int count) {
    const auto world = WorldOnFloor(1);
    std::vector<Entity> boxes;
    for (const vec3 position : Pile(count)) boxes.push_back(world->Spawn("box", {.position = position}));
    world->Spawn("box", SpawnOptions{.position = vec3(-9, 0.5, -9)}.Set("RigidBody.always_active", true));
    const Step tick = WarmedUp(Ticks(world));
    for (const Entity box : boxes) Of<RigidBody>(box)->Sleep();
    WarmedUp(tick);
    if (std::ranges::any_of(boxes, [](Entity box) { return Of<RigidBody>(box)->awake; })) Fail("the pile has woken");
    return tick;
}

std::vector<vec3> Ranks(int count) {
    std::vector<vec3> positions;
    positions.reserve(static_cast<std::size_t>(count));
    for (int i = 0; i < count; ++i) positions.emplace_back(i % 25 * 3, 0, i / 25 * 3);
    return positions;
}

Step Walkers(int count) {
    const auto world = WorldOnFloor(1);
    for (const vec3 position : Ranks(count)) world->Spawn("walker", {.position = position});
    return WarmedUp([world] {
        for (const auto& [self, character] : world->View<Character>())
            character.wanted_velocity = PaceAt(world->tick());
        world->RunFrame(FrameLength(0, 60));
    });
}

/// 1,000 moving entities, 200 awake bodies that lie on the floor and on each other, and 5,000 static ones.
std::shared_ptr<World> Skirmish() {
    auto world = WorldOnFloor(1);
    for (int i = 0; i < 5000; ++i)
        world->Spawn("box", SpawnOptions{.position = vec3(i % 100 * 2, 0.5, -2 - (i / 100 * 2))}.Set("RigidBody.motion",
                                                                                                     "static"));
    for (int i = 0; i < 200; ++i)
        world->Spawn("box", SpawnOptions{.position = vec3(i % 10 * 2, i < 100 ? 0.5 : 1.5, 1 + (i / 10 % 10 * 2))}.Set(
                                "RigidBody.always_active", true));
    for (int i = 0; i < 1000; ++i) world->Spawn("drifter");
    WarmedUp(Ticks(world));
    return world;
}

constexpr std::size_t kRollbackFrames = 8;

Step PlainFrames() {
    return [frame = Ticks(Skirmish())] {
        for (std::size_t i = 0; i < kRollbackFrames; ++i) frame();
    };
}

Step Rollbacks() {
    const auto world = Skirmish();
    const auto window = std::make_shared<std::array<WorldSnapshot, kRollbackFrames>>();
    return WarmedUp([world, window, start = world->Snapshot(), frame = Ticks(world)] {
        world->Restore(start);
        for (WorldSnapshot& snapshot : *window) {
            frame();
            world->Snapshot(snapshot);
        }
    });
}

}  // namespace

void AddPhysicsRows() {
    constexpr int kBodies = 5000;
    constexpr int kWalkers = 500;
    for (const int threads : {1, 2}) {
        Compare(fmt::format("5,000 awake bodies at {} thread{} / bare Jolt", threads, threads == 1 ? "" : "s"),
                AtMost(1.15), {[=] { return AwakePile(kBodies, threads); }},
                {[=] { return WarmedUp(BareJoltPile(Pile(kBodies), threads)); }});
    }
    Compare("5,000 sleeping bodies / 50", AtMost(1.15), {[] { return SleepingPile(kBodies); }},
            {[] { return SleepingPile(50); }});
    Compare("restore and 8 frames with a snapshot each / those frames alone, with 5,200 bodies", AtMost(2), {Rollbacks},
            {PlainFrames});
    Compare("500 walking characters / bare Jolt", AtMost(1.25), {[] { return Walkers(kWalkers); }, kWalkers},
            {[] { return WarmedUp(BareJoltWalkers(Ranks(kWalkers))); }, kWalkers});
}

}  // namespace tickwork::bench
