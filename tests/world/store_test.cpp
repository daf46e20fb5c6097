// Pools, views, batched loops and snapshots, at sizes that fill pages and bring on compaction.

#include <thread>

#include "world/probe.h"

namespace tickwork::test {
namespace {

struct Drift {
    float distance = 0;
    void OnUpdate(Self self, float dt) {
        distance += dt * static_cast<float>(self.entity().id());
        self.transform().position.x = distance;
    }
};

struct Note {
    std::string text;
    Ref<Drift> drift;
};

struct Greedy {
    static void OnUpdate(Self self, float /*dt*/) { self.world().Spawn("probe"); }
};

class Store : public ProbeTest {
protected:
    Store() {
        types.Component<Drift>("Drift").Field("distance", &Drift::distance).Parallel();
        types.Component<Note>("Note").Field("text", &Note::text).Field("drift", &Note::drift);
        types.Component<Greedy>("Greedy").Batched();
    }

    Game& Begin(int threads = 1) {
        return ProbeTest::Begin("", {{"prefabs/leaf.yaml", "components: {Drift: }"}}, {.threads = threads});
    }
};

/// Replaces entities at random, notes on some of them, and switches some off.
void Churn(World& world, int rounds) {
    for (int round = 0; round < rounds; ++round) {
        for (const Entity entity : world.Entities()) {
            const int fate = world.RandomInt(0, 9);
            if (fate < 5) entity.Destroy();
            if (fate == 5)
                AddTo<Note>(entity, {{"text", "a text too long to be inline, of " + std::to_string(entity.id())},
                                     {"drift", entity}});
            if (fate == 6) entity.SetActive(!entity.active());
        }
        for (int i = 0; i < 1200; ++i) world.Spawn("leaf");
        world.RunFrame(0.01);
    }
}

std::string Summary(World& world) {
    std::string text;
    for (const auto [self, drift] : world.View<Drift>())
        text += Value(Value::List{self.entity().id(), self.entity().position(), self.active()}).ToString();
    for (const auto [self, note, drift] : world.View<Note, Drift>())
        text += self.key() + note.text + Value(note.drift->distance - drift.distance).ToString();
    return text;
}

TEST_F(Store, HandlesAndOrderSurviveCompaction) {
    Game& game = Begin();
    Churn(*game, 6);
    std::int64_t previous = 0;
    int notes = 0;
    for (const auto [self, note] : game->View<Note>()) {
        const Entity entity = self.entity();
        EXPECT_LE(std::exchange(previous, entity.id()), entity.id());
        EXPECT_TRUE(note.text.ends_with(" " + std::to_string(entity.id())));
        EXPECT_EQ(note.drift, Of<Drift>(entity));
        EXPECT_EQ(game->FindById(entity.id()), entity);
        ++notes;
    }
    EXPECT_GT(notes, 100);
    EXPECT_EQ(game->FindAll("leaf"), game->Entities());
    EXPECT_EQ(game.reported, "");
}

TEST_F(Store, ThreadsNeverChangeAResult) {
    Game& alone = Begin(1);
    Churn(*alone, 4);
    const std::string expected = Summary(*alone);

    Game& together = Begin(2);
    std::string beside;
    std::thread other([&beside, project = together->project()] {
        World world(project);
        Churn(world, 4);
        beside = Summary(world);
    });
    Churn(*together, 4);
    other.join();
    EXPECT_EQ(Summary(*together), expected);
    EXPECT_EQ(beside, expected);
}

TEST_F(Store, ABatchedLoopHonoursStartMaskAndSwitch) {
    Game& game = Begin();
    const Ref<Drift> drift = Of<Drift>(game->Spawn("leaf"));
    const auto moves = [&] {
        const float before = drift->distance;
        game.Run(2);
        return drift->distance != before;
    };
    EXPECT_TRUE(moves());
    drift.ClearEventMask(EntityEvent::Update);
    EXPECT_FALSE(moves());
    drift.SetEventMask(EntityEvent::Update);
    drift.set_enabled(false);
    EXPECT_FALSE(moves());
    drift.set_enabled(true);
    EXPECT_TRUE(moves());
    EXPECT_ERROR(AddTo<Drift>(drift.entity()), "only one Drift");

    AddTo<Greedy>(drift.entity());
    game.Run();
    EXPECT_TRUE(Contains(game.reported, "a batched callback may touch only its own data"));
}

TEST_F(Store, ARestoreGivesTheSameFutureAgain) {
    Game& game = Begin();
    Churn(*game, 2);
    const std::vector<Entity> then = game->Entities();
    const WorldSnapshot snapshot = game->Snapshot();
    Churn(*game, 4);
    const std::string future = Summary(*game);
    const Entity unborn = game->Entities().back();

    game->Restore(snapshot);
    EXPECT_EQ(game->Entities(), then);
    Churn(*game, 4);
    EXPECT_EQ(Summary(*game), future);
    EXPECT_FALSE(unborn.alive());
}

TEST_F(Store, ARestoreRunsOnlyOnRestored) {
    Game& game = ProbeTest::Begin(P("A") + P("B", "active: false"));
    Of<Probe>(game->Find("A")).CallLater(&Probe::Ring, 0);
    const WorldSnapshot snapshot = game->Snapshot();
    game->DestroyAll();
    game.Run();
    director.verbose = "*";
    game->Restore(snapshot);
    EXPECT_EQ(game.Printed(), "A Restored, B Restored");
    director.verbose = "Start Ring";
    director.cues["A Ring"] = [](Self self) { EXPECT_ERROR(self.world().Snapshot(), "only between frames"); };
    EXPECT_EQ(game.Run(), "A Start, A Ring");

    Game other(types, {MainScene("")});
    EXPECT_ERROR(other->Restore(snapshot), "a snapshot of another project");
    EXPECT_ERROR(other->Restore({}), "this snapshot is empty");
}

}  // namespace
}  // namespace tickwork::test
