// Random changes from inside every callback must give the log that the naive reference gives, however often the world
// is rewound, or saved and loaded into another, on the way.

#include <rapidcheck.h>

#include "support/game.h"
#include "tickwork/state/state.h"
#include "world/reference.h"

namespace tickwork::test {
namespace {

struct Counter {
    int next = 0;
};

class Real;

struct Imp {
    Real* real = nullptr;
    int number = -1;

    void Heard(Self self, const std::string& callback);
    void Heard(Self self, const std::string& callback, Entity about) {
        Heard(self, callback + " " + std::to_string(about.id()));
    }

    void OnCreate(Self self) { Heard(self, "Create"); }
    void OnInit(Self self) { Heard(self, "Init"); }
    void OnActivate(Self self) { Heard(self, "Activate"); }
    void OnStart(Self self) { Heard(self, "Start"); }
    void OnUpdate(Self self, float /*dt*/) { Heard(self, "Update"); }
    void OnTick(Self self, float /*dt*/) { Heard(self, "Tick"); }
    void OnDeactivate(Self self) { Heard(self, "Deactivate"); }
    void OnDestroy(Self self) { Heard(self, "Destroy"); }
    void OnMessage(Self self, const Message& /*message*/) { Heard(self, "Message 0"); }
    void OnEntityCreated(Self self, Entity other) { Heard(self, "EntityCreated", other); }
    void OnEntityDestroyed(Self self, Entity other) { Heard(self, "EntityDestroyed", other); }
    void OnAddedToParent(Self self, Entity other) { Heard(self, "AddedTo", other); }
    void OnRemovedFromParent(Self self, Entity other) { Heard(self, "RemovedFrom", other); }
    void OnChildAdded(Self self, Entity other) { Heard(self, "Gained", other); }
    void OnChildRemoved(Self self, Entity other) { Heard(self, "Lost", other); }
    void Ring(Self self) { Heard(self, "Ring"); }
};

class Real final : public Playground {
public:
    std::vector<int> Living() override {
        std::vector<int> ids;
        for (const Entity entity : world->Entities()) ids.push_back(static_cast<int>(entity.id()));
        return ids;
    }

    std::vector<int> ComponentsOf(int entity) override {
        std::vector<int> numbers;
        for (const Ref<Imp>& imp : AllOf<Imp>(At(entity))) numbers.push_back(imp->number);
        return numbers;
    }

    bool IsAncestorOrSelf(int ancestor, int entity) override {
        Entity above = At(entity);
        while (above != Entity() && above.id() != ancestor) above = above.parent();
        return above != Entity();
    }

    void Spawn(int parent, bool with_child) override {
        SpawnOptions options{.parent = At(parent)};
        options.Set("a.number", Next()).Set("b.number", Next());
        if (with_child) options.Set("Child/Imp.number", Next());
        world->Spawn(with_child ? "family" : "single", options);
    }

    void Destroy(int entity) override { At(entity).Destroy(); }
    void SetParent(int entity, int parent) override { At(entity).SetParent(At(parent)); }
    void SetActive(int entity, bool active) override { At(entity).SetActive(active); }
    void Send(int entity) override { At(entity).Send({}); }
    void Add(int entity) override { AddTo<Imp>(At(entity), {{"number", Next()}}); }
    void Remove(int entity, int component) override { At(entity, component).Remove(); }
    void SetEnabled(int entity, int component, bool enabled) override { At(entity, component).set_enabled(enabled); }
    void CallLater(int entity, int component, int frames) override {
        At(entity, component).CallLater(&Imp::Ring, frames / 60.0);
    }

    void SetMuted(int entity, int component, bool muted) override {
        if (muted) return At(entity, component).ClearEventMask(EntityEvent::All);
        At(entity, component).SetEventMask(EntityEvent::All);
    }

    Mischief mischief;
    std::unique_ptr<World> world;

private:
    [[nodiscard]] int Next() const { return world->Service<Counter>().next++; }
    [[nodiscard]] Entity At(int id) const { return world->FindById(id); }
    [[nodiscard]] Ref<Imp> At(int entity, int number) const {
        const std::vector<Ref<Imp>> all = AllOf<Imp>(At(entity));
        return *std::ranges::find(all, number, [](const Ref<Imp>& imp) { return imp->number; });
    }
};

void Imp::Heard(Self self, const std::string& callback) {
    real->mischief.Heard(*real, static_cast<int>(self.entity().id()), number, callback);
}

/// The host acts between frames too, so that a save can meet a pending destruction or start.
template <class RunFrame>
void PlayFrame(Playground& playground, Mischief& mischief, RunFrame run_frame) {
    mischief.allowance = 12;
    run_frame();
    mischief.Act(playground);
}

void PlayReal(Real& real, RandomGenerator& interruptions) {
    const auto play = [&] { PlayFrame(real, real.mischief, [&] { real.world->RunFrame(FrameLength(0, 60)); }); };
    const int interruption = interruptions.Between(0, 15);
    if (interruption == 0) {
        const Mischief before = real.mischief;
        const WorldSnapshot snapshot = real.world->Snapshot();
        play();
        play();
        real.world->Restore(snapshot);
        real.mischief = before;
    } else if (interruption == 1) {
        const std::string save = SaveToBytes(*real.world);
        real.world->Abandon();
        real.world = std::make_unique<World>(real.world->project(), WorldOptions{.start = Start::Nothing});
        LoadFromBytes(*real.world, save);
        RC_ASSERT(SaveToBytes(*real.world) == save);
    }
    play();
}

TEST(Property, TheWorldAgreesWithANaiveScheduler) {
    Real real;
    Registry types;
    types.Provide("Real", real);
    types.Service<Counter>("Counter").Field("next", &Counter::next);
    types.Component<Imp>("Imp").Inject(&Imp::real).Field("number", &Imp::number).Method("Ring", &Imp::Ring);
    Game game(types, {MainScene(""),
                      {"prefabs/single.yaml", "components: {a: {type: Imp}, b: {type: Imp}}"},
                      {"prefabs/family.yaml", "{prefab: single, children: [{name: Child, components: {Imp: }}]}"}});

    const auto agrees = [&](std::uint64_t seed) {
        Mischief expected{{seed}};
        Reference reference(expected);
        real.mischief = expected;
        if (real.world) real.world->Abandon();
        real.world = std::make_unique<World>(game->project());
        RandomGenerator interruptions{~seed};
        for (int frame = 0; frame < 60; ++frame) {
            PlayFrame(reference, expected, [&] { reference.RunFrame(); });
            PlayReal(real, interruptions);
            RC_ASSERT(real.mischief.log == expected.log);
            real.mischief.log.clear();
            expected.log.clear();
        }
        RC_ASSERT(real.world->errors().empty());
    };
    // The seed is fixed so that CI is repeatable; RC_PARAMS="seed=N max_success=M" tries others.
    setenv("RC_PARAMS", "seed=1 max_success=40 noshrink=1", 0);
    EXPECT_TRUE(rc::check([&] { agrees(*rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint64_t>())); }));
    real.world->Abandon();
}

}  // namespace
}  // namespace tickwork::test
