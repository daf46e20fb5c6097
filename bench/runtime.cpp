#include <cmath>

#include "base/fail.h"
#include "peers.h"
#include "rows.h"
#include "scenery.h"
#include "tickwork/standard/standard.h"

namespace tickwork::bench {
namespace {

constexpr double kCallbacks = 4.0 * kEntities;

Step FramesOf(std::shared_ptr<Crowd> crowd) {
    return [crowd = std::move(crowd)] { crowd->Frame(); };
}

Step Ordered() { return FramesOf(std::make_shared<Crowd>(ProjectOf(PartTypes(false)))); }
Step Batched() { return FramesOf(std::make_shared<Crowd>(ProjectOf(PartTypes(true)))); }

Step OrderedMixed() {
    Registry types;
    ForEachMixedKind([&]<class T>(T /*part*/, int kind) {
        types.Component<T>(std::string(1, static_cast<char>('A' + kind)))
            .Field("value", &T::value)
            .Field("rate", &T::rate);
    });
    Files files;
    for (int breed = 0; breed < kBreeds; ++breed) {
        std::string& prefab = files.emplace_back(fmt::format("prefabs/breed{}.yaml", breed), "components:\n").second;
        ForEachPartOf(breed, [&](auto /*part*/, int kind) { prefab += fmt::format("  {:c}:\n", 'A' + kind); });
    }
    const auto crowd = std::make_shared<Crowd>(ProjectOf(types, files), "thing", 0);
    RandomGenerator random;
    Churned<Entity>(
        kEntities, [&] { return crowd->world.Spawn(fmt::format("breed{}", RandomBreed(random))); },
        [](Entity entity) { entity.Destroy(); }, [&] { crowd->Frame(); });
    return FramesOf(crowd);
}

struct Heavy {
    float x = 1;

    void OnUpdate(float dt) {
        for (int i = 0; i < 32; ++i) x = std::sqrt(x + dt) + 0.5F;
    }
};

std::shared_ptr<Crowd> HeavyCrowd(int threads) {
    Registry types = PartTypes(true);
    types.Component<Heavy>("Heavy").Field("x", &Heavy::x).Parallel();
    const Project project = ProjectOf(types, {{"prefabs/heavy.yaml", "components: {Heavy: }"}});
    return std::make_shared<Crowd>(project, "heavy", kEntities, WorldOptions{.threads = threads});
}

Step Parallel() {
    const auto two = HeavyCrowd(2);
    const auto one = HeavyCrowd(1);
    for (int i = 0; i < kEntities; ++i) {
        if (Of<Heavy>(two->entities[i])->x != Of<Heavy>(one->entities[i])->x)
            Fail("two threads gave another result than one");
    }
    return FramesOf(two);
}

/// Has no callback, so that a frame is only the work of creation and destruction, compaction included.
template <int kKind>
struct Inert {
    vec3 value{0};
    vec3 rate{1, 2, 3};
};

Step Replace() {
    Registry types;
    [&]<int... kKind>(std::integer_sequence<int, kKind...> /*kinds*/) {
        (types.Component<Inert<kKind>>(std::string(1, 'A' + kKind))
             .Field("value", &Inert<kKind>::value)
             .Field("rate", &Inert<kKind>::rate),
         ...);
    }(std::make_integer_sequence<int, 4>());
    RandomGenerator random{1};
    return [crowd =
                std::make_shared<Crowd>(ProjectOf(types, {{"prefabs/thing.yaml", "components: {A: , B: , C: , D: }"}})),
            victims = Victims(random, kEntities, kReplacements)] {
        for (const std::size_t victim : victims) crowd->entities[victim].Destroy();
        crowd->Frame();
        for (const std::size_t victim : victims) crowd->entities[victim] = crowd->world.Spawn("thing");
        crowd->Frame();
    };
}

Step Scripted() {
    const Files files{
        {"prefabs/aging.yaml", "components: {Aging: }"},
        {"scripts/main.as", "class Aging : Component { float t = 0; void OnUpdate(float dt) override { t += dt; } }"}};
    return FramesOf(std::make_shared<Crowd>(ProjectOf(PartTypes(false, StandardTypes()), files), "aging"));
}

/// Idle in each way that there is: with no callback, switched off, or with its events masked.
Step BusyAmong(int idle) {
    struct Marker {};
    Registry types = PartTypes(false);
    types.Component<Marker>("Marker");
    const Files files{{"prefabs/marker.yaml", "components: {Marker: }"},
                      {"prefabs/off.yaml", "{active: false, components: {A: }}"},
                      {"prefabs/masked.yaml", "components: {A: }"}};
    const auto crowd = std::make_shared<Crowd>(ProjectOf(types, files), "thing", 0);
    for (int busy = 0; busy < 100; ++busy) {
        crowd->world.Spawn("thing");
        for (int i = 0; i < idle / 100; ++i) {
            const Entity entity = crowd->world.Spawn(std::array{"marker", "off", "masked"}[i % 3]);
            if (i % 3 == 2) Of<Part<0>>(entity).ClearEventMask(EntityEvent::All);
        }
    }
    return [crowd] {
        for (int i = 0; i < 100; ++i) crowd->Frame();
    };
}

/// Spare memory goes back once a world has not grown for two seconds.
void Settle(Crowd& crowd) {
    for (int i = 0; i < 125; ++i) crowd.Frame();
}

double BytesPerEntity() {
    const Project project = ProjectOf(PartTypes(false));
    const std::size_t before = HeapBytesInUse();
    Crowd crowd(project);
    crowd.entities = std::vector<Entity>();
    Settle(crowd);
    return (static_cast<double>(HeapBytesInUse() - before) / kEntities) - (4 * sizeof(Part<0>));
}

double AllocationsInSteadyFrames() {
    Crowd crowd(ProjectOf(PartTypes(false, StandardTypes())));
    Settle(crowd);
    const std::size_t before = AllocationsSoFar();
    for (int i = 0; i < 20; ++i) crowd.Frame();
    return static_cast<double>(AllocationsSoFar() - before);
}

}  // namespace

void AddRuntimeRows() {
    Compare("ordered callbacks / EnTT's view loop", AtMost(1.5), {Ordered, kCallbacks}, {EnttUpdate, kCallbacks});
    Compare("ordered callbacks, faster than virtual methods", AtLeast(4), {Ordered, kCallbacks},
            {[] { return VirtualUpdate(false); }, kCallbacks});
    Compare("ordered callbacks of mixed entities / EnTT's view loop", AtMost(1.5), {OrderedMixed, kCallbacks},
            {EnttMixedUpdate, kCallbacks});
    Compare("ordered callbacks of mixed entities, faster than virtual methods", AtLeast(4), {OrderedMixed, kCallbacks},
            {[] { return VirtualUpdate(true); }, kCallbacks});
    Compare("batched callbacks / EnTT's view loop", AtMost(1), {Batched, kCallbacks}, {EnttUpdate, kCallbacks});
    Compare("parallel callbacks, 2 threads faster than 1", AtLeast(1.7), {Parallel, kEntities},
            {[] { return FramesOf(HeavyCrowd(1)); }, kEntities});
    Compare("spawn and destroy / EnTT", AtMost(1.5), {Replace, kReplacements}, {EnttReplace, kReplacements});
    Compare("script callback / bare AngelScript", AtMost(1.2), {Scripted, kEntities},
            {[] { return AngelScriptUpdate(kEntities); }, kEntities});
    Compare("100 busy among 1,000,000 idle / alone", AtMost(2), {[] { return BusyAmong(1'000'000); }, 100},
            {[] { return BusyAmong(0); }, 100});
    Measure("memory of an entity beyond its components", AtMost(200), " B", BytesPerEntity);
    Measure("allocations in steady frames", AtMost(0), "", AllocationsInSteadyFrames);
}

}  // namespace tickwork::bench
