// C++ that compiles, but would silently not do what it says.

#include "world/probe.h"

namespace tickwork::test {
namespace {

// NOLINTBEGIN(readability-identifier-naming): wrong names are the point
class PrivateTick {
    [[maybe_unused]] void OnTick(float /*dt*/) {}
};
struct LowerCase {
    void onUpdate(float /*dt*/) {}
};
struct Foreign {
    void OnFixedUpdate(float /*dt*/) {}
};
struct Bare {
    void Update(float /*dt*/) {}
};
struct WholeSeconds {
    void OnTick(Self /*self*/, int /*dt*/) {}
};
struct WrongOverloads {
    void OnStart(int /*a*/) {}
    void OnStart(int /*a*/, int /*b*/) {}
};
struct Innocent {
    std::function<void()> on_destroy;
    void OnUpdate(double dt) { Update(static_cast<float>(dt)); }
    void Update(float /*dt*/) {}
    void OnActivate() { OnEnable(); }
    void OnEnable() {}
};
// NOLINTEND(readability-identifier-naming)

TEST(Mistakes, ACallbackThatWouldNotBeCalledAsMeantIsRefused) {
    Registry types;
    EXPECT_ERROR(types.Component<PrivateTick>("A"), "A::OnTick would never be called: a callback must be public");
    EXPECT_ERROR(types.Service<LowerCase>("B"), "B::onUpdate would never be called; the callback is OnUpdate");
    EXPECT_ERROR(types.Component<Foreign>("C"), "the callback is OnTick");
    EXPECT_ERROR(types.Component<Bare>("D"), "the callback is OnUpdate");
    EXPECT_ERROR(types.Component<WholeSeconds>("E"), "cannot hold what it is given; it takes (float dt)");
    EXPECT_ERROR(types.Component<WrongOverloads>("F"), "F::OnStart would never be called");
    EXPECT_NO_THROW(types.Component<Innocent>("G"));
    EXPECT_NO_THROW(types.Service<Bare>("H"));
}

TEST(Mistakes, ADescriptionThatWouldLoseAValueIsRefused) {
    struct Handle {
        int id = 0;
    };
    struct Tag {};
    struct Hero {
        int hp = 0;
        int health = 0;
    };
    Registry types;
    types.Struct<Tag>("Tag");
    EXPECT_NO_THROW(Game(types, {MainScene("")}));
    types.Struct<Handle>("Handle");
    types.Component<Hero>("Hero").Field("hp", &Hero::hp).Field("health", &Hero::health).RenamedFrom("hp");
    const std::string error = ErrorOf([&] { return Game(types, {MainScene("")}).reported; });
    EXPECT_TRUE(Contains(error, "the struct Handle has data but no described field"));
    EXPECT_TRUE(Contains(error, "in Hero, 'health' is renamed from 'hp', but there is a new 'hp' too"));
}

struct Orders {
    std::function<void(Self)> act;
};

struct Worker {
    Orders* plan = nullptr;
    void OnUpdate(Self self, float /*dt*/) const { plan->act(self); }
};

struct Tracked {
    int value = 0;
};

struct Weather : System {
    explicit Weather(World& /*world*/) {}
};

TEST(Mistakes, AParallelCallbackMayTouchOnlyItsOwn) {
    constexpr int kWorkers = 2100;
    Orders plan;
    Registry types;
    types.Provide("Plan", plan);
    types.Component<Worker>("Worker").Inject(&Worker::plan).Parallel();
    types.Component<Tracked>("Tracked").OnReached([](Self /*self*/) {});
    types.System<Weather>("Weather", "weather");
    const std::vector<std::function<void(Self)>> illegal{
        [](Self self) { static_cast<void>(self.world().System<Weather>()); },
        [](Self self) { self.entity().world().Find("Other").set_position({1, 0, 0}); },
        [](Self self) { Of<Tracked>(self.world().Find("Other"))->value = 1; },
        [](Self self) { static_cast<void>(self.world().OnEntityCreated([](Entity /*entity*/) {})); },
        [](Self self) { Watch(self.entity()); },
        [](Self self) { Follow(self.component()); },
        [](Self self) { Notify<Callback::Visible>(self.entity(), Audience::Active); },
        [](Self self) { self.world().set_diagnostics(true); },
    };
    for (const int threads : {1, 2}) {
        Game game(
            types,
            {MainScene("{name: Other, components: {Tracked: }}"), {"prefabs/worker.yaml", "components: {Worker: }"}},
            {.threads = threads});
        for (int i = 0; i < kWorkers; ++i) game->Spawn("worker");
        plan.act = [](Self self) { self.entity().Translate({0, 1, 0}); };
        game.Run();
        EXPECT_EQ(game->Entities().back().position().y, 1);
        for (const auto& act : illegal) {
            plan.act = act;
            game.Run();
        }
        ASSERT_EQ(game->errors().size(), 1);
        EXPECT_TRUE(Contains(game.reported, "a batched callback may touch only its own data"));
        EXPECT_EQ(game->errors().front().count, kWorkers * illegal.size());
    }
}

}  // namespace
}  // namespace tickwork::test
