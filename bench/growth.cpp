// Calls whose cost must not depend on how much of their kind there is.

#include <algorithm>

#include "base/fail.h"
#include "rows.h"
#include "scenery.h"
#include "tickwork/standard/standard.h"

#ifdef TICKWORK_NAV
#include "tickwork/nav/nav.h"
#endif

namespace tickwork::bench {
namespace {

struct Subscriber {
    void Hear(const Message& /*message*/) {}
};

// Each gives the seconds that its calls took in a new world.

double Unsubscribing(World& world, int count) {
    const Ref<Subscriber> subscriber = AddTo<Subscriber>(world.Spawn("bare"));
    for (int i = 0; i < count; ++i) subscriber.Subscribe(std::to_string(i), &Subscriber::Hear);
    return SecondsFor([&] {
        for (int i = count; i > 0; --i) subscriber.Unsubscribe(std::to_string(i - 1));
    });
}

double FindingChildren(World& world, int count) {
    const Entity parent = world.Spawn("bare");
    for (int i = 0; i < count; ++i) world.Spawn("bare", {.name = std::to_string(i), .parent = parent});
    return SecondsFor([&] {
        for (int i = 0; i < count; ++i) {
            if (!parent.Child(std::to_string(i)).alive()) Fail("child {} is missing", i);
        }
    });
}

double Reparenting(World& world, int count) {
    const Entity parent = world.Spawn("bare");
    std::vector<Entity> children;
    for (int i = 0; i < count; ++i) children.push_back(world.Spawn("bare"));
    RandomGenerator random;
    std::vector<Entity> shuffled;
    for (const std::size_t child : Victims(random, children.size(), children.size()))
        shuffled.push_back(children[child]);
    return SecondsFor([&] {
        for (const Entity child : shuffled) child.SetParent(parent);
    });
}

#ifdef TICKWORK_NAV
double AddingPathNodes(World& world, int count) {
    const auto anywhere = [&] {
        return vec3(world.Random(), 0, world.Random()) * (3 * std::sqrt(static_cast<float>(count)));
    };
    return SecondsFor([&] {
        for (int i = 0; i < count; ++i) {
            AddTo<PathNode>(world.Spawn("bare", {.position = anywhere()}));
            static_cast<void>(world.System<Navigation>().NearestNode(anywhere()));
        }
    });
}
#endif

double WorstGrowth() {
    Registry types = StandardTypes();
    types.Component<Subscriber>("Subscriber").Method("Hear", &Subscriber::Hear);
    const Project project = ProjectOf(types, {{"prefabs/bare.yaml", "name: Bare"}});
    double worst = 0;
    const auto measure = [&](std::string_view name, double (*work)(World&, int), int count) {
        std::array<double, 2> best{INFINITY, INFINITY};
        for (int turn = 0; turn < (Quick() ? 6 : 20); ++turn) {
            World world(project);
            best[turn % 2] = std::min(best[turn % 2], work(world, turn % 2 == 0 ? count : count / 10));
        }
        fmt::print(stderr, "  {} {}: {:.3g}x\n", name, count, best[0] / best[1]);
        worst = std::max(worst, best[0] / best[1]);
    };
    measure("Unsubscribe from", Unsubscribing, 10'000);
    measure("Child among", FindingChildren, 30'000);
    measure("SetParent of", Reparenting, 100'000);
#ifdef TICKWORK_NAV
    measure("NearestNode after each of", AddingPathNodes, 10'000);
#endif
    return worst;
}

}  // namespace

void AddGrowthRow() { Measure("the worst of four kinds of call at 10x the size", AtMost(15), "x", WorstGrowth); }

}  // namespace tickwork::bench
